import { Fault } from '@mien/faults';

/** A word as people type it, such as `deep-work`, as the API's enum value. */
export function enumWord<Word extends string>(
  option: string,
  typed: string,
  words: readonly Word[],
): Uppercase<Word> {
  const word = words.find((known) => known === typed.toLowerCase().replaceAll(/[- ]/g, '_'));
  if (word) return word.toUpperCase() as Uppercase<Word>;
  throw new Fault('BAD_USER_INPUT', `${option}: "${typed}" is not one of ${words.join(', ')}.`);
}

export const inWords = (value: string): string => value.toLowerCase().replaceAll('_', ' ');
