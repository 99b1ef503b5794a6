import { highest } from '@mien/lens';
import { BELIEF_SUBJECTS, type BeliefSense } from '@mien/psyche';
import { LRUCache } from 'lru-cache';
import type { Embedder } from '../embedder';
import { readFeelings } from './features';
import { predict } from './network';
import type { Networks } from './reading';
import { specificsOf, stemsOf, tokensOf } from './wording';

export const STATEMENT_OUTPUTS = [...BELIEF_SUBJECTS, 'positive', 'particular'] as const;

/** A belief's statement or a fact, read once. */
export interface Statement {
  /** Of the statement as another would say it to the character: "You are a burden". */
  vector: Float32Array;
  tokens: string[];
  stems: Set<string>;
  /** The stems of its names and numbers. */
  specifics: Set<string>;
  sense: BeliefSense;
  /** The chance that it is a taste or a plain fact, and no verdict on oneself, people or life. */
  particular: number;
}

/** About 30 MB. */
const CACHED_STATEMENTS = 10_000;

const TURNED = new Map(
  Object.entries({
    'i am': 'you are',
    "i'm": "you're",
    'i was': 'you were',
    i: 'you',
    me: 'you',
    my: 'your',
    mine: 'yours',
    myself: 'yourself',
  }),
);
const OWN_WORDS = new RegExp(`\\b(${[...TURNED.keys()].join('|')})\\b`, 'gi');

function inSecondPerson(text: string): string {
  return text
    .replaceAll('’', "'")
    .replace(OWN_WORDS, (own) => TURNED.get(own.toLowerCase()) ?? own);
}

/** Reads statements through a bounded cache. Callers of one unread statement share its embedding. */
export function createStatementReader(
  embedder: Embedder,
  networks: () => Promise<Networks>,
): (text: string) => Promise<Statement> {
  const cache = new LRUCache<string, Promise<Statement>>({ max: CACHED_STATEMENTS });

  async function read(text: string): Promise<Statement> {
    const turned = inSecondPerson(text);
    const vectors = await embedder.embed([...new Set([text, turned])]);
    const [own, vector = own] = vectors as [Float32Array, Float32Array?];
    const { feelings, beliefs } = await networks();
    const { features } = readFeelings(feelings, tokensOf(text), own);
    const chances = predict<(typeof STATEMENT_OUTPUTS)[number]>(beliefs, features);
    const tokens = tokensOf(turned);
    return {
      vector,
      tokens,
      stems: stemsOf(tokens),
      specifics: specificsOf(text),
      sense: {
        about: highest(BELIEF_SUBJECTS, (subject) => chances[subject]),
        polarity: chances.positive >= 0.5 ? 'positive' : 'negative',
      },
      particular: chances.particular,
    };
  }

  return (text) => {
    const cached = cache.get(text);
    if (cached) return cached;
    const reading = read(text);
    cache.set(text, reading);
    reading.catch(() => cache.delete(text));
    return reading;
  };
}
