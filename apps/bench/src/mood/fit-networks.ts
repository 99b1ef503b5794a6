import {
  INTENTS,
  readFeelings,
  signOfIntent,
  STATEMENT_OUTPUTS,
  textFeatures,
  tokensOf,
  type Intent,
  type Network,
  type Networks,
} from '@mien/models';
import { createDice } from '../dice';
import { isSorrowful, type Comment } from './emotion-data';
import { trainNetwork } from './train-network';
import { writtenBeliefs } from './written-beliefs';
import { writtenMessages, type WrittenMessage } from './written-messages';

export type Embedded<Row> = Row & { vector: Float32Array };
export type Embed = <Row extends { text: string }>(rows: Row[]) => Promise<Embedded<Row>[]>;

const SIGN_WEIGHT = 2;
/** Cheer at the wrong moment is the worse mistake, so sorrow counts more. */
const SORROW_WEIGHT = 6;
const COMMENTS_PER_INTENT = 300;

function oneOf(names: readonly string[], present: string[]): Record<string, number> {
  return Object.fromEntries(names.map((name) => [name, Number(present.includes(name))]));
}

function signTarget(sign: number): Record<string, number> {
  return sign === 0 ? {} : { positive: Number(sign > 0) };
}

function fitFeelings(comments: Embedded<Comment>[], written: Embedded<WrittenMessage>[]): Network {
  const labels = [...new Set(comments.flatMap((comment) => comment.labels))].sort();
  const rated = comments.map((comment) => ({
    features: textFeatures(tokensOf(comment.text), comment.vector),
    targets: { ...oneOf(labels, comment.labels), ...signTarget(comment.leaning) },
    weights: { positive: isSorrowful(comment) ? SORROW_WEIGHT : SIGN_WEIGHT },
  }));
  const signed = written.map(({ text, name, vector, intent }) => ({
    features: textFeatures(tokensOf(text, name), vector),
    targets: signTarget(signOfIntent(intent)),
  }));
  return trainNetwork([...rated, ...signed], {
    outputs: [...labels, 'positive'],
    units: 32,
    terms: 14_000,
    epochs: 4,
    rate: 0.005,
    lexicalRate: 0.08,
    dropout: 0.2,
    favoured: 'positive',
  });
}

/** A second opinion on the sign alone, with few units and so with room for rare terms. */
function fitSigns(comments: Embedded<Comment>[]): Network {
  const examples = comments
    .filter(({ leaning }) => leaning !== 0)
    .map((comment) => ({
      features: textFeatures(tokensOf(comment.text), comment.vector),
      targets: signTarget(comment.leaning),
      weights: { positive: isSorrowful(comment) ? SORROW_WEIGHT / SIGN_WEIGHT : 1 },
    }));
  return trainNetwork(examples, {
    outputs: ['positive'],
    units: 4,
    terms: 40_000,
    epochs: 4,
    rate: 0.01,
    lexicalRate: 0.1,
    dropout: 0.2,
    favoured: 'positive',
  });
}

/** The intent of a comment, where its labels and pronouns leave little doubt. */
function intentOf({ text, labels }: Comment): Intent | null {
  const only = (...names: string[]): boolean => labels.every((label) => names.includes(label));
  if (/\b(you|your|u|ur)\b/i.test(text)) {
    if (only('anger') && /\byou(’re|'re| are)\b/i.test(text)) return 'hostility';
    const isWarm = labels.length > 1 && only('caring', 'love', 'admiration', 'gratitude');
    return isWarm ? 'kindness' : null;
  }
  if (only('anger', 'annoyance', 'disgust')) return 'complaint';
  if (only('sadness', 'grief', 'fear', 'nervousness'))
    return /\b(i|my)\b/i.test(text) ? 'distress' : null;
  if (only('admiration', 'love')) return 'praise';
  if (only('amusement')) return 'humor';
  return only('neutral') ? 'small_talk' : null;
}

function fitIntents(
  feelings: Network,
  comments: Embedded<Comment>[],
  written: Embedded<WrittenMessage>[],
): Network {
  const shuffled = createDice('comments').shuffled(comments);
  const found = INTENTS.flatMap((intent) =>
    shuffled
      .filter((comment) => intentOf(comment) === intent)
      .slice(0, COMMENTS_PER_INTENT)
      .map((comment): Embedded<WrittenMessage> => ({ ...comment, intent })),
  );
  const examples = [...written, ...found].map(({ text, name, vector, intent }) => ({
    features: readFeelings(feelings, tokensOf(text, name), vector).features,
    targets: oneOf(INTENTS, [intent]),
  }));
  return trainNetwork(examples, {
    outputs: INTENTS,
    units: 48,
    terms: 7000,
    epochs: 14,
    rate: 0.008,
    lexicalRate: 0.15,
    dropout: 0.2,
  });
}

async function fitBeliefs(feelings: Network, embed: Embed): Promise<Network> {
  const examples = (await embed(writtenBeliefs())).map(({ text, vector, marks }) => ({
    features: readFeelings(feelings, tokensOf(text), vector).features,
    targets: oneOf(STATEMENT_OUTPUTS, marks),
  }));
  return trainNetwork(examples, {
    outputs: STATEMENT_OUTPUTS,
    units: 24,
    terms: 1500,
    epochs: 25,
    rate: 0.01,
    lexicalRate: 0.05,
    dropout: 0.3,
  });
}

export async function fitNetworks(comments: Embedded<Comment>[], embed: Embed): Promise<Networks> {
  const written = await embed(writtenMessages());
  const feelings = fitFeelings(comments, written);
  return {
    feelings,
    signs: fitSigns(comments),
    intents: fitIntents(feelings, comments, written),
    beliefs: await fitBeliefs(feelings, embed),
  };
}
