import { dot } from '@mien/lens';
import type { Hnsw } from '../hnsw';
import { createPointGraph, type PointGraph } from '../point-graph';
import { bestOf } from './best-of';
import type { Entry, Filter } from './entry';
import { createSketches, type Sketches } from './sketches';

/**
 * Finds entries by their vectors, which it numbers as points. Up to `scanLimit` matching points are
 * all scored. Of more, sketches choose those to score, and past `graphFrom` a graph does.
 */
export interface MeaningIndex {
  add(entry: Entry): void;
  /** Overwrites the entry's vectors and all that was derived from them. */
  remove(entry: Entry): void;
  nearest(query: Float32Array, limit: number, filter?: Filter): Entry[];
  /** Points that a graph has yet to take in. They are searched by their sketches meanwhile. */
  awaitingGraph(): number;
  growGraph(): void;
  dropGraph(): void;
  byteSize(): number;
}

export interface Thresholds {
  scanLimit: number;
  graphFrom: number;
}

const THRESHOLDS: Thresholds = { scanLimit: 600, graphFrom: 25_000 };

/** How many points the sketches choose, and how many leaders a walk finds, for each one wanted. */
const SHORTLIST_FACTOR = 15;
const BREADTH_FACTOR = 5;
const FEWEST_WANTED = 20;

/** A walk ignores the filter and is widened to make up for it, which pays only for a loose one. */
const LEAST_GRAPH_SHARE = 0.5;

const UNUSED_SHARE = 1 / 3;
const BYTES_AROUND_VECTOR = 220;
const BYTES_AROUND_NODE = 280;

/** The cosine of the query and the entry's nearest piece, or 0 if that is less. */
export function similarity({ vectors }: Entry, query: Float32Array): number {
  let best = 0;
  for (const vector of vectors) best = Math.max(best, dot(query, vector));
  return Math.min(1, best);
}

export function createMeaningIndex(
  dimensions: number,
  loadHnsw: () => Hnsw | undefined,
  { scanLimit, graphFrom } = THRESHOLDS,
): MeaningIndex {
  let owners: (Entry | undefined)[] = [];
  let vectors: Float32Array[] = [];
  let times: number[] = [];
  let used = 0;
  /** The points in use, kept until one is removed. */
  let everyPoint: number[] | undefined;
  let sketches: Sketches | undefined;
  let graph: PointGraph | undefined;
  let hnsw: Hnsw | undefined | null = null;

  const vector = (point: number): Float32Array => vectors[point] as Float32Array;
  const graphed = (): number => graph?.count() ?? 0;

  function add(entry: Entry): void {
    entry.firstPoint = owners.length;
    for (const values of entry.vectors) {
      sketches?.set(owners.length, values);
      everyPoint?.push(owners.length);
      owners.push(entry);
      vectors.push(values);
      times.push(entry.occurredAt);
    }
    used += entry.vectors.length;
    if (sketches || used <= scanLimit) return;
    sketches = createSketches(dimensions, vectors.slice(0, scanLimit));
    vectors.forEach((values, point) => sketches?.set(point, values));
  }

  function dropGraph(): void {
    graph?.clear();
    graph = undefined;
  }

  function compact(): void {
    dropGraph();
    const kept = select(0);
    kept.forEach((from, to) => {
      sketches?.move(from, to);
      const owner = owners[from] as Entry;
      owner.firstPoint = Math.min(owner.firstPoint, to);
    });
    sketches?.truncate(used);
    owners = kept.map((point) => owners[point]);
    vectors = kept.map(vector);
    times = kept.map((point) => times[point] as number);
  }

  function remove(entry: Entry): void {
    entry.vectors.forEach((values, piece) => {
      const point = entry.firstPoint + piece;
      values.fill(0);
      sketches?.set(point, values);
      graph?.erase(point);
      owners[point] = undefined;
    });
    used -= entry.vectors.length;
    everyPoint = undefined;
    if (owners.length - used > owners.length * UNUSED_SHARE) compact();
  }

  function admits(point: number, filter?: Filter): boolean {
    if (filter?.admitsTime?.(times[point] as number) === false) return false;
    const owner = owners[point];
    return owner !== undefined && (!filter || filter(owner));
  }

  function select(first: number, filter?: Filter): number[] {
    const points: number[] = [];
    for (let point = first; point < owners.length; point++) {
      if (admits(point, filter)) points.push(point);
    }
    return points;
  }

  function candidates(query: Float32Array, wanted: number, filter?: Filter): number[] {
    const matches = filter && select(0, filter);
    const share = matches ? matches.length / used : 1;
    if (graph && share >= LEAST_GRAPH_SHARE && share * graphed() > graphFrom) {
      const found = graph
        .near(query, Math.ceil((BREADTH_FACTOR * wanted) / share))
        .filter((point) => admits(point, filter));
      // A filter may leave out the very region that the query points to.
      if (found.length >= (BREADTH_FACTOR * wanted) / 2) {
        return found.concat(select(graphed(), filter));
      }
    }
    return matches ?? (everyPoint ??= select(0));
  }

  /** The pieces of one long text can fill a search, so it widens until enough entries are found. */
  function nearest(query: Float32Array, limit: number, filter?: Filter): Entry[] {
    for (let wanted = Math.max(FEWEST_WANTED, limit); ; wanted *= 4) {
      let points = candidates(query, wanted, filter);
      if (sketches && points.length > Math.max(scanLimit, SHORTLIST_FACTOR * wanted)) {
        points = sketches.shortlist(points, query, SHORTLIST_FACTOR * wanted);
      }
      const best = bestOf(points, 2 * wanted, (point) => dot(query, vector(point)));
      const found = new Set(best.map((point) => owners[point] as Entry));
      if (found.size >= limit || best.length < 2 * wanted) return [...found].slice(0, limit);
    }
  }

  function awaitingGraph(): number {
    if (used <= graphFrom) return 0;
    if (hnsw === null) hnsw = loadHnsw();
    return hnsw ? owners.length - graphed() : 0;
  }

  function growGraph(): void {
    graph ??= createPointGraph(hnsw as Hnsw, { dimensions, vector, count: () => owners.length });
    const point = graphed();
    graph.grow();
    if (!owners[point]) graph.erase(point);
  }

  function byteSize(): number {
    const nodes = awaitingGraph() + graphed();
    return (
      owners.length * (4 * dimensions + BYTES_AROUND_VECTOR) +
      nodes * (4 * dimensions + BYTES_AROUND_NODE) +
      (sketches?.byteSize() ?? 0)
    );
  }

  return { add, remove, nearest, awaitingGraph, growGraph, dropGraph, byteSize };
}
