import { workerData } from 'piscina';
import { loadHnsw } from './hnsw';
import { createVectorCollection } from './vector-collection';

/** With fewer dimensions a scan is cheap enough that a graph does not repay its memory. */
const FEWEST_GRAPH_DIMENSIONS = 64;

/** The longest that building the graph keeps a search waiting. */
const SLICE_MILLISECONDS = 5;

const { dimensions } = workerData as { dimensions: number };
const hnsw = dimensions >= FEWEST_GRAPH_DIMENSIONS ? loadHnsw() : undefined;
const collection = createVectorCollection(dimensions, hnsw);

export const { upsert, remove, search, status } = collection;

/** Works on the graph for one slice of time. False when the graph is complete. */
export function build(): boolean {
  const deadline = performance.now() + SLICE_MILLISECONDS;
  while (collection.growGraph()) {
    if (performance.now() >= deadline) return true;
  }
  return false;
}
