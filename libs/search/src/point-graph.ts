import type { Hnsw } from './hnsw';
import type { PointStore } from './point-store';

/**
 * An HNSW graph over the first `count()` points of a store.
 *
 * Texts made from a template give crowds of nearly equal vectors. A walk that enters a crowd spends
 * its whole breadth there and never reaches better points beyond. So only leaders are nodes: a
 * point close to a leader follows it, and is judged by its leader's score and the gap between them.
 */
export interface PointGraph {
  count(): number;
  /** Takes in the store's next point. */
  grow(): void;
  /** `score` gives a point's dot product with the query. */
  survey(query: Float32Array, score: (point: number) => number): Survey;
  /** The points that follow or are one of the `breadth` leaders nearest the query. */
  near(query: Float32Array, breadth: number): number[];
  /** Overwrites the graph's copy of a point. `near` never gives it again; `survey` is not told. */
  erase(point: number): void;
  clear(): void;
}

/** What one walk of the graph tells about every point of the store, taken in or not. */
export interface Survey {
  /** By point: from 0, to be looked at first, to `UNFOUND`. */
  ranks: Uint16Array;
  /** An unfound point is very unlikely to score above this. */
  unfoundCeiling: number;
  /** A score that this point is very unlikely to exceed, at the cost of scoring its leader. */
  ceiling(point: number): number;
}

/** The leaders that a walk finds. It does not vary with the limit, so that pages agree. */
export const BREADTH = 1000;

export const UNFOUND = BREADTH;

/** The breadth beyond is a margin for missed leaders and for followers that outscore theirs. */
export const RELIABLE_BREADTH = BREADTH / 5;

/** The widest gap to a leader, as a share of the follower's length: a cosine of 0.955. */
const CROWD_RADIUS = 0.3;

/**
 * The share of its gap by which a follower may outscore its leader. It would be 1 if the gap
 * pointed along the query, but in many dimensions the two are close to perpendicular.
 */
const GAP_GAIN = 0.3;

const LINKS_PER_NODE = 16;
const BUILD_BREADTH = 100;
const LEADER_BREADTH = 16;
const FIRST_CAPACITY = 1024;

export function createPointGraph(
  HierarchicalNSW: Hnsw,
  points: Pick<PointStore, 'dimensions' | 'count' | 'vector'>,
): PointGraph {
  const graph = new HierarchicalNSW('ip', points.dimensions);
  let leaders: number[] = [];
  let gaps: number[] = [];
  /** By leader, unless it is alone. The leader's node holds the vector of the first point. */
  const crowds = new Map<number, number[]>();
  const crowdOf = (leader: number): number[] => crowds.get(leader) ?? [leader];

  /** Initialising again frees the native memory at once, which dropping the object would not. */
  function clear(): void {
    graph.initIndex(FIRST_CAPACITY, LINKS_PER_NODE, BUILD_BREADTH);
    graph.setEf(LEADER_BREADTH);
    leaders = [];
    gaps = [];
    crowds.clear();
  }

  function distance(point: number, values: number[]): number {
    return Math.hypot(
      ...points.vector(point).map((value, axis) => value - (values[axis] as number)),
    );
  }

  function grow(): void {
    const point = leaders.length;
    const values = Array.from(points.vector(point));
    const [nearest] = graph.searchKnn(values, 1).neighbors;
    const gap = nearest === undefined ? Infinity : distance(nearest, values);
    if (nearest !== undefined && gap <= CROWD_RADIUS * Math.hypot(...values)) {
      leaders.push(nearest);
      gaps.push(gap);
      crowds.set(nearest, crowdOf(nearest)).get(nearest)?.push(point);
      return;
    }
    if (graph.getCurrentCount() === graph.getMaxElements()) {
      graph.resizeIndex(2 * graph.getMaxElements());
    }
    graph.addPoint(values, point);
    leaders.push(point);
    gaps.push(0);
  }

  function survey(query: Float32Array, score: (point: number) => number): Survey {
    // hnswlib widens its walk to the number of neighbours asked for.
    const found = graph.searchKnn(Array.from(query), BREADTH).neighbors;
    const ranks = new Uint16Array(points.count()).fill(UNFOUND, 0, leaders.length);
    found.forEach((leader, rank) => (ranks[leader] = rank));
    for (let point = 0; point < leaders.length; point++) {
      ranks[point] = ranks[leaders[point] as number] as number;
    }

    const lastReliable = found[RELIABLE_BREADTH - 1];
    const gain = GAP_GAIN * Math.hypot(...query);
    return {
      ranks,
      unfoundCeiling: lastReliable === undefined ? Infinity : score(lastReliable),
      ceiling: (point) => score(leaders[point] ?? point) + gain * (gaps[point] ?? 0),
    };
  }

  function near(query: Float32Array, breadth: number): number[] {
    // hnswlib refuses to look for more nodes than it has room for.
    const wanted = Math.min(breadth, graph.getMaxElements());
    return graph.searchKnn(Array.from(query), wanted).neighbors.flatMap(crowdOf);
  }

  /** `markDelete` would keep the vector. */
  function erase(point: number): void {
    const leader = leaders[point];
    if (leader === undefined) return;
    const crowd = crowdOf(leader);
    const rest = crowd.filter((member) => member !== point);
    crowds.set(leader, rest);
    if (crowd[0] !== point) return;
    const heir =
      rest[0] === undefined ? new Float32Array(points.dimensions) : points.vector(rest[0]);
    graph.addPoint(Array.from(heir), leader);
  }

  clear();
  return { count: () => leaders.length, grow, survey, near, erase, clear };
}
