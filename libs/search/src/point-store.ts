import { dot } from '@mien/lens';
import { crc32 } from 'node:zlib';

/**
 * Distinct vectors, numbered from 0 in order of arrival. Equal vectors share one point, which
 * saves memory and keeps a graph from filling a node's links with copies of that node.
 */
export interface PointStore {
  dimensions: number;
  /** Includes points that are no longer in use. */
  count(): number;
  unused(): number;
  /** Adds one use of this vector, and returns its point. */
  acquire(vector: Float32Array): number;
  release(point: number): void;
  /** A view, valid until `compact`. */
  vector(point: number): Float32Array;
  dot(point: number, query: Float32Array): number;
  /** Frees the unused points. Returns each kept point's new number, by its old one. */
  compact(): Int32Array;
}

/** Growing by blocks never copies, and leaves little allocated ahead. */
const POINTS_PER_BLOCK = 256;

function bytesOf(vector: Float32Array): Buffer {
  return Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);
}

export function createPointStore(dimensions: number): PointStore {
  const blocks: Float32Array[] = [];
  const byChecksum = new Map<number, number>();
  let uses: number[] = [];
  let unused = 0;

  const blockOf = (point: number): Float32Array =>
    (blocks[Math.floor(point / POINTS_PER_BLOCK)] ??= new Float32Array(
      POINTS_PER_BLOCK * dimensions,
    ));
  const offsetOf = (point: number): number => (point % POINTS_PER_BLOCK) * dimensions;
  const vector = (point: number): Float32Array =>
    blockOf(point).subarray(offsetOf(point), offsetOf(point) + dimensions);

  function append(values: Float32Array, checksum: number, useCount: number): number {
    const point = uses.push(useCount) - 1;
    vector(point).set(values);
    byChecksum.set(checksum, point);
    return point;
  }

  function acquire(values: Float32Array): number {
    const checksum = crc32(bytesOf(values));
    const point = byChecksum.get(checksum);
    if (point === undefined || !bytesOf(vector(point)).equals(bytesOf(values))) {
      return append(values, checksum, 1);
    }
    if ((uses[point] as number)++ === 0) unused--;
    return point;
  }

  function release(point: number): void {
    if (--(uses[point] as number) === 0) unused++;
  }

  function compact(): Int32Array {
    const before = uses;
    uses = [];
    unused = 0;
    byChecksum.clear();
    const moved = Int32Array.from(before, (useCount, point) =>
      useCount > 0 ? append(vector(point), crc32(bytesOf(vector(point))), useCount) : -1,
    );
    blocks.length = Math.ceil(uses.length / POINTS_PER_BLOCK);
    return moved;
  }

  return {
    dimensions,
    count: () => uses.length,
    unused: () => unused,
    acquire,
    release,
    vector,
    dot: (point, query) => dot(query, blockOf(point), offsetOf(point)),
    compact,
  };
}
