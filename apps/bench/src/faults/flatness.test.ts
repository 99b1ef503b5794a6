import { expect, test } from '@jest/globals';
import { flatnessOf } from './flatness';

const isFlat = (megabytes: (sample: number) => number) =>
  flatnessOf(Array.from({ length: 120 }, (_, sample) => megabytes(sample))).isFlat;

test('warming up and collecting garbage are flat, and a slow leak or no reading is not', () => {
  expect(isFlat((sample) => Math.min(400, 250 + 10 * sample) + 20 * (sample % 3))).toBe(true);
  expect(isFlat((sample) => 400 + sample / 2)).toBe(false);
  expect(isFlat(() => NaN)).toBe(false);
});
