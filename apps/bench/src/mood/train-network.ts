import { sum } from '@mien/lens';
import { hiddenLayer, outputLayer, termWeight, type Features, type Network } from '@mien/models';
import { createDice, type Dice } from '../dice';

export interface Example {
  features: Features;
  /** By output: 0..1. An output that is left out learns nothing from this example. */
  targets: Record<string, number>;
  /** By output, how much its error counts, if not once. */
  weights?: Record<string, number>;
}

export interface Training {
  outputs: readonly string[];
  units: number;
  /** This many of the commonest terms get weights. */
  terms: number;
  epochs: number;
  rate: number;
  /** The same for the terms' weights, each of which is met seldom. */
  lexicalRate: number;
  /** The share of the inputs that each step hides. */
  dropout: number;
  /** Terms that tell this output's two sides apart learn faster. */
  favoured?: string;
}

const LEAST_PACE = 0.5;
const MOST_PACE = 4;

function termCounts(examples: Example[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const { features } of examples)
    for (const term of features.terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

function commonest(examples: Example[], limit: number): Map<number, number> {
  const ranked = [...termCounts(examples)]
    .sort(([, one], [, other]) => other - one)
    .slice(0, limit);
  return new Map(ranked.map(([term], row) => [term, row]));
}

/** For each term, a factor for its rate, from its naive Bayes log ratio for one output. */
function paces(examples: Example[], vocabulary: Map<number, number>, output = ''): Float32Array {
  const sides = [0, 1].map((side) => {
    const counts = termCounts(examples.filter(({ targets }) => targets[output] === side));
    const total = sum(counts.values()) + 1;
    return (term: number) => Math.log(((counts.get(term) ?? 0) + 1) / total);
  });
  return Float32Array.from(vocabulary.keys(), (term) => {
    const [without = 0, within = 0] = sides.map((logShare) => logShare(term));
    return Math.min(MOST_PACE, LEAST_PACE + (within - without) ** 2 / 2);
  });
}

function addToRow(matrix: Float32Array, row: number, change: Float32Array, factor: number): void {
  const start = row * change.length;
  for (let column = 0; column < change.length; column++)
    matrix[start + column] =
      (matrix[start + column] as number) + factor * (change[column] as number);
}

function withDropout({ values, terms }: Features, dropout: number, dice: Dice): Features {
  const kept = values.slice();
  for (let row = 0; row < kept.length; row++)
    kept[row] = dice.share() < dropout ? 0 : (kept[row] as number) / (1 - dropout);
  return { values: kept, terms: terms.filter(() => dice.share() >= dropout) };
}

/** One step of gradient descent on the cross-entropy of one example, in place. */
function descend(
  network: Network,
  example: Example,
  rate: number,
  lexicalRate: (row: number) => number,
): void {
  const { units, output } = network;
  const { features, targets, weights } = example;
  const hidden = hiddenLayer(network, features);
  const chances = outputLayer(network, hidden);
  const blame = new Float32Array(units);
  network.outputs.forEach((name, row) => {
    const target = targets[name];
    if (target === undefined) return;
    const error = (target - (chances[row] as number)) * (weights?.[name] ?? 1);
    addToRow(blame, 0, output.subarray(row * units, (row + 1) * units), error);
    addToRow(output, row, hidden, rate * error);
  });
  for (let unit = 0; unit < units; unit++) if (hidden[unit] === 0) blame[unit] = 0;

  for (let row = 0; row <= features.values.length; row++) {
    const value = features.values[row] ?? 1;
    if (value !== 0) addToRow(network.dense, row, blame, rate * value);
  }
  for (const term of features.terms) {
    const row = network.vocabulary.get(term);
    if (row === undefined) continue;
    addToRow(network.lexical, row, blame, lexicalRate(row) * termWeight(features.terms.length));
  }
}

/** The rates fall to nothing in a straight line. The same examples give the same network. */
export function trainNetwork(examples: Example[], training: Training): Network {
  const { outputs, units, epochs, rate, lexicalRate, dropout } = training;
  const dice = createDice(outputs.join());
  const noise = (rows: number, size: number): Float32Array =>
    Float32Array.from({ length: rows * units }, () => (2 * dice.share() - 1) * size);
  const vocabulary = commonest(examples, training.terms);
  const network: Network = {
    outputs: [...outputs],
    units,
    vocabulary,
    dense: noise((examples[0]?.features.values.length ?? 0) + 1, 0.05),
    lexical: new Float32Array(vocabulary.size * units),
    output: noise(outputs.length, 0.2),
  };
  const pace = paces(examples, vocabulary, training.favoured);
  let step = 0;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const example of dice.shuffled(examples)) {
      const left = 1 - step++ / (epochs * examples.length);
      const features = withDropout(example.features, dropout, dice);
      descend(
        network,
        { ...example, features },
        rate * left,
        (row) => lexicalRate * left * (pace[row] as number),
      );
    }
  }
  return network;
}
