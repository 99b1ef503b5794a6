import beliefs from '#seeds/perceiver/beliefs.json' with { type: 'json' };
import { createDice } from '../dice';
import { BAD, BAD_DEEDS, GOOD, GOOD_DEEDS, words } from './word-lists';

export interface WrittenBelief {
  text: string;
  /** Its subject and polarity, and `particular` for a taste or a plain fact. */
  marks: string[];
}

const PEOPLE = words('People, Others, Most people, My friends, Strangers, Humans, My parents');
const GOOD_PEOPLE = words(
  'kind, fair, decent, generous, reliable, loyal, friendly, forgiving, trustworthy',
);
const BAD_PEOPLE = words(
  'cruel, greedy, fickle, false, cold, hostile, unreliable, mean, out to get me',
);
const WORLDS = words('Life, The world, The future, The universe, Existence, This place');
const GOOD_WORLDS = words(
  'safe, fair, good, kind, wonderful, meaningful, full of promise, getting better',
);
const BAD_WORLDS = words(
  'harsh, unjust, scary, empty, hopeless, chaotic, full of threats, getting worse',
);

/** The model-written training statements, and plain ones made from word lists with their negations. */
export function writtenBeliefs(): WrittenBelief[] {
  const { pick } = createDice('beliefs');
  const made = (
    about: string,
    good: string[],
    bad: string[],
    frame: (word: string, negation: string) => string,
  ): WrittenBelief[] =>
    [...good, ...bad].flatMap((word) => {
      const [plain, negated] = good.includes(word)
        ? ['positive', 'negative']
        : ['negative', 'positive'];
      return [
        { text: frame(word, ''), marks: [about, plain as string] },
        { text: frame(word, pick(['not ', 'never '])), marks: [about, negated as string] },
      ];
    });
  return [
    ...Object.entries(beliefs).flatMap(([heading, texts]) =>
      texts.map((text) => ({ text, marks: heading.split(' ') })),
    ),
    ...made('self', GOOD, BAD, (word, negation) => `${pick(['I am', "I'm"])} ${negation}${word}.`),
    ...made(
      'others',
      GOOD_PEOPLE,
      BAD_PEOPLE,
      (word, negation) => `${pick(PEOPLE)} are ${negation}${word}.`,
    ),
    ...made(
      'others',
      GOOD_DEEDS,
      BAD_DEEDS,
      (word, negation) => `${pick(PEOPLE)} will ${negation}${word} me.`,
    ),
    ...made(
      'world',
      GOOD_WORLDS,
      BAD_WORLDS,
      (word, negation) => `${pick(WORLDS)} is ${negation}${word}.`,
    ),
  ];
}
