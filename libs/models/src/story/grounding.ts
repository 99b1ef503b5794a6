// What a model says of a story is kept only where the text that it was shown bears it out.
import { SENTENCE_END } from '@mien/psyche';
import { isMentioned, readRelationship, wordsFor, type RelationshipInput } from '@mien/story';

/** A text, line by line. */
export interface Source {
  lines: string[];
  /** Those that the character speaks, or that speak of them. */
  own: string[];
}

/** The English words for each tie that a small model likes to invent. */
const TIES = [
  /\b(husbands?|wife|wives|spouses?|married|marriage|widow(er|ed)?|divorced?)\b/i,
  /\b(fianc[eé]|betrothed|engaged to|engagement)/i,
  /\b(boy|girl)friends?\b/i,
  /(mother|\bmum|\bmom|\bmamm?a|parent)s?\b/i,
  /(father|\bdad|\bpapa|parent)s?\b/i,
  /(sister|sibling)s?\b/i,
  /(brother|sibling)s?\b/i,
  /\b(sons?|daughters?|children|kids)\b/i,
];

/** A number, or a capitalised word inside a sentence. */
const PARTICULAR = /\d+|(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu;

/** German gives every noun a capital, so names are looked for in English alone. */
const ENGLISH = /\b(the|and|is|has|he|she|they|his|her|their|with|of|to|from|for)\b/i;

function isBorneOut(sentence: string, name: string, { lines, own }: Source): boolean {
  const particulars = ENGLISH.test(sentence) ? (sentence.match(PARTICULAR) ?? []) : [];
  return (
    particulars.every((word) => isMentioned(word, [name, ...lines])) &&
    TIES.every((tie) => !tie.test(sentence) || own.some((line) => tie.test(line)))
  );
}

/** Without the sentences that bring in a name, a number, a partner or a relative of their own. */
export function groundText(text: string, name: string, source: Source): string {
  return text
    .split(SENTENCE_END)
    .filter((sentence) => isBorneOut(sentence, name, source))
    .join('')
    .trim();
}

/**
 * The source must name the person. A couple or a family is hard to undo, so it must also speak of
 * that tie, in a line that concerns one of the two.
 */
export function isGroundedTie(given: RelationshipInput, { lines, own }: Source): boolean {
  const { person, role, tier, kin } = readRelationship(given, 0);
  const theirs = lines.filter((line) => isMentioned(person, [line]));
  const words = tier ? [role, ...wordsFor(tier)] : kin ? [kin] : [person];
  return theirs.length > 0 && words.some((word) => isMentioned(word, [...theirs, ...own]));
}
