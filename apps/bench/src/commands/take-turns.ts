import { percentile, timed } from '../timing';

/** Each work's median milliseconds. They take turns, so that all meet the same machine. */
export async function takeTurns<Name extends string>(
  works: Record<Name, () => unknown>,
  rounds: number,
): Promise<Record<Name, number>> {
  const runs = Object.entries<() => unknown>(works).map(([name, work]) => ({
    name,
    work,
    times: [] as number[],
  }));
  // The first round only warms up.
  for (let round = 0; round <= rounds; round += 1)
    for (const { work, times } of runs) times.push((await timed(async () => work())).ms);
  const medians = runs.map(({ name, times }) => [name, percentile(times.slice(1), 0.5)]);
  return Object.fromEntries(medians) as Record<Name, number>;
}
