import { Fault } from '@mien/faults';
import { dot } from '@mien/lens';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Hit } from '../best-hits';
import { loadHnsw } from '../hnsw';
import { MAX_SEARCH_LIMIT } from '../vector-index';
import type { Entry, IndexedMemory } from './entry';
import { createKeywordIndex } from './keyword-index';
import { createMeaningIndex, similarity, type Thresholds } from './meaning-index';
import { passageOf } from './neighbours';
import type { RecallHit, RecallQuery } from './query';
import { search } from './search';

/**
 * The memories of one timeline, in this thread's memory and nowhere else. Changes take effect in
 * the order they are made, in short slices, and are searchable once they resolve.
 */
export interface MemoryIndex {
  /** A known id is replaced and keeps its neighbours. One bad memory refuses the whole call. */
  add(memories: IndexedMemory[]): Promise<void>;
  /** Drops the text and its terms, and overwrites the vectors. Unknown ids are ignored. */
  remove(ids: string[]): Promise<void>;
  /** Best first. Memories that have nothing in common with the query are left out. */
  search(query: RecallQuery): RecallHit[];
  /** By cosine alone, best first. */
  nearest(vector: Float32Array, limit: number): Hit[];
  textOf(id: string): string | undefined;
  /** What the reranker should read: the text, after any questions of the turn that it answers. */
  passageOf(id: string): string | undefined;
  size(): number;
  /** An estimate of the memory held, which counts a graph before it is built. */
  byteSize(): number;
  /** Builds the graph now, if this size has one. Otherwise the first search starts on it. */
  settle(): Promise<void>;
  /** Stops building and frees the graph, which is outside the collector's sight. */
  close(): void;
}

export interface MemoryIndexOptions {
  dimensions: number;
  /** For tests: the sizes at which the way of searching changes. */
  thresholds?: Thresholds;
}

/** The longest that work on the index keeps the event loop waiting, but for one memory. */
const SLICE_MILLISECONDS = 3;

/** Erasing this many nodes takes seconds, so the graph is built anew instead. */
const MOST_ERASURES = 1000;

const BYTES_PER_INDEX = 4000;
const BYTES_PER_ENTRY = 400;

function checkVector(vector: Float32Array, dimensions: number, owner: string): void {
  if (vector.length !== dimensions) {
    throw new RangeError(
      `A vector of ${owner} has ${vector.length} dimensions, not ${dimensions}.`,
    );
  }
  if (!Number.isFinite(dot(vector, vector))) {
    throw new RangeError(`A vector of ${owner} has a number that is not finite.`);
  }
}

async function inSlices<Item>(items: Item[], handle: (item: Item) => void): Promise<void> {
  let deadline = performance.now() + SLICE_MILLISECONDS;
  for (const item of items) {
    handle(item);
    if (performance.now() < deadline) continue;
    await setImmediate();
    deadline = performance.now() + SLICE_MILLISECONDS;
  }
}

export function createMemoryIndex({ dimensions, thresholds }: MemoryIndexOptions): MemoryIndex {
  const entries = new Map<string, Entry>();
  const keywords = createKeywordIndex();
  const meanings = createMeaningIndex(dimensions, loadHnsw, thresholds);
  let lastTurn: Entry | undefined;
  let added = 0;
  let characters = 0;
  let changes: Promise<unknown> = Promise.resolve();
  let building = false;
  let closed = false;

  function link(previous: Entry | undefined, next: Entry | undefined): void {
    if (previous) previous.next = next;
    if (next) next.previous = previous;
    else lastTurn = previous;
  }

  function drop(entry: Entry): void {
    keywords.remove(entry);
    meanings.remove(entry);
    if (entry.conversational) link(entry.previous, entry.next);
    entries.delete(entry.id);
    characters -= entry.text.length;
  }

  function put({ id, text, vectors, occurredAt, facets, conversational }: IndexedMemory): void {
    const old = entries.get(id);
    if (old) drop(old);
    const entry: Entry = {
      id,
      text,
      vectors: vectors.map((vector) => vector.slice()),
      occurredAt,
      facets: facets.slice(),
      conversational,
      order: old?.order ?? added++,
      slot: 0,
      firstPoint: 0,
      previous: undefined,
      next: undefined,
    };
    if (conversational) {
      link(old?.conversational ? old.previous : lastTurn, entry);
      link(entry, old?.next);
    }
    keywords.add(entry);
    meanings.add(entry);
    entries.set(id, entry);
    characters += text.length;
  }

  function change(work: () => Promise<void>): Promise<void> {
    const done = changes.then(work);
    changes = done.catch(() => undefined);
    return done;
  }

  function add(memories: IndexedMemory[]): Promise<void> {
    return change(async () => {
      await inSlices(memories, ({ id, vectors, occurredAt }) => {
        if (!Number.isFinite(occurredAt)) throw new RangeError(`Memory ${id} has no valid time.`);
        for (const vector of vectors) checkVector(vector, dimensions, `memory ${id}`);
      });
      await inSlices(memories, put);
    });
  }

  function remove(ids: string[]): Promise<void> {
    return change(() => {
      if (ids.length > MOST_ERASURES) meanings.dropGraph();
      return inSlices(ids, (id) => {
        const entry = entries.get(id);
        if (entry) drop(entry);
      });
    });
  }

  const needsGraph = (): boolean => !closed && meanings.awaitingGraph() > 0;

  async function buildGraph(pause: () => Promise<void>): Promise<void> {
    while (needsGraph()) {
      await pause();
      const deadline = performance.now() + SLICE_MILLISECONDS;
      while (needsGraph() && performance.now() < deadline) meanings.growGraph();
    }
  }

  function beginSearch(vector: Float32Array | undefined, limit: number): void {
    if (!Number.isInteger(limit) || limit < 1 || limit > MAX_SEARCH_LIMIT) {
      throw new Fault(
        'BAD_USER_INPUT',
        `A search returns 1 to ${MAX_SEARCH_LIMIT} memories, not ${limit}.`,
      );
    }
    if (vector) checkVector(vector, dimensions, 'the query');
    if (building || !needsGraph()) return;
    building = true;
    // Resting between slices leaves half the thread to requests. A graph that cannot get memory is
    // given up, and the sketches answer in its place.
    buildGraph(() => setTimeout(SLICE_MILLISECONDS, undefined, { ref: false })).then(
      () => (building = false),
      meanings.dropGraph,
    );
  }

  return {
    add,
    remove,
    search(query) {
      beginSearch(query.vector, query.limit);
      return search({ keywords, meanings }, query);
    },
    nearest(vector, limit) {
      beginSearch(vector, limit);
      return meanings
        .nearest(vector, limit)
        .map((entry) => ({ id: entry.id, score: similarity(entry, vector) }));
    },
    textOf: (id) => entries.get(id)?.text,
    passageOf(id) {
      const entry = entries.get(id);
      return entry && passageOf(entry);
    },
    size: () => entries.size,
    byteSize: () =>
      BYTES_PER_INDEX +
      entries.size * BYTES_PER_ENTRY +
      2 * characters +
      keywords.byteSize() +
      meanings.byteSize(),
    settle: () => changes.then(() => buildGraph(setImmediate)),
    close() {
      closed = true;
      meanings.dropGraph();
    },
  };
}
