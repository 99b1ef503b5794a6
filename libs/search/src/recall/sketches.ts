import { dot } from '@mien/lens';

/**
 * One bit for each axis of a vector: which side of the centre it lies on. Vectors whose bits differ
 * least are very likely the nearest, and comparing bits is some twenty times quicker.
 */
export interface Sketches {
  set(point: number, vector: Float32Array): void;
  move(from: number, to: number): void;
  truncate(count: number): void;
  /** The `count` of these points that seem nearest the query, in their given order. */
  shortlist(points: number[], query: Float32Array, count: number): number[];
  byteSize(): number;
}

const WORDS_PER_STEP = 4;

/** Axes where the query is within this many deviations of the centre add more noise than signal. */
const LEAST_OFFSET = 0.6;

const isPositive = (offset: number): boolean => offset > 0;

/** One buffer serves all calls, since allocating would cost as much as the scan. */
let sharedDistances = new Uint16Array(0);

/** Each byte of the result counts the bits of that byte of the word. */
function countByBytes(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return (nibbles + (nibbles >>> 4)) & 0x0f0f0f0f;
}

/** The centre is the mean of `sample`. Some models put all their vectors to one side of 0. */
export function createSketches(dimensions: number, sample: Float32Array[]): Sketches {
  const width = WORDS_PER_STEP * Math.ceil(dimensions / (32 * WORDS_PER_STEP));
  const centre = new Float32Array(dimensions).map(
    (_, axis) => sample.reduce((sum, vector) => sum + (vector[axis] as number), 0) / sample.length,
  );
  let words = new Int32Array(0);

  /** A bit for each axis along which the vector's offset from the centre passes the test. */
  function sketch(vector: Float32Array, test: (offset: number) => boolean): Int32Array {
    const bits = new Int32Array(width);
    for (let axis = 0; axis < dimensions; axis++) {
      const bit = Number(test((vector[axis] as number) - (centre[axis] as number)));
      (bits[axis >> 5] as number) |= bit << (axis & 31);
    }
    return bits;
  }

  function clearAxes(query: Float32Array): Int32Array {
    const squares = dot(query, query) - 2 * dot(query, centre) + dot(centre, centre);
    const least = LEAST_OFFSET * Math.sqrt(squares / dimensions);
    return sketch(query, (offset) => Math.abs(offset) >= least);
  }

  function set(point: number, vector: Float32Array): void {
    if (words.length < (point + 1) * width) {
      const held = words;
      words = new Int32Array(2 * (point + 1) * width);
      words.set(held);
    }
    words.set(sketch(vector, isPositive), point * width);
  }

  function shortlist(points: number[], query: Float32Array, count: number): number[] {
    if (sharedDistances.length < points.length)
      sharedDistances = new Uint16Array(2 * points.length);
    const distances = sharedDistances;
    const held = words;
    const bits = sketch(query, isPositive);
    const mask = clearAxes(query);
    const tally = new Int32Array(dimensions + 1);
    for (let row = 0; row < points.length; row++) {
      const offset = (points[row] as number) * bits.length;
      let distance = 0;
      for (let word = 0; word < bits.length; word += WORDS_PER_STEP) {
        const at = offset + word;
        const counts =
          countByBytes(((held[at] as number) ^ (bits[word] as number)) & (mask[word] as number)) +
          countByBytes(
            ((held[at + 1] as number) ^ (bits[word + 1] as number)) & (mask[word + 1] as number),
          ) +
          countByBytes(
            ((held[at + 2] as number) ^ (bits[word + 2] as number)) & (mask[word + 2] as number),
          ) +
          countByBytes(
            ((held[at + 3] as number) ^ (bits[word + 3] as number)) & (mask[word + 3] as number),
          );
        distance += Math.imul(counts, 0x01010101) >>> 24;
      }
      distances[row] = distance;
      (tally[distance] as number)++;
    }

    let reach = 0;
    let roomAtReach = count;
    while (reach < dimensions && (tally[reach] as number) < roomAtReach) {
      roomAtReach -= tally[reach++] as number;
    }
    const chosen: number[] = [];
    for (let row = 0; row < points.length; row++) {
      const distance = distances[row] as number;
      if (distance < reach || (distance === reach && roomAtReach-- > 0)) {
        chosen.push(points[row] as number);
      }
    }
    return chosen;
  }

  return {
    set,
    move: (from, to) => void words.copyWithin(to * width, from * width, (from + 1) * width),
    truncate: (count) => void (words = words.slice(0, count * width)),
    shortlist,
    byteSize: () => words.byteLength,
  };
}
