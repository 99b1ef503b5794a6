import { Fault } from '@mien/faults';
import { hasHnsw } from '@mien/search';
import { readSettings } from '@mien/settings';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { figureTable, whole } from '../figure-table';
import { callsTable, measureCalls } from '../memory/measure-calls';
import { withMiniLm } from '../memory/mini-lm';
import { withScratchFolder } from '../scratch-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { timed } from '../timing';
import type { CachedEmbedder } from '../vector-cache';
import type { Embedded, Memory, Question } from './contender';
import { loadCorpus } from './corpus';
import { loadLanceDb } from './lancedb-contender';
import { loadMem0 } from './mem0-contender';
import { loadMien } from './mien-contender';
import { installPeers } from './peers';
import { race, spread, type Standing } from './race';

const SIZES = [1000, 10_000, 100_000];
const MEM0_SIZE = 10_000;
const TARGETS = { lancedb: 2, mem0: 50 };

/** mem0 takes about half a second for each. */
const MEM0_QUESTIONS = 20;
const COLD_QUESTIONS = 40;
const EMBEDDING_BATCH = 2000;

interface Figures {
  size: number;
  mien: Standing;
  lancedb: Standing;
  /** `mienBeside` is Mien at the few questions that mem0 is asked. */
  mem0?: Standing & { mienBeside: Standing };
  index: {
    loadMs: number;
    longestStallMs: number;
    graphMs: number;
    megabytes: number;
    beforeGraph: Standing;
  };
}

async function embedAll<Item extends { text: string }>(
  items: Item[],
  { embed }: CachedEmbedder,
  progress: SuiteOptions['progress'],
): Promise<Embedded<Item>[]> {
  const embedded: Embedded<Item>[] = [];
  while (embedded.length < items.length) {
    const batch = items.slice(embedded.length, embedded.length + EMBEDDING_BATCH);
    const { result, ms } = await timed(() => embed(batch.map(({ text }) => text)));
    embedded.push(...batch.map((item, row) => ({ ...item, vector: result[row] as Float32Array })));
    if (ms > 2000)
      progress(
        `Embedded ${embedded.length} of ${items.length} texts, which are kept for next time`,
      );
  }
  return embedded;
}

async function measure(
  peers: NodeJS.Require,
  memories: Memory[],
  questions: Question[],
  withMem0: boolean,
  folder: string,
): Promise<Figures> {
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  const { result: mien, ms: loadMs } = await timed(() =>
    loadMien(memories, questions[0]?.vector.length ?? 0),
  );
  stalls.disable();
  const [beforeGraph] = (await race([mien], memories, spread(questions, COLD_QUESTIONS))) as [
    Standing,
  ];
  const { ms: graphMs } = await timed(mien.index.settle);
  const index = {
    loadMs,
    longestStallMs: stalls.max / 1e6,
    graphMs,
    megabytes: mien.index.byteSize() / 1e6,
    beforeGraph,
  };

  const lance = await loadLanceDb(peers, memories, folder);
  const [ours, lancedb] = (await race([mien, lance], memories, questions)) as [Standing, Standing];
  lance.close();
  const figures: Figures = { size: memories.length, mien: ours, lancedb, index };
  if (withMem0) {
    const contenders = [mien, await loadMem0(peers, memories, folder)];
    const [mienBeside, mem0] = (await race(
      contenders,
      memories,
      spread(questions, MEM0_QUESTIONS),
    )) as [Standing, Standing];
    figures.mem0 = { ...mem0, mienBeside };
  }
  mien.close();
  return figures;
}

function tables(sizes: Figures[]): string[] {
  const row = (
    name: string,
    size: number,
    { p50, p95, cpuMs, recall, vectorRecall }: Standing,
  ): string[] => [
    name,
    whole(size),
    p50.toFixed(1),
    p95.toFixed(1),
    cpuMs.toFixed(1),
    recall.toFixed(3),
    vectorRecall?.toFixed(3) ?? '',
  ];
  return [
    figureTable(
      ['Top 10', 'Memories', 'p50 ms', 'p95 ms', 'Mean CPU ms', 'Evidence recall', 'Vector recall'],
      sizes.flatMap(({ size, mien, lancedb, mem0 }) => [
        row('Mien', size, mien),
        row('LanceDB', size, lancedb),
        ...(mem0
          ? [row("Mien, on mem0's questions", size, mem0.mienBeside), row('mem0', size, mem0)]
          : []),
      ]),
    ),
    figureTable(
      ["Mien's index", 'Graph built in s', 'p50 ms until then', 'MB'],
      sizes.map(({ size, index: { graphMs, beforeGraph, megabytes } }) => [
        whole(size),
        ...[graphMs / 1000, beforeGraph.p50, megabytes].map((figure) => figure.toFixed(1)),
      ]),
    ),
  ];
}

/** Hybrid search in process, with every side given the same MiniLM vectors. */
export async function run({ data, size: largest, progress }: SuiteOptions): Promise<SuiteResult> {
  const cache = readSettings().MIEN_CACHE;
  const counts = largest ? [...SIZES.filter((size) => size < largest), largest] : SIZES;
  const corpus = await loadCorpus(Math.max(...counts), data);
  const answerable = <Item extends { evidence: number[] }>(
    questions: Item[],
    size: number,
  ): Item[] => questions.filter(({ evidence }) => evidence.every((position) => position < size));
  if (answerable(corpus.questions, Math.min(...counts)).length === 0) {
    throw new Fault(
      'BAD_USER_INPUT',
      `No question is about the first ${Math.min(...counts)} memories.`,
    );
  }
  const peers = installPeers(cache, progress);
  const { questions, memories } = await withMiniLm(progress, async (embedder) => ({
    questions: await embedAll(corpus.questions, embedder, progress),
    memories: await embedAll(corpus.memories, embedder, progress),
  }));

  const sizes: Figures[] = [];
  const mem0Size = Math.min(MEM0_SIZE, memories.length);
  for (const size of counts) {
    progress(`Searching ${size} memories…`);
    sizes.push(
      await withScratchFolder((folder) =>
        measure(
          peers,
          memories.slice(0, size),
          answerable(questions, size),
          size === mem0Size,
          folder,
        ),
      ),
    );
  }

  const calls = await measureCalls({ memories, questions }, counts, progress);

  const ratios = {
    lancedb: Math.min(...sizes.map(({ mien, lancedb }) => lancedb.p50 / mien.p50)),
    mem0: Math.min(...sizes.flatMap(({ mem0 }) => (mem0 ? mem0.p50 / mem0.mienBeside.p50 : []))),
  };
  const missed = [
    ratios.lancedb < TARGETS.lancedb &&
      `${TARGETS.lancedb} times the speed of LanceDB at every size`,
    mem0Size === MEM0_SIZE &&
      ratios.mem0 < TARGETS.mem0 &&
      `${TARGETS.mem0} times the speed of mem0`,
    ...sizes.map(
      ({ size, mien, lancedb }) =>
        mien.recall < lancedb.recall && `the recall of LanceDB at ${size} memories`,
    ),
  ].filter((target) => target !== false);
  const hnsw = await hasHnsw();
  const text = [
    `By the median, Mien is ${ratios.lancedb.toFixed(1)} times as fast as LanceDB at its worst size, and ${whole(ratios.mem0)} times as fast as mem0. ` +
      `These are ${corpus.source}, ${hnsw ? 'with' : 'without'} hnswlib-node.`,
    ...tables(sizes),
    callsTable(calls),
  ].join('\n');
  return { json: { ratios, source: corpus.source, hnsw, sizes, calls }, text, missed };
}
