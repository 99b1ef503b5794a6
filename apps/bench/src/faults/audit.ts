import { count, type Tally } from '@mien/lens';
import {
  openStore,
  unpackMoments,
  type MemoryRow,
  type StepRow,
  type Store,
  type TimelineRow,
} from '@mien/store';
import { applyChanges, stretchesOf, type TimelineState } from '@mien/timeline';
import { isDeepStrictEqual } from 'node:util';
import { figureTable, whole } from '../figure-table';
import type { Load } from './mixed-load';

export interface Audit {
  timelines: number;
  steps: number;
  acknowledged: number;
  lost: number;
  doubled: number;
  /** Steps without their memories, and memories without their step. */
  halfWritten: number;
  /** Timelines with a gap in their steps, or whose state or a snapshot is not the fold of them. */
  unsound: number;
}

const MARK = /mark\d+x/;

function foldsTo(state: TimelineState, steps: StepRow[]): boolean {
  let folded = steps[0]?.snapshot;
  for (const [number, step] of steps.entries()) {
    folded &&= applyChanges(folded, step.changes);
    if (step.number !== number || (step.snapshot && !isDeepStrictEqual(step.snapshot, folded)))
      return false;
  }
  return isDeepStrictEqual(folded, state);
}

function byTimeline<Row extends { timelineId: string }>(rows: Row[]): (id: string) => Row[] {
  const groups = new Map<string, Row[]>();
  for (const row of rows)
    if (!groups.get(row.timelineId)?.push(row)) groups.set(row.timelineId, [row]);
  return (id) => groups.get(id) ?? [];
}

/** Holds what the database has, read past the server, against what the clients were told. */
export async function audit(
  store: Store,
  { writes, forks }: Pick<Load, 'writes' | 'forks'>,
): Promise<Audit> {
  const timelines = await store.timelines.model.find().lean<TimelineRow[]>();
  const steps = await store.steps.model.find().sort({ number: 1 }).lean<StepRow[]>();
  const memories = await store.memories.model.find({}, { vectors: 0 }).lean<MemoryRow[]>();
  const stepsOf = byTimeline(steps);

  const found: Tally = new Map();
  const note = (timelineId: string, text = ''): void =>
    count(found, `${timelineId} ${MARK.exec(text)?.[0]}`);
  for (const step of steps) {
    if (step.detail.kind === 'turn') note(step.timelineId, step.detail.text);
    if (step.detail.kind === 'events') note(step.timelineId, unpackMoments(step)[0]?.event.path);
  }
  for (const { kind, timelineId, text } of memories) if (kind === 'told') note(timelineId, text);
  const times = writes.map(({ timelineId, mark, acknowledged }) => ({
    acknowledged,
    stored: found.get(`${timelineId} ${mark}`) ?? 0,
  }));

  const remembered = new Set(memories.map(({ timelineId, step }) => `${timelineId} ${step}`));
  const taken = new Set(steps.map(({ timelineId, number }) => `${timelineId} ${number}`));
  const bare = steps.filter(
    ({ detail, timelineId, number }) =>
      ['turn', 'memory'].includes(detail.kind) && !remembered.has(`${timelineId} ${number}`),
  );
  const isSound = (timeline: TimelineRow): boolean => {
    const history = stretchesOf(timeline).flatMap(({ timelineId, from, through }) =>
      stepsOf(timelineId).filter(
        ({ number }) => number >= from && (number <= through || timelineId === timeline._id),
      ),
    );
    return history.length === timeline.stepCount + 1 && foldsTo(timeline.state, history);
  };

  return {
    timelines: timelines.length,
    steps: steps.length,
    acknowledged: times.filter(({ acknowledged }) => acknowledged).length + forks.length,
    lost:
      times.filter(({ acknowledged, stored }) => acknowledged && stored === 0).length +
      forks.filter((id) => !timelines.some(({ _id }) => _id === id)).length,
    doubled: times.filter(({ stored }) => stored > 1).length,
    halfWritten: bare.length + [...remembered].filter((place) => !taken.has(place)).length,
    unsound: timelines.filter((timeline) => !isSound(timeline)).length,
  };
}

const TITLES: Record<keyof Audit, string> = {
  acknowledged: 'Acknowledged writes',
  lost: 'Lost',
  doubled: 'Stored twice',
  steps: 'Steps',
  halfWritten: 'Half-written steps',
  timelines: 'Timelines',
  unsound: 'Timelines that are not the fold of their steps',
};

/** A column for each audit. */
export function auditTable(audits: Record<string, Audit>): string {
  return figureTable(
    ['', ...Object.keys(audits)],
    (Object.keys(TITLES) as (keyof Audit)[]).map((figure) => [
      TITLES[figure],
      ...Object.values(audits).map((found) => whole(found[figure])),
    ]),
  );
}

/** One sentence for each kind of harm that was found. */
export function harmsOf(found: Audit, { errors }: Pick<Load, 'errors'>): string[] {
  const harms = (['lost', 'doubled', 'halfWritten', 'unsound'] as const).filter(
    (harm) => found[harm] > 0,
  );
  return [
    ...harms.map((harm) => `${TITLES[harm]}: ${found[harm]}.`),
    ...[...new Set(errors)].map((error) => `a call failed with ${error}`),
  ];
}

export async function auditAt(uri: string, load: Load): Promise<Audit> {
  const store = await openStore(uri);
  return audit(store, load).finally(() => store.connection.destroy());
}
