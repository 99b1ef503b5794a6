import { dot } from '@mien/lens';

/** What a network reads: measurements, and the hashes of the terms that are present. */
export interface Features {
  values: Float32Array;
  terms: number[];
}

/** One hidden layer of rectified units. Each matrix is stored row by row, a column for each unit. */
export interface Network {
  outputs: string[];
  units: number;
  /** Each known term's row of `lexical`. */
  vocabulary: Map<number, number>;
  /** A row for each value, and a last one of biases. */
  dense: Float32Array;
  lexical: Float32Array;
  /** A row for each output. */
  output: Float32Array;
}

interface PackedMatrix {
  scale: number;
  /** Signed bytes in base64. */
  bytes: string;
}

/** A network as JSON, with 8-bit weights. */
export interface PackedNetwork extends Pick<Network, 'outputs' | 'units'> {
  /** Little-endian 32-bit hashes in base64. */
  vocabulary: string;
  dense: PackedMatrix;
  lexical: PackedMatrix;
  output: PackedMatrix;
}

function addRow(sums: Float32Array, matrix: Float32Array, row: number, factor: number): void {
  const start = row * sums.length;
  for (let column = 0; column < sums.length; column++)
    sums[column] = (sums[column] as number) + factor * (matrix[start + column] as number);
}

/** The terms of a long text share this much weight, so that it is not surer for being long. */
export function termWeight(count: number): number {
  return 2 / Math.sqrt(Math.max(4, count));
}

export function hiddenLayer(network: Network, { values, terms }: Features): Float32Array {
  const hidden = new Float32Array(network.units);
  for (let row = 0; row <= values.length; row++) {
    const value = values[row] ?? 1;
    if (value !== 0) addRow(hidden, network.dense, row, value);
  }
  for (const term of terms) {
    const row = network.vocabulary.get(term);
    if (row !== undefined) addRow(hidden, network.lexical, row, termWeight(terms.length));
  }
  return hidden.map((sum) => Math.max(0, sum));
}

/** The probability of each output. */
export function outputLayer({ outputs, output }: Network, hidden: Float32Array): number[] {
  return outputs.map((_, row) => 1 / (1 + Math.exp(-dot(hidden, output, row * hidden.length))));
}

export function predict<Output extends string>(
  network: Network,
  features: Features,
): Record<Output, number> {
  const chances = outputLayer(network, hiddenLayer(network, features));
  const entries = network.outputs.map((name, row) => [name, chances[row]]);
  return Object.fromEntries(entries) as Record<Output, number>;
}

function packMatrix(matrix: Float32Array): PackedMatrix {
  const scale = matrix.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9) / 127;
  const bytes = Int8Array.from(matrix, (weight) => Math.round(weight / scale));
  return { scale, bytes: Buffer.from(bytes.buffer).toString('base64') };
}

function decode(base64: string): ArrayBuffer {
  return new Uint8Array(Buffer.from(base64, 'base64')).buffer;
}

function unpackMatrix({ scale, bytes }: PackedMatrix): Float32Array {
  return new Float32Array(new Int8Array(decode(bytes))).map((weight) => weight * scale);
}

export function packNetwork(network: Network): PackedNetwork {
  return {
    outputs: network.outputs,
    units: network.units,
    vocabulary: Buffer.from(Uint32Array.from(network.vocabulary.keys()).buffer).toString('base64'),
    dense: packMatrix(network.dense),
    lexical: packMatrix(network.lexical),
    output: packMatrix(network.output),
  };
}

export function unpackNetwork(packed: PackedNetwork): Network {
  const terms = [...new Uint32Array(decode(packed.vocabulary))];
  return {
    outputs: packed.outputs,
    units: packed.units,
    vocabulary: new Map(terms.map((term, row) => [term, row])),
    dense: unpackMatrix(packed.dense),
    lexical: unpackMatrix(packed.lexical),
    output: unpackMatrix(packed.output),
  };
}
