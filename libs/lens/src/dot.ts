/**
 * The dot product of a vector with the one at `offset` in `block`. It keeps four sums, so that the
 * processor need not wait for each addition before the next.
 */
export function dot(vector: Float32Array, block: Float32Array, offset = 0): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let axis = 0;
  for (; axis + 3 < vector.length; axis += 4) {
    first += (block[offset + axis] as number) * (vector[axis] as number);
    second += (block[offset + axis + 1] as number) * (vector[axis + 1] as number);
    third += (block[offset + axis + 2] as number) * (vector[axis + 2] as number);
    fourth += (block[offset + axis + 3] as number) * (vector[axis + 3] as number);
  }
  for (; axis < vector.length; axis++) {
    first += (block[offset + axis] as number) * (vector[axis] as number);
  }
  return first + second + third + fourth;
}
