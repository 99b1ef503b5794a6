import { figureTable, whole } from '../figure-table';
import type { SuiteOptions } from '../suite';
import { latencyOf, timed, type Latency } from '../timing';
import {
  loadTimelines,
  storePattern,
  withServerAndStore,
  type EmbeddedMemory,
} from './loaded-server';
import { RECALL, rememberAll } from './operations';

const QUESTIONS = 200;
const SINGLE_WRITES = 100;
const BATCHED_WRITES = 500;

export interface CallFigures {
  size: number;
  /** The first recall, which reads the timeline from the database and indexes it. */
  coldMs: number;
  recall: Latency;
  writesPerSecond: { singly: number; batched: number };
}

/** Whole GraphQL calls, with their embedding, one after another, on a timeline of each size. */
export function measureCalls(
  { memories, questions }: { memories: EmbeddedMemory[]; questions: { text: string }[] },
  sizes: number[],
  progress: SuiteOptions['progress'],
): Promise<CallFigures[]> {
  return withServerAndStore(progress, async (server) => {
    const { client, store } = server;
    const pattern = await storePattern(server);
    const queries = questions.slice(0, QUESTIONS).map(({ text }) => text);
    const recallMs = async (id: string, query = 'What happened?'): Promise<number> =>
      (await timed(() => client.request(RECALL, { id, query }))).ms;
    await recallMs(pattern.timeline._id);

    const figures: CallFigures[] = [];
    for (const size of sizes) {
      progress(`Calling GraphQL on ${size} memories…`);
      const [id = ''] = await loadTimelines(store, pattern, [memories.slice(0, size)]);
      const coldMs = await recallMs(id);
      const times: number[] = [];
      for (const query of queries) times.push(await recallMs(id, query));

      const news = (count: number, mark: string): { text: string; occurredAt: number }[] =>
        memories.slice(0, count).map((memory) => ({ ...memory, text: `${memory.text} ${mark}` }));
      const [singles, batch] = [news(SINGLE_WRITES, 'Once.'), news(BATCHED_WRITES, 'Twice.')];
      const singly = await timed(async () => {
        for (const memory of singles) await rememberAll(client, id, [memory]);
      });
      const batched = await timed(() => rememberAll(client, id, batch));
      const writesPerSecond = {
        singly: (1000 * singles.length) / singly.ms,
        batched: (1000 * batch.length) / batched.ms,
      };
      figures.push({ size, coldMs, recall: latencyOf(times), writesPerSecond });
    }
    return figures;
  });
}

export function callsTable(figures: CallFigures[]): string {
  return figureTable(
    ['Whole calls', 'Recall p50 ms', 'p95 ms', 'Cold ms', 'Writes/s singly', 'Batched'],
    figures.map(({ size, recall, coldMs, writesPerSecond: { singly, batched } }) =>
      [size, recall.p50, recall.p95, coldMs, singly, batched].map(whole),
    ),
  );
}
