import { createEmbedder } from '@mien/models';
import { readSettings } from '@mien/settings';
import { packVector } from '@mien/store';
import { figureTable } from '../figure-table';
import { connectTo } from '../graphql/load';
import { withServerAndStore, type LoadedServer } from '../memory/loaded-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { latencyOf, timed, type Latency } from '../timing';
import { createLives } from './lives';

const LONG_LIFE = 10_000;
const FORKS = 10;
/** Turns 91 to 110 of each of this many timelines stand for turn 100. */
const YOUNG = { timelines: 10, turns: 90, measured: 20 };
const TARGETS = { floor: 2, growth: 1.2 };

type Work = 'floor' | 'young' | 'old' | 'forked';

interface Figures extends Record<Work, Latency> {
  /** The server's processor time for each turn of the long life, all its threads together. */
  cpuMsPerTurn: number;
  /** The first turn on a fork of the long life, whose memories are not yet in the server's memory. */
  coldMs: number;
}

async function measure(
  { url, key, store, memory, idle }: LoadedServer,
  longLife: number,
  progress: SuiteOptions['progress'],
): Promise<Figures> {
  const { send, close } = connectTo(url);
  const embedder = createEmbedder({ cache: readSettings().MIEN_CACHE, progress });
  try {
    const character = await store.characters.model.findOne({ name: 'Gregor Samsa' }).orFail();
    const { message, turn, fork, live } = createLives(send, key, character._id);
    const several = (forks: number): Promise<string[]> =>
      Promise.all(Array.from({ length: YOUNG.timelines }, () => live(YOUNG.turns, forks)));
    const [young, forked] = [await several(0), await several(FORKS)];
    progress(`Taking ${longLife} turns on one timeline`);
    const before = await memory();
    const old = await live(longLife);
    const cpuMsPerTurn = ((await memory()).cpuMs - before.cpuMs) / longLife;

    const scratch = store.connection.collection('floor');
    async function floor(text: string): Promise<void> {
      const vectors = (await embedder.embed([text])).map(packVector);
      await scratch.insertOne({ text, vectors });
    }
    for (let call = 0; call < 1000; call++) await floor(message());
    await idle();

    const times: Record<Work, number[]> = { floor: [], young: [], old: [], forked: [] };
    for (let round = 0; round < YOUNG.measured * YOUNG.timelines; round++) {
      const text = message();
      const among = (ids: string[]): string => ids[round % ids.length] ?? '';
      const works: [Work, () => Promise<unknown>][] = [
        ['floor', () => floor(text)],
        ['young', () => turn(among(young), text)],
        ['old', () => turn(old, text)],
        ['forked', () => turn(among(forked), text)],
      ];
      // Each takes every place in the order, since a turn leaves work behind for the next to meet.
      for (const [work, run] of [...works, ...works].slice(round % 4, (round % 4) + 4))
        times[work].push((await timed(run)).ms);
    }
    const fresh = await fork(old);
    return {
      floor: latencyOf(times.floor),
      young: latencyOf(times.young),
      old: latencyOf(times.old),
      forked: latencyOf(times.forked),
      cpuMsPerTurn,
      coldMs: (await timed(() => turn(fresh))).ms,
    };
  } finally {
    await Promise.all([close(), embedder.close()]);
  }
}

export async function run({ size = LONG_LIFE, progress }: SuiteOptions): Promise<SuiteResult> {
  const figures = await withServerAndStore(progress, (server) => measure(server, size, progress));
  const { floor, young, old, forked, cpuMsPerTurn, coldMs } = figures;
  const long = size.toLocaleString('en');
  const rows = [
    { name: 'Turn 100', ...young, against: 'the floor', base: floor, most: TARGETS.floor },
    { name: `Turn ${long}`, ...old, against: 'turn 100', base: young, most: TARGETS.growth },
    { name: 'Ten forks deep', ...forked, against: 'turn 100', base: young, most: TARGETS.growth },
  ].map((row) => ({ ...row, times: row.p50 / row.base.p50 }));
  const spread = ({ p50, p95 }: Latency): string => `${p50.toFixed(1)} / ${p95.toFixed(1)}`;
  const table = figureTable(
    ['Work', 'p50 / p95 ms', 'By the median', 'At most'],
    [
      ['The floor', spread(floor), '', ''],
      ...rows.map((row) => [
        row.name,
        spread(row),
        `${row.times.toFixed(2)} × ${row.against}`,
        String(row.most),
      ]),
    ],
  );
  return {
    json: { ...figures },
    text:
      `${table}\n\nA turn takes ${cpuMsPerTurn.toFixed(1)} ms of the server's processor time. ` +
      `The first on a new fork of ${long} turns, which loads its memories, takes ${coldMs.toFixed(0)} ms.`,
    missed: rows
      .filter(({ times, most }) => !(times <= most))
      .map(({ name, times, against }) => `"${name}" takes ${times.toFixed(2)} times ${against}.`),
  };
}
