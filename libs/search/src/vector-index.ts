import { Fault } from '@mien/faults';
import { createRequire } from 'node:module';
import { Piscina } from 'piscina';
import type { Hit } from './best-hits';
import type { VectorEntry, VectorIndexStatus, VectorQuery } from './vector-collection';
import type * as worker from './vector-index.worker';

export const MAX_SEARCH_LIMIT = 1000;

/**
 * Calls take effect in the order they are made. If the worker dies its entries are lost, and every
 * call from then on is rejected as UNAVAILABLE: create a new index and fill it again.
 */
export interface VectorIndex {
  /** All or nothing, and searchable once it resolves. Searches wait, so load in batches. */
  upsert(entries: VectorEntry[]): Promise<void>;
  remove(ids: string[]): Promise<void>;
  /** Nearest by dot product: best first, ties by id. */
  search(query: VectorQuery): Promise<Hit[]>;
  status(): Promise<VectorIndexStatus>;
  /** Lets earlier calls finish. Until then, a graph being built keeps the process alive. */
  close(): Promise<void>;
}

type Tasks = typeof worker;

/** An index of vectors in the memory of a worker thread. */
export function createVectorIndex({ dimensions }: { dimensions: number }): VectorIndex {
  const pool = new Piscina({
    filename: createRequire(import.meta.url).resolve('#dist/vector-index.worker.js'),
    name: 'status',
    workerData: { dimensions },
    minThreads: 1,
    maxThreads: 1,
    stricterFIFO: true,
    atomics: 'disabled',
  });
  let lost = false;
  let building = false;
  let closing: Promise<void> | undefined;
  let crash: unknown;

  // The pool would replace the worker with an empty one, whose answers would look right.
  pool.on('workerDestroy', () => (lost = true));
  pool.on('error', (error) => (crash = error));

  async function call<Name extends keyof Tasks>(
    name: Name,
    ...[input]: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>> {
    if (closing) throw new Fault('UNAVAILABLE', 'The search index is closed.');
    if (!lost) {
      try {
        const output = await pool.run(input, { name });
        if (!lost) return output;
      } catch (error) {
        // A task that fails may have left the index half changed.
        lost = true;
        crash ??= error;
      }
    }
    throw new Fault('UNAVAILABLE', 'The search index stopped and must be loaded again.', {
      cause: crash,
    });
  }

  /** Slices queue up like any other call, so searches run between them. */
  async function buildGraph(): Promise<void> {
    if (building) return;
    building = true;
    // A failure here is reported by the next call.
    while (await call('build').catch(() => false));
    building = false;
  }

  /**
   * Checks the vectors and copies them into one buffer. Sent as they are, each would cost an
   * allocation, and a view would bring along the whole buffer behind it.
   */
  function pack<Item extends { id?: string; vector: Float32Array }>(items: Item[]): Item[] {
    const buffer = new Float32Array(items.length * dimensions);
    return items.map((item, row) => {
      const owner = `The vector of ${item.id ?? 'the query'}`;
      if (item.vector.length !== dimensions) {
        throw new RangeError(`${owner} has ${item.vector.length} dimensions, not ${dimensions}.`);
      }
      if (!item.vector.every(Number.isFinite)) {
        throw new RangeError(`${owner} has a number that is not finite.`);
      }
      const vector = buffer.subarray(row * dimensions, (row + 1) * dimensions);
      vector.set(item.vector);
      return { ...item, vector };
    });
  }

  return {
    async upsert(entries) {
      await call('upsert', pack(entries));
      void buildGraph();
    },
    async remove(ids) {
      await call('remove', ids);
      void buildGraph();
    },
    async search(query) {
      const { limit } = query;
      if (!Number.isInteger(limit) || limit < 1 || limit > MAX_SEARCH_LIMIT) {
        throw new Fault(
          'BAD_USER_INPUT',
          `A search returns 1 to ${MAX_SEARCH_LIMIT} results, not ${limit}.`,
        );
      }
      return call('search', pack([query])[0] as VectorQuery);
    },
    status: () => call('status'),
    close: () => (closing ??= pool.close()),
  };
}
