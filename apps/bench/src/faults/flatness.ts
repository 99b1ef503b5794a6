import { mean } from '@mien/lens';

/** The last quarter may be this much above the second. The first is for warming up. */
export const FLAT = 1.05;

export interface Flatness {
  quarters: number[];
  growth: number;
  isFlat: boolean;
}

export function flatnessOf(samples: number[]): Flatness {
  const length = samples.length / 4;
  const quarters = [0, 1, 2, 3].map((index) =>
    mean(samples.slice(index * length, (index + 1) * length)),
  );
  const growth = (quarters[3] ?? NaN) / (quarters[1] ?? NaN);
  return { quarters, growth, isFlat: growth <= FLAT };
}
