import { createBestHits, type Hit } from './best-hits';
import { createFacetTable } from './facet-table';
import type { Hnsw } from './hnsw';
import {
  BREADTH,
  createPointGraph,
  RELIABLE_BREADTH,
  UNFOUND,
  type PointGraph,
} from './point-graph';
import { createPointStore } from './point-store';

export interface VectorEntry {
  id: string;
  vector: Float32Array;
  facets: string[];
}

export interface VectorQuery {
  vector: Float32Array;
  /** Only entries that have all of these are found. */
  facets: string[];
  limit: number;
  /** Scan every match, even where the graph would be faster. */
  exact?: boolean;
}

export interface VectorIndexStatus {
  size: number;
  /** Distinct vectors that the graph has yet to take in. They are scanned meanwhile. */
  awaitingGraph: number;
  /** Whether this index keeps a graph at its present size. */
  graph: boolean;
}

/** The index itself, without a thread: every call runs to its end. */
export interface VectorCollection {
  upsert(entries: VectorEntry[]): void;
  remove(ids: string[]): void;
  search(query: VectorQuery): Hit[];
  status(): VectorIndexStatus;
  /** Adds one vector to the graph. False when there was none to add. */
  growGraph(): boolean;
}

interface Row {
  id: string;
  point: number;
}

/** Up to this many vectors, a scan costs about as much as a search of the graph. */
export const SCAN_LIMIT = 8000;

/** Unused points are freed, and the graph is built anew, once they are this share of all points. */
const UNUSED_SHARE = 1 / 3;

export function createVectorCollection(dimensions: number, hnsw?: Hnsw): VectorCollection {
  const points = createPointStore(dimensions);
  const rows = createFacetTable<Row>();
  const graph = hnsw && createPointGraph(hnsw, points);

  function drop(id: string): void {
    const row = rows.remove(id);
    if (row) points.release(row.point);
  }

  function reclaim(): void {
    if (points.unused() <= points.count() * UNUSED_SHARE) return;
    const moved = points.compact();
    for (const row of rows.select([])) row.point = moved[row.point] as number;
    graph?.clear();
  }

  function upsert(entries: VectorEntry[]): void {
    for (const { id, vector, facets } of entries) {
      drop(id);
      rows.add({ id, point: points.acquire(vector) }, facets);
    }
    reclaim();
  }

  function remove(ids: string[]): void {
    ids.forEach(drop);
    reclaim();
  }

  /** The graph pays when it spares many scores, and the hits should lie within its reach. */
  function graphPays(held: PointGraph, matches: Row[], limit: number): boolean {
    const share = matches.length / rows.size();
    return share * held.count() > SCAN_LIMIT && limit <= share * RELIABLE_BREADTH;
  }

  /**
   * The graph is walked without the filter, and serves only to skip rows. Where the filter leaves
   * little near the query, little is skipped and this becomes a scan, whereas a filtered walk would
   * cross most of the graph at several times the cost.
   */
  function search({ vector, facets, limit, exact }: VectorQuery): Hit[] {
    const matches = rows.select(facets);
    const best = createBestHits(limit);
    const scores = new Float64Array(points.count());
    const score = (point: number): number => (scores[point] ||= points.dot(point, vector));

    if (exact || !graph || !graphPays(graph, matches, limit)) {
      for (const { id, point } of matches) best.offer(id, score(point));
      return best.ranked();
    }

    const { ranks, unfoundCeiling, ceiling } = graph.survey(vector, score);
    const consider = ({ id, point }: Row): void => {
      if (ceiling(point) >= best.bar()) best.offer(id, score(point));
    };
    const byRank = Array.from({ length: BREADTH }, (): Row[] => []);
    for (const row of matches) {
      const rank = ranks[row.point] as number;
      if (rank !== UNFOUND) byRank[rank]?.push(row);
    }
    for (const ranked of byRank) ranked.forEach(consider);
    if ((best.ranked()[limit - 1]?.score ?? -Infinity) <= unfoundCeiling) {
      for (const row of matches) if (ranks[row.point] === UNFOUND) consider(row);
    }
    return best.ranked();
  }

  function status(): VectorIndexStatus {
    const wanted = graph !== undefined && points.count() > SCAN_LIMIT;
    const awaitingGraph = wanted ? points.count() - graph.count() : 0;
    return { size: rows.size(), awaitingGraph, graph: wanted };
  }

  function growGraph(): boolean {
    if (!graph || status().awaitingGraph === 0) return false;
    graph.grow();
    return true;
  }

  return { upsert, remove, search, status, growGraph };
}
