/** Made when first needed, since that takes longer than many a command does. */
let segmenter: Intl.Segmenter | undefined;

const COMMON = new Set(
  (
    'a about after all also am an and any are as at be because been but by can could did do does for from had has have he her ' +
    "him his how i i'm if in is it it's its just like me my of on or our really she so some that the their them then there they this to too " +
    "up us very was we were what when which who why will with would you you're your"
  ).split(' '),
);

/** Splits a text after each sentence, and drops no character. */
export const SENTENCE_END = /(?<=[.!?…]\s|[。！？\n])/;

/** Most of an English text. The segmenter would find the same word, and take fifty times as long. */
const PLAIN_WORD = /^["'(*]*([a-z]+(?:'[a-z]+)?)["')*.,;:!?]*$/;

/** The words of a text in any script, in lower case. */
export function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKC').toLowerCase().replaceAll('’', "'");
  const words: string[] = [];
  // The segmenter's time grows with the square of a text's length, so it gets short pieces.
  for (const piece of plain.match(/\S{1,200}/gu) ?? []) {
    const word = PLAIN_WORD.exec(piece)?.[1];
    if (word) {
      words.push(word);
      continue;
    }
    segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
    for (const part of segmenter.segment(piece)) if (part.isWordLike) words.push(part.segment);
  }
  return words;
}

/** The words that say what a text is about. */
export function keywordsOf(text: string): Set<string> {
  return new Set(wordsOf(text).filter((word) => !COMMON.has(word)));
}

export function sharedCount(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of one) if (other.has(word)) shared += 1;
  return shared;
}
