import type { AgentState } from '../agent-state';
import type { AxisValues } from '../axes';

export interface ArcPoint {
  /** Which event of the session this is. */
  index: number;
  elapsedMs: number;
  agentState: AgentState;
  intensity: number;
  emotion: AxisValues;
  memoryId: string | null;
  /** Whether the state differs from that of the event before. */
  changesState: boolean;
}

/** A point within this distance of the line between its neighbours tells nothing new. */
const TOLERANCE = 0.04;
/** A change of state or a memory counts like a turn of this size. */
const LANDMARK_WORTH = 0.15;
/**
 * What a turn gains by lying a whole session away from the points kept so far. Without it, a long
 * session that repeats itself would spend all its points on the first few rounds.
 */
const SPREAD_WORTH = 2;

interface Span {
  from: number;
  to: number;
  /** The position of the point between them that is most worth keeping. */
  best: number;
  /** 0 when none is. */
  worth: number;
}

const offLine = (from: number, to: number, along: number, level: number): number =>
  Math.abs(level - (from + along * (to - from)));

/** The axes are named one by one, which is several times quicker than looking each up. */
function distanceFromLine(from: AxisValues, to: AxisValues, along: number, at: AxisValues): number {
  return Math.max(
    offLine(from.frustration, to.frustration, along, at.frustration),
    offLine(from.seeking, to.seeking, along, at.seeking),
    offLine(from.confidence, to.confidence, along, at.confidence),
    offLine(from.fatigue, to.fatigue, along, at.fatigue),
    offLine(from.flow, to.flow, along, at.flow),
  );
}

function surveySpan(points: readonly ArcPoint[], from: number, to: number): Span {
  const span = { from, to, best: from, worth: 0 };
  const [start, end] = [points[from], points[to]];
  const events = (points.at(-1)?.index ?? 0) + 1;
  for (let position = from + 1; position < to; position += 1) {
    const point = points[position];
    if (!start || !end || !point) break;
    const along = (point.index - start.index) / (end.index - start.index);
    const distance = distanceFromLine(start.emotion, end.emotion, along, point.emotion);
    const turn = distance + (point.changesState || point.memoryId ? LANDMARK_WORTH : 0);
    if (turn < TOLERANCE) continue;
    const apart = Math.min(point.index - start.index, end.index - point.index) / events;
    const worth = turn + apart * SPREAD_WORTH;
    if (worth <= span.worth) continue;
    span.best = position;
    span.worth = worth;
  }
  return span;
}

/**
 * At most `limit` points (two or more), in order: the ends, and then the turning points that the
 * arc so far misses by most, as in the Douglas–Peucker method.
 */
export function thinArc(points: readonly ArcPoint[], limit: number): ArcPoint[] {
  const kept = new Set([0, points.length - 1]);
  // The worthiest last.
  const spans = [surveySpan(points, 0, points.length - 1)];
  const survey = (from: number, to: number): void => {
    const span = surveySpan(points, from, to);
    spans.splice(spans.findLastIndex(({ worth }) => worth <= span.worth) + 1, 0, span);
  };
  while (kept.size < limit) {
    const span = spans.pop();
    if (!span?.worth) break;
    kept.add(span.best);
    survey(span.from, span.best);
    survey(span.best, span.to);
  }
  return points.filter((_, position) => kept.has(position));
}
