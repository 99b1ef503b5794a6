import { Fault } from '@mien/faults';
import type { Filter, StepRow, TimelineNow, TimelineRow, Transaction } from '@mien/store';
import type { Decision, StepKind, TimelineState } from '@mien/timeline';
import { permitTimelineWrite, timelineScope } from '../access/permit';
import { inTurn } from '../in-turn';
import { orNotFound } from '../not-found';
import type { Caller, Platform } from '../platform';
import { stepsFilter } from './history';
import { stepRowOf } from './step-row';

/** A session with no step for this long is closed. */
export const SESSION_IDLE_MS = 2 * 3_600_000;

/** Steps are sent in groups, so that a long import holds few in memory. */
const STEPS_PER_INSERT = 10;

/** Adds steps to one timeline inside one transaction. */
export interface TimelineWriter {
  /** The timeline as it is stored. */
  start: TimelineRow;
  /** The timeline, with the steps appended so far. */
  timeline: TimelineRow;
  session: Transaction;
  append(decision: Decision, idempotencyKey?: string): Promise<StepRow>;
  /** Sets what the timeline keeps beside its history. */
  note(fields: Partial<TimelineNow>): void;
  /** The step that was appended under this key by an earlier call, also before a fork. */
  findEarlier(idempotencyKey: string | undefined): Promise<StepRow | null>;
}

export type Work<Result> = (writer: TimelineWriter) => Promise<Result>;

export function idleTimeOf({ session }: TimelineState, now: number): Date | null {
  return session ? new Date(now + SESSION_IDLE_MS) : null;
}

const OUTSIDE_STORIES: StepKind[] = ['turn', 'sleep', 'session_start', 'events'];

/** The timeline that follows a story has its character's id. A conversation would enter every later scene. */
function checkFitsStory({ _id, characterId }: TimelineRow, { detail }: Decision): void {
  if (_id !== characterId || !OUTSIDE_STORIES.includes(detail.kind)) return;
  throw new Fault(
    'CONFLICT',
    'This timeline follows a story. To talk, start one from a scene with "mien meet", or the mutation "startTimelineAtScene".',
  );
}

class OutdatedTimeline extends Error {}

/** The state is not compared: it changes only with a step or an erasure, which the row counts. */
function sameAs({ state: _, ...row }: TimelineRow): Filter {
  return {
    $expr: { $eq: [{ $unsetField: { field: 'state', input: '$$ROOT' } }, { $literal: row }] },
  };
}

/**
 * Runs `work` on a timeline, and stores its steps and its new head. A timeline that was not read in
 * `session` is `presumed`, and the write holds only if the stored row is still the same.
 */
export async function applyWork<Result>(
  { store, now }: Platform,
  start: TimelineRow,
  session: Transaction,
  work: Work<Result>,
  presumed = false,
): Promise<Result> {
  const at = new Date(now());
  const { _id, workspaceId } = start;
  const unsent: StepRow[] = [];
  const send = (): Promise<unknown> => store.steps.insert(unsent.splice(0), session);

  const writer: TimelineWriter = {
    start,
    timeline: start,
    session,
    async append(decision, idempotencyKey) {
      checkFitsStory(start, decision);
      const step = { ...stepRowOf(start, decision, at), ...(idempotencyKey && { idempotencyKey }) };
      const idleAt = idleTimeOf(decision.head.state, at.getTime());
      writer.timeline = { ...writer.timeline, ...decision.head, idleAt, updatedAt: at };
      if (unsent.length >= STEPS_PER_INSERT && !presumed) await send();
      unsent.push(step);
      return step;
    },
    note(fields) {
      writer.timeline = { ...writer.timeline, ...fields };
    },
    async findEarlier(idempotencyKey) {
      if (!idempotencyKey) return null;
      const filter = stepsFilter(start, 1, start.stepCount, { idempotencyKey });
      return store.steps.model.findOne(filter).session(session).lean<StepRow>();
    },
  };

  const result = await work(writer);
  if (writer.timeline !== start) {
    const { stepCount, state, idleAt, updatedAt, mood, reviews, reviewAt } = writer.timeline;
    // A rewind can take back the reading of a conversation that itself stands.
    const isUnread =
      state.bookkeeping.growth.readThrough < start.state.bookkeeping.growth.readThrough;
    const reflectAt = writer.timeline.reflectAt ?? (isUnread ? at : null);
    const head = { stepCount, state, idleAt, updatedAt, mood, reviews, reviewAt, reflectAt };
    const { matchedCount } = await store.timelines.model.collection.updateOne(
      { workspaceId, _id, ...(presumed && sameAs(start)) } as object,
      { $set: head },
      { session },
    );
    if (matchedCount === 0) throw new OutdatedTimeline();
  }
  if (unsent.length > 0) await send();
  return result;
}

/**
 * All of the work's steps are committed, or none. After a conflict it runs again on the new head.
 * The unique step number is what orders writers; waiting in turn only spares them the retries.
 */
export function writeTimelineIn<Result>(
  platform: Platform,
  scope: { _id: string; workspaceId: string; userId?: string },
  work: Work<Result>,
): Promise<Result> {
  const { store } = platform;
  return inTurn(scope._id, () =>
    store.transact(async (session) => {
      const timeline = await store.timelines.model
        .findOne(scope)
        .session(session)
        .lean<TimelineRow>();
      return applyWork(platform, orNotFound(timeline, 'timeline', scope._id), session, work);
    }),
  );
}

export function writeTimeline<Result>(
  caller: Caller,
  id: string,
  work: Work<Result>,
): Promise<Result> {
  permitTimelineWrite(caller);
  return writeTimelineIn(caller, { ...timelineScope(caller), _id: id }, work);
}

/** The same for a timeline that the caller has just read, and that need not be read again unless it has changed. */
export function writeReadTimeline<Result>(
  caller: Caller,
  timeline: TimelineRow,
  work: Work<Result>,
): Promise<Result> {
  permitTimelineWrite(caller);
  return inTurn(timeline._id, () =>
    caller.store.transact((session) => applyWork(caller, timeline, session, work, true)),
  ).catch((error: unknown) => {
    if (error instanceof OutdatedTimeline) return writeTimeline(caller, timeline._id, work);
    throw error;
  });
}
