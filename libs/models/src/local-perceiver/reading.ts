import { clamp, sum } from '@mien/lens';
import { READ_TOKENS, readFeelings, termOf } from './features';
import { predict, unpackNetwork, type Network } from './network';
import { tokensOf } from './wording';

export type Networks = Record<'feelings' | 'signs' | 'intents' | 'beliefs', Network>;

/** What a message does. `complaint` and `praise` are aimed at anything but the character. */
export const INTENTS = [
  'small_talk',
  'kindness',
  'hostility',
  'distress',
  'complaint',
  'joy',
  'praise',
  'humor',
  'practical',
  'focused',
  'reflective',
  'disclosure',
] as const;

export type Intent = (typeof INTENTS)[number];

/** What the networks make of a message. */
export interface Reading {
  tokens: string[];
  /** The chance of each emotion of GoEmotions. */
  feelings: Record<string, number>;
  /** The chance that the text is positive, if it takes a side. */
  positive: number;
  /** They add up to 1. */
  intents: Record<Intent, number>;
  /** How much of the text the networks can read: 0..1. */
  legibility: number;
}

/** Emoji and punctuation alone give a hint, and no more. */
const WORDLESS_LEGIBILITY = 0.3;
/** Cheer at the wrong moment is the worse mistake, so even odds are read as slightly negative. */
const CHEER_DISCOUNT = 0.85;
const LEAST_LONG_LEGIBILITY = 0.5;

export async function loadNetworks(): Promise<Networks> {
  const { default: weights } = await import('#seeds/perceiver/weights.generated.json', {
    with: { type: 'json' },
  });
  return {
    feelings: unpackNetwork(weights.feelings),
    signs: unpackNetwork(weights.signs),
    intents: unpackNetwork(weights.intents),
    beliefs: unpackNetwork(weights.beliefs),
  };
}

/** 0 up to `from`, 1 from `to` on, and a straight line between. */
export function ramp(value: number, from: number, to: number): number {
  return clamp((value - from) / (to - from), 0, 1);
}

/** Falls with the share of unknown words, as in another language, and of words past the end. */
function legibilityOf({ vocabulary }: Network, tokens: string[]): number {
  const words = tokens.slice(0, READ_TOKENS).filter((token) => /^\p{L}/u.test(token));
  if (words.length === 0) return WORDLESS_LEGIBILITY;
  const known = words.filter((word) => vocabulary.has(termOf(word)));
  // Short words of one language are often words of another, so letters are counted.
  const share = known.join('').length / words.join('').length;
  return ramp(share, 0.2, 0.5) * clamp(READ_TOKENS / tokens.length, LEAST_LONG_LEGIBILITY, 1);
}

/** Two networks' chances as one, by the mean of their log odds. */
function pooled(one: number, other: number): number {
  const odds = Math.sqrt(one * other) * CHEER_DISCOUNT;
  return odds / (odds + Math.sqrt((1 - one) * (1 - other)));
}

export function readMessage(
  networks: Networks,
  text: string,
  vector: Float32Array,
  characterName: string,
): Reading {
  const tokens = tokensOf(text, characterName);
  const { feelings, plain, features } = readFeelings(networks.feelings, tokens, vector);
  const intents = predict<Intent>(networks.intents, features);
  const total = sum(Object.values(intents));
  for (const intent of INTENTS) intents[intent] /= total;
  const signs = predict<'positive'>(networks.signs, plain);
  const positive = pooled(feelings.positive, signs.positive);
  return {
    tokens,
    feelings,
    positive,
    intents,
    legibility: legibilityOf(networks.feelings, tokens),
  };
}
