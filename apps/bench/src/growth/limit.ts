export const TENFOLD = 10;

/** How a job grows with the size of what it is done to. */
export type Growth = 'constant' | 'linear';

/** For the logarithms of indexes and sorting, and for noise. */
const SLACK = 1.5;

/** A cost at a size that is next to nothing, at the usual size, and at ten times that. */
export type Costs = [least: number, usual: number, tenfold: number];

/**
 * The most that a job may cost at ten times the size. Its fixed cost is taken off first, since that
 * would hide any growth. A difference below `noise` cannot be measured, and counts as `noise`.
 */
export function limitOf([least, usual]: Costs, growth: Growth, noise: number): number {
  if (growth === 'constant') return SLACK * Math.max(least, usual) + noise;
  return least + SLACK * TENFOLD * Math.max(usual - least, noise);
}
