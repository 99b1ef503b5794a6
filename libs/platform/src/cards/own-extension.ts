import { Fault, parseInput } from '@mien/faults';
import type { Card } from '@mien/formats';
import {
  describeBelief,
  describeFeelings,
  describeKnowledge,
  describeManner,
  describeReplyStyle,
  DIALS,
  parametersSchema,
  personalityInputSchema,
  type PersonalityInput,
  type Psyche,
  type PsycheParameters,
} from '@mien/psyche';
import { portray, type TimelineState } from '@mien/timeline';
import { z } from 'zod';
import { marksOf, marksSchema } from './marks';

const CARD_EXTENSION_VERSION = 1;

const WORDS_TITLE = 'How {{char}} is now ("you" is {{char}}, and "they" is {{user}}):';

const PORTRAIT_TOKENS = 2000;

const extensionSchema = z.object({
  version: z.literal(CARD_EXTENSION_VERSION),
  profile: z.string().max(200),
  parameters: parametersSchema,
  personality: personalityInputSchema,
  marks: marksSchema.optional(),
  /** What was added to the description, for apps that do not read the rest. */
  words: z.string().default(''),
});

export type OwnExtension = z.output<typeof extensionSchema>;

function personalityOf(psyche: Psyche): PersonalityInput {
  const { dials, lockedDials, attachmentStyle, values, story } = psyche;
  return personalityInputSchema.parse({
    ...{ attachmentStyle, values, story },
    dials: DIALS.map((dial) => ({ dial, value: dials[dial], locked: lockedDials.includes(dial) })),
    beliefs: Object.values(psyche.beliefs).map((belief) => ({
      ...belief,
      links: belief.links.filter((key) => Object.hasOwn(psyche.beliefs, key)),
    })),
    knowledge: Object.values(psyche.knowledge),
  });
}

/** As in a prompt, what the character is unaware of or forgot is left out. */
function inWords(parameters: PsycheParameters, psyche: TimelineState): string {
  const lines = [
    ...describeManner(psyche),
    ...describeReplyStyle(parameters, psyche, { mode: 'neutral', confidence: 0 }),
    ...Object.values(psyche.beliefs).map((belief) => describeBelief(parameters, belief)),
    ...Object.values(psyche.knowledge).flatMap((item) => describeKnowledge(item) ?? []),
    ...describeFeelings(parameters, psyche, [], []),
  ];
  const listed = [WORDS_TITLE, ...lines.map((line) => `- ${line}`)].join('\n');
  return [psyche.story.trim(), listed, portray(psyche, PORTRAIT_TOKENS)]
    .filter(Boolean)
    .join('\n\n');
}

export interface Exported {
  profile: string;
  parameters: PsycheParameters;
  psyche: TimelineState;
  /** Whether it has lived. */
  isMarked: boolean;
  /** Whether its personality says more than the card's text does. */
  needsWords: boolean;
}

/** The card with a character's state: exactly under `extensions.mien`, and in words for other apps. */
export function withOwnExtension(card: Card, exported: Exported): Card {
  const { profile, parameters, psyche, isMarked, needsWords } = exported;
  const words = needsWords ? inWords(parameters, psyche) : '';
  const mien: OwnExtension = {
    version: CARD_EXTENSION_VERSION,
    profile,
    parameters,
    personality: personalityOf(psyche),
    marks: isMarked ? marksOf(psyche) : undefined,
    words,
  };
  const description = [card.description, words].filter(Boolean).join('\n\n');
  return { ...card, description, extensions: { ...card.extensions, mien } };
}

/** Takes out of a card what an export put in. The words stay if somebody has rewritten them. */
export function splitOwnExtension(card: Card, file: string): { card: Card; own?: OwnExtension } {
  const { mien, ...extensions } = card.extensions;
  if (mien === undefined || mien === null) return { card };
  const { version } = z.object({ version: z.number() }).safeParse(mien).data ?? {};
  if (version !== undefined && version > CARD_EXTENSION_VERSION)
    throw new Fault(
      'BAD_USER_INPUT',
      `${file}: extensions.mien has version ${version}, and this Mien reads version ${CARD_EXTENSION_VERSION}. Upgrade Mien.`,
    );
  const own = parseInput(extensionSchema, mien, `${file}: extensions.mien`);
  // Editors in a browser save line breaks as CRLF.
  const found = [own.words, own.words.replaceAll('\n', '\r\n')]
    .flatMap((words) => (words ? [`\r\n\r\n${words}`, `\n\n${words}`, words] : []))
    .find((words) => card.description.includes(words));
  const description = found ? card.description.replace(found, '') : card.description;
  return { card: { ...card, description, extensions }, own };
}
