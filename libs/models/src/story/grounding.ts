// What a model says of a story is kept only where the text that it was shown bears it out.
import { SENTENCE_END, wordsOf } from '@mien/psyche';
import { isMentioned, readRelationship, wordsFor, type RelationshipInput } from '@mien/story';

/** A text, line by line, and the character whom it is read for. */
export interface Source {
  name: string;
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

/** A capitalised word inside a sentence. German gives every noun a capital, so only English is read. */
const NAME = /(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu;
const ENGLISH =
  /\b(the|and|is|has|had|was an?|he|she|they|his|her|their|you|my|with|of|to|from)\b/i;

const SPEAKER = /^[^:\n]{1,60}: /;

/** "Your husband" is nobody's tie to the speaker. */
const THE_LISTENERS = /\byour \S+/gi;

function isBorneOut(sentence: string, { name, lines, own }: Source): boolean {
  const names = ENGLISH.test(sentence) ? (sentence.match(NAME) ?? []) : [];
  const numbers = sentence.match(/\d+/g) ?? [];
  return (
    [...names, ...numbers].every((word) => isMentioned(word, [name, ...lines])) &&
    TIES.every((tie) => !tie.test(sentence) || own.some((line) => tie.test(line)))
  );
}

/** Each sentence once, and none that brings in a name, a number, a partner or a relative of its own. */
export function groundText(text: string, source: Source): string {
  return text
    .split(SENTENCE_END)
    .filter(
      (sentence, index, all) =>
        all.findIndex((other) => other.trim() === sentence.trim()) === index,
    )
    .filter((sentence) => isBorneOut(sentence, source))
    .join('')
    .trim();
}

/** Whether a name stands by one of the words for a tie: "Cy is her elder brother", "her brother, Mr Cy". */
function namesAs(speech: string, name: string, ties: string[]): boolean {
  const words = wordsOf(speech.replace(THE_LISTENERS, ''));
  return words.some(
    (word, at) =>
      ties.includes(word) && isMentioned(name, words.slice(Math.max(0, at - 4), at + 3)),
  );
}

/**
 * The source must name the person. A couple or a family is hard to undo, so a line that concerns
 * both must also give one of them that tie.
 */
export function isGroundedTie(given: RelationshipInput, { name, lines, own }: Source): boolean {
  const { person, role, tier, kin } = readRelationship(given, 0);
  if (!tier && !kin) return isMentioned(person, lines);
  // A model may give any word as the role, even a name. In English, the words for a tie are known.
  const plainly = readRelationship({ person, role }, 0);
  return own.some((line) => {
    const isRoleTrusted = plainly.tier || plainly.kin || !ENGLISH.test(line);
    const ties = [tier ? wordsFor(tier) : [], isRoleTrusted ? wordsOf(role).slice(-1) : []].flat();
    const speaker = SPEAKER.exec(line)?.[0] ?? '';
    const spokenOf = isMentioned(person, [speaker]) ? name : person;
    return namesAs(line.slice(speaker.length), spokenOf, ties);
  });
}
