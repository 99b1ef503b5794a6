/** In milliseconds. */
export interface Latency {
  p50: number;
  p95: number;
}

export async function timed<Result>(
  work: () => Promise<Result>,
): Promise<{ result: Result; ms: number }> {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}

/** By nearest rank. */
export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((first, second) => first - second);
  return sorted[Math.ceil(share * sorted.length) - 1] ?? NaN;
}

export function latencyOf(milliseconds: number[]): Latency {
  return { p50: percentile(milliseconds, 0.5), p95: percentile(milliseconds, 0.95) };
}
