import { graphql } from '@mien/client';
import { databaseOf } from '@mien/store';
import { createDice } from '../dice';
import { figureTable, whole } from '../figure-table';
import { withInstantVoice } from '../instant-voice';
import { withServerAndStore, type LoadedServer } from '../memory/loaded-server';
import { RECALL, rememberAll } from '../memory/operations';
import { generatedSentences } from '../recall/generated-sentences';
import type { SuiteOptions, SuiteResult } from '../suite';
import { startDemoLife } from '../web/demo-life';
import { mongodCpuMs } from './mongod-time';

const TURNS = 2000;
const TURNS_A_TIMELINE = 100;
const WARM_UP_TURNS = 300;
/** Users who talk at once. */
const WORKERS = 4;

const TURN = graphql(`
  mutation ($timelineId: ID!, $text: String!, $idempotencyKey: String!) {
    takeTurn(input: { timelineId: $timelineId, text: $text, idempotencyKey: $idempotencyKey }) {
      reply
    }
  }
`);

const TITLES = {
  rowBytes: 'Rows, bytes',
  diskBytes: 'Compressed on disk',
  indexBytes: 'Indexes',
  cacheBytes: "In the server's cache",
  serverMs: 'Server CPU, ms',
  mongodMs: 'mongod CPU, ms',
};

type Cost = Record<keyof typeof TITLES, number>;

const FIGURES = Object.keys(TITLES) as (keyof Cost)[];

const dice = createDice(1);
const sentences = generatedSentences();
const text = (count: number): string =>
  Array.from({ length: count }, () => dice.pick(sentences)).join(' ');

/** All that the installation has cost so far. */
async function costSoFar({ store, url, key }: LoadedServer): Promise<Cost> {
  const database = databaseOf(store.connection);
  await database.admin().command({ fsync: 1 });
  const stats = await database.command({ dbStats: 1, freeStorage: 1 });
  const metrics = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${key}` } });
  const lines = await metrics.text();
  const metric = (name: string): number =>
    Number(new RegExp(`^${name} (.+)`, 'm').exec(lines)?.[1]);
  return {
    rowBytes: stats.dataSize,
    diskBytes: stats.storageSize - stats.freeStorageSize,
    indexBytes: stats.indexSize - stats.indexFreeStorageSize,
    cacheBytes: metric('mien_memory_cache_bytes'),
    serverMs: 1000 * metric('process_cpu_seconds'),
    mongodMs: await mongodCpuMs(store),
  };
}

async function measure(server: LoadedServer, size: number): Promise<Record<string, Cost>> {
  const { client } = server;
  /** Runs `work` for `count` things, `each` at a time, and gives the cost of one. */
  async function costOf(count: number, each: number, work: () => Promise<unknown>): Promise<Cost> {
    const before = await costSoFar(server);
    let left = Math.ceil(count / each);
    const things = left * each;
    const worker = async (): Promise<void> => {
      while (left-- > 0) await work();
    };
    await Promise.all(Array.from({ length: WORKERS }, worker));
    const after = await costSoFar(server);
    return Object.fromEntries(
      FIGURES.map((name) => [name, (after[name] - before[name]) / things]),
    ) as Cost;
  }
  const idle: string[] = [];
  async function talk(): Promise<void> {
    const timelineId = idle.pop() ?? (await startDemoLife(client));
    for (let turn = 0; turn < TURNS_A_TIMELINE; turn++)
      await client.request(TURN, {
        timelineId,
        text: text(2),
        idempotencyKey: crypto.randomUUID(),
      });
  }
  async function tell(): Promise<void> {
    const id = idle.pop() ?? '';
    const told = Array.from({ length: TURNS_A_TIMELINE }, () => ({
      text: text(2),
      occurredAt: Date.now(),
    }));
    await rememberAll(client, id, told);
    // The first search brings them into the cache.
    await client.request(RECALL, { id, query: text(1) });
  }

  await costOf(WARM_UP_TURNS, TURNS_A_TIMELINE, talk);
  return {
    'A new timeline': await costOf(size, 1, async () => idle.push(await startDemoLife(client))),
    'A turn, with its memory': await costOf(size, TURNS_A_TIMELINE, talk),
    'A further memory': await costOf(size, TURNS_A_TIMELINE, tell),
  };
}

export async function run({ size = TURNS, progress }: SuiteOptions): Promise<SuiteResult> {
  const costs = await withInstantVoice(
    () => text(6),
    (settings) => withServerAndStore(progress, (server) => measure(server, size), settings),
  );
  const shown = (cost: Cost, name: keyof Cost): string =>
    name.endsWith('Ms') ? cost[name].toFixed(1) : whole(cost[name]);
  return {
    json: costs,
    text: figureTable(
      ['Each', ...Object.values(TITLES)],
      Object.entries(costs).map(([thing, cost]) => [
        thing,
        ...FIGURES.map((name) => shown(cost, name)),
      ]),
    ),
  };
}
