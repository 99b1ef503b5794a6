import { lineSchema } from '@mien/lens';
import { z } from 'zod';
import {
  beliefInputSchema,
  MAX_BELIEFS,
  startBelief,
  type BeliefDefinition,
  type Beliefs,
} from './beliefs/belief';
import {
  ATTACHMENT_STYLES,
  DIALS,
  MIDDLE_DIALS,
  type AttachmentStyle,
  type Dial,
  type Dials,
} from './dials/dials';
import { CALM, type Emotion } from './feeling/emotion';
import { keyOf } from './key';
import {
  knowledgeInputSchema,
  MAX_KNOWLEDGE,
  type Knowledge,
  type KnowledgeInput,
} from './knowledge';
import type { PsycheParameters } from './parameters';

function namedOnce<Item extends { name: string }>(items: Item[], context: z.RefinementCtx): void {
  const keys = items.map(({ name }) => keyOf(name));
  keys.forEach((key, index) => {
    if (keys.indexOf(key) === index) return;
    context.addIssue({ code: 'custom', path: [index, 'name'], message: `"${key}" is used twice` });
  });
}

/** The parts of a personality that a person may set, on a character or on one of its timelines. */
export const personalityInputSchema = z.object({
  beliefs: z.array(beliefInputSchema).max(MAX_BELIEFS).superRefine(namedOnce).optional(),
  knowledge: z.array(knowledgeInputSchema).max(MAX_KNOWLEDGE).superRefine(namedOnce).optional(),
  dials: z
    .array(
      z.object({
        dial: z.enum(DIALS),
        value: z.number().min(0).max(1).optional(),
        locked: z.boolean().optional(),
      }),
    )
    .max(DIALS.length)
    .optional(),
  attachmentStyle: z.enum(ATTACHMENT_STYLES).optional(),
  values: z.array(lineSchema(100)).max(20).optional(),
  story: z.string().max(20_000).optional(),
});

export type PersonalityInput = z.output<typeof personalityInputSchema>;

/** How a character behaves, apart from what they believe and know. */
export interface Manner {
  dials: Dials;
  /** Drift never moves these. */
  lockedDials: Dial[];
  attachmentStyle: AttachmentStyle;
  values: string[];
  story: string;
}

/** A character's personality at the start of each timeline. */
export interface Personality extends Manner {
  beliefs: BeliefDefinition[];
  knowledge: KnowledgeInput[];
}

/** In the middle of every dial, and with nothing believed or known. */
export const PLAIN_PERSONALITY: Personality = {
  dials: MIDDLE_DIALS,
  lockedDials: [],
  attachmentStyle: 'secure',
  values: [],
  story: '',
  beliefs: [],
  knowledge: [],
};

/** A personality as it has become on one timeline. */
export interface Psyche extends Manner {
  beliefs: Beliefs;
  knowledge: Knowledge;
  emotion: Emotion;
  /** Fondness for the counterpart: 0..1. */
  affection: number;
}

export function startPsyche(
  { affectionBaseline }: PsycheParameters,
  { beliefs, knowledge, ...manner }: Personality,
): Psyche {
  return {
    ...manner,
    beliefs: Object.fromEntries(beliefs.map((belief) => [keyOf(belief.name), startBelief(belief)])),
    knowledge: Object.fromEntries(
      knowledge.map((item) => [keyOf(item.name), { ...item, sinceStep: 0 }]),
    ),
    emotion: CALM,
    affection: affectionBaseline,
  };
}

/** A manner with what a person has set. */
export function editManner(manner: Manner, input: PersonalityInput): Manner {
  const {
    attachmentStyle = manner.attachmentStyle,
    values = manner.values,
    story = manner.story,
  } = input;
  const dials = { ...manner.dials };
  const locked = new Set(manner.lockedDials);
  for (const setting of input.dials ?? []) {
    dials[setting.dial] = setting.value ?? dials[setting.dial];
    if (setting.locked) locked.add(setting.dial);
    if (setting.locked === false) locked.delete(setting.dial);
  }
  return {
    dials,
    lockedDials: DIALS.filter((dial) => locked.has(dial)),
    attachmentStyle,
    values,
    story,
  };
}
