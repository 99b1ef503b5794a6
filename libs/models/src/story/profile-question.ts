import { Fault } from '@mien/faults';
import { estimateTokens } from '@mien/psyche';
import { isMentioned, TEXT_FIELDS, type StartingProfile, type TextField } from '@mien/story';
import { z } from 'zod';
import { lineField, listField } from '../analyst/answer-fields';
import { answerFormat } from '../analyst/answer-format';
import { linesWithin, quote, section } from '../analyst/prompt-data';
import { questionOf, roomFor, type Question } from '../analyst/question';
import { groundText, isGroundedTie, type Source } from './grounding';
import {
  DATA_ONLY,
  FIELD_MEANINGS,
  othersThan,
  relationshipFields,
  relationshipOf,
} from './story-fields';

const text = (meaning: string): z.ZodType<string> =>
  lineField(300, { optional: true }).describe(meaning);

const PROFILE = answerFormat('profile', {
  gender: lineField(40, { optional: true }).describe('One word.'),
  backstory: text('What happened to them before.'),
  ...(Object.fromEntries(
    TEXT_FIELDS.map((field) => [field, text(FIELD_MEANINGS[field])]),
  ) as Record<TextField, z.ZodType<string>>),
  relationships: listField(z.object(relationshipFields), 8).describe(
    'Other people, each with what they are to the character, such as sister, boss or husband.',
  ),
});

const INSTRUCTIONS = `You write the profile of one character, from a description or from the first scenes that they are in.
${DATA_ONLY}
Each text is one or two short sentences in the third person, about this character alone. Leave out passing moods. Leave a text empty if nothing shows it.
${PROFILE.outline}`;

const UNKNOWN = /^(unknown|unspecified|not (known|shown|stated|specified|mentioned))\W*$/i;

/** More adds little to a first impression. */
const MAX_SOURCE_TOKENS = 6000;

/** A profile passes no gate, so it is held against its source here. */
function readProfile(answer: string, source: Source): StartingProfile {
  const { relationships, ...texts } = PROFILE.read(answer);
  const known = Object.entries(texts).filter(([, value]) => value && !UNKNOWN.test(value));
  if (known.length + relationships.length === 0)
    throw new Fault('UNAVAILABLE', "The model's profile is empty.");
  const grounded = known
    .map(([field, value]) => [field, groundText(value, source)] as const)
    .filter(([, value]) => value);
  const { gender, backstory, ...fields } = Object.fromEntries(grounded);
  const entries = othersThan(source.name, relationships).map(relationshipOf);
  return {
    gender,
    backstory,
    fields,
    relationships: entries.filter((one) => isGroundedTie(one, source)),
  };
}

export type ProfileSource = { description: string } | { lines: string[] };

function sourceOf(name: string, given: ProfileSource): Source {
  if ('description' in given) return { name, lines: [given.description], own: [given.description] };
  return { name, lines: given.lines, own: given.lines.filter((line) => isMentioned(name, [line])) };
}

export function profileQuestion(
  name: string,
  source: ProfileSource,
  contextTokens: number,
): Question<StartingProfile> {
  const closing = `\n\nWrite the profile of ${quote(name, 60)}.`;
  const room = Math.min(
    MAX_SOURCE_TOKENS,
    roomFor(INSTRUCTIONS, contextTokens) - estimateTokens(section('Description', []) + closing),
  );
  const lines = 'lines' in source ? source.lines.map((line) => quote(line, room / 4)) : [];
  const given =
    'lines' in source
      ? section('Scenes', linesWithin(lines, room))
      : section('Description', [quote(source.description, room)]);
  const prompt = { system: INSTRUCTIONS, data: given + closing };
  return questionOf(PROFILE, prompt, contextTokens, (answer) =>
    readProfile(answer, sourceOf(name, source)),
  );
}
