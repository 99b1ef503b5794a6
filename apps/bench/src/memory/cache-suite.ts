import { readSettings } from '@mien/settings';
import { createDice } from '../dice';
import { figureTable, whole } from '../figure-table';
import { loadCorpus } from '../recall/corpus';
import type { SuiteOptions, SuiteResult } from '../suite';
import { latencyOf, timed } from '../timing';
import { loadTimelines, storePattern, withServerAndStore } from './loaded-server';
import { withMiniLm } from './mini-lm';
import { RECALL } from './operations';

const TIMELINES = 10_000;
const MEMORIES_EACH = 100;
const SENTENCES = 10_000;
const TIMELINES_AT_ONCE = 100;
const READS_PER_TIMELINE = 0.3;
const WARM_UP_READS = 200;
const MEGABYTES_PER_MEBIBYTE = 1.048576;

/** Recalls from many timelines at random, and watches the server's resident memory. */
export async function run({
  data,
  size = TIMELINES,
  progress,
}: SuiteOptions): Promise<SuiteResult> {
  const setting = readSettings().MIEN_MEMORY_CACHE_MB;
  const corpus = await loadCorpus(SENTENCES, data);
  const vectors = await withMiniLm(progress, ({ embed }) =>
    embed(corpus.memories.map(({ text }) => text)),
  );
  const memories = corpus.memories.map((memory, row) => ({
    ...memory,
    vector: vectors[row] as Float32Array,
  }));
  const dice = createDice(1);
  const someMemories = (): typeof memories => {
    const start = dice.between(0, memories.length - MEMORIES_EACH);
    return memories.slice(start, start + MEMORIES_EACH);
  };

  const figures = await withServerAndStore(
    progress,
    async (server) => {
      const pattern = await storePattern(server);
      const read = (id: string): Promise<unknown> =>
        server.client.request(RECALL, { id, query: dice.pick(corpus.questions).text });
      progress(`Storing ${size} timelines of ${MEMORIES_EACH} memories…`);
      const ids: string[] = [];
      while (ids.length < size) {
        const length = Math.min(TIMELINES_AT_ONCE, size - ids.length);
        const contents = Array.from({ length }, someMemories);
        ids.push(...(await loadTimelines(server.store, pattern, contents)));
      }

      for (let reads = 0; reads < WARM_UP_READS; reads++) await read(pattern.timeline._id);
      const before = (await server.memory()).now;
      const times: number[] = [];
      let highest = before;
      while (times.length < size * READS_PER_TIMELINE) {
        times.push((await timed(() => read(dice.pick(ids)))).ms);
        highest = Math.max(highest, (await server.memory()).now);
        if (times.length % 500 === 0)
          progress(`${times.length} reads: grown by ${(highest - before).toFixed(0)} MB`);
      }
      return { reads: times.length, before, grown: highest - before, ...latencyOf(times) };
    },
    { MIEN_MEMORY_CACHE_MB: String(setting) },
  );

  const bound = setting * MEGABYTES_PER_MEBIBYTE;
  const { reads, before, grown, p50, p95 } = figures;
  return {
    json: { timelines: size, bound, ...figures },
    text: figureTable(
      ['Timelines', 'Reads', 'MB before', 'Grown by MB', 'Bound MB', 'p50 ms', 'p95 ms'],
      [[size, reads, before, grown, bound, p50, p95].map(whole)],
    ),
    missed: grown > bound ? [`growth within MIEN_MEMORY_CACHE_MB (${setting})`] : [],
  };
}
