import { createShowcase } from '@mien/platform';
import { ATLAS_ID } from '@mien/store';
import { setTimeout as sleep } from 'node:timers/promises';
import { figureTable } from '../figure-table';
import type { LoadedServer } from '../memory/loaded-server';
import { withMiniLm } from '../memory/mini-lm';
import { startMien } from '../mien-process';
import { withScratchDatabase } from '../scratch-database';
import { withScratchServer } from '../scratch-server';
import { loadPackages } from '../showcase/load-packages';
import type { SuiteOptions, SuiteResult } from '../suite';
import { connectTo, type Round } from './load';
import { race, type Sides } from './race';
import { prepareShowcaseWorkload } from './showcase-workload';
import { prepareTimelineWorkload } from './timeline-workload';

const PACKAGES = 100_000;
const PACKAGES_PER_TIMELINE = 100;
/** Each distilled session is published by this many authors, which spares most of the loading. */
const COPIES = 10;
/** A smaller showcase waits for a read. */
const SURVEYED_BY_A_JOB = 500;
const TARGETS = { showcase: 4, timeline: 2 };

type Figures = Record<keyof typeof TARGETS, Sides<Round>>;

async function measure(
  server: LoadedServer,
  size: number,
  progress: SuiteOptions['progress'],
): Promise<Figures> {
  const { store, settings } = server;
  progress('Waiting for the survey of species');
  while (!(await store.atlas.get(ATLAS_ID))?.sorted && size > SURVEYED_BY_A_JOB) await sleep(1000);
  progress('Living and copying timelines');
  const timelines = await prepareTimelineWorkload(server, Math.ceil(size / PACKAGES_PER_TIMELINE));
  const showcase = await prepareShowcaseWorkload(store);
  // Or mongod would write all this out during the first rounds.
  await store.connection.getClient().db('admin').command({ fsync: 1 });
  await server.idle();

  const stockStack = startMien([], { ...settings, NODE_ENV: 'production' }, 'stock-stack');
  try {
    const mien = connectTo(server.url);
    const stock = connectTo(((await stockStack.output) as { url: string }).url);
    const sides = { mien: mien.send, stock: stock.send };
    const figures = {
      showcase: await race(sides, showcase, progress),
      timeline: await race(sides, timelines, progress),
    };
    await Promise.all([mien.close(), stock.close()]);
    return figures;
  } finally {
    await stockStack.stop();
  }
}

export async function run({ size = PACKAGES, progress }: SuiteOptions): Promise<SuiteResult> {
  const figures = await withScratchDatabase(progress, async (store, database) => {
    await createShowcase({ store, now: Date.now });
    await withMiniLm(
      progress,
      (embedder) => loadPackages({ store, embedder }, size, progress, COPIES),
      'summaries',
    );
    return withScratchServer((server) => measure({ ...server, store }, size, progress), database);
  });
  const works = (['showcase', 'timeline'] as const).map((name) => {
    const { mien, stock } = figures[name];
    return { name, mien, stock, ratio: mien.perSecond / stock.perSecond };
  });
  const cells = ({ perSecond, p50, p99 }: Round): string[] => [
    perSecond.toFixed(0),
    `${p50.toFixed(1)} / ${p99.toFixed(1)}`,
  ];
  return {
    json: { ...figures, ratios: Object.fromEntries(works.map(({ name, ratio }) => [name, ratio])) },
    text: figureTable(
      [
        'Work',
        'Mien, a second',
        'p50 / p99 ms',
        'Stock, a second',
        'p50 / p99 ms',
        'Ratio',
        'Target',
      ],
      works.map(({ name, mien, stock, ratio }) => [
        name === 'showcase' ? 'Showcase pages' : 'A timeline',
        ...cells(mien),
        ...cells(stock),
        ratio.toFixed(2),
        String(TARGETS[name]),
      ]),
    ),
    missed: works.flatMap(({ name, mien, stock, ratio }) => [
      ...(ratio >= TARGETS[name] ? [] : [`the ${name} ratio is under ${TARGETS[name]}.`]),
      ...(mien.p99 <= stock.p99 ? [] : [`the ${name} p99 is worse than the stock stack's.`]),
    ]),
  };
}
