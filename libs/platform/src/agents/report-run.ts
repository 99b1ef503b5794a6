import { parseInput } from '@mien/faults';
import { agentEventSchema, type AgentEvent } from '@mien/lens';
import { unpackMoments, type StepRow, type TimelineRow } from '@mien/store';
import { decide } from '@mien/timeline';
import { z } from 'zod';
import { permit } from '../access/permit';
import { inTurn } from '../in-turn';
import { callerIdSchema } from '../names';
import type { Caller } from '../platform';
import { endSession } from '../sessions/end-session';
import { MAX_BATCH_EVENTS, recordEvents, type RecordedEvents } from '../sessions/record-events';
import { sessionOptionsSchema } from '../sessions/session-input';
import { priorBlockText, type SessionStart } from '../sessions/start-session';
import { stableId } from '../stable-id';
import type { TimelineStep } from '../timelines/watch-timeline';
import { writeTimeline } from '../timelines/write-timeline';
import { locateProject, projectSchema, type Project } from './project-timeline';
import { readSeats, takeSeat } from './seats';

const POSITION_DIGITS = 10;

const reportInput = sessionOptionsSchema.extend({
  ...projectSchema.shape,
  runId: callerIdSchema,
  offset: z.int32().min(0).default(0),
  events: z.array(agentEventSchema).max(MAX_BATCH_EVENTS).default([]),
  start: z.boolean().default(false),
  end: z.boolean().default(false),
});

type RunReport = z.output<typeof reportInput>;

export interface RunReported {
  /** Null when the run has no session open and the report needed none. */
  timeline: TimelineRow | null;
  priorBlock: string | null;
  /** Null when no event was new. */
  recorded: RecordedEvents | null;
  ended: TimelineStep | null;
}

// A run's steps carry keys made from its id and its count of events. They are all that is stored
// of it, so its place and its progress cannot disagree with the timelines.
const startingWith = (prefix: string): object => ({
  $exists: true,
  $gt: prefix,
  $lt: `${prefix}~`,
});

/** The timeline on which the run has a session open, and the step that started it. */
async function openSeat(
  { store, key }: Caller,
  seats: TimelineRow[],
  run: string,
): Promise<TimelineStep | undefined> {
  const starts = seats.flatMap(({ _id, state: { session } }) =>
    session ? [{ timelineId: _id, number: session.startStep }] : [],
  );
  if (starts.length === 0) return undefined;
  const filter = {
    workspaceId: key.workspaceId,
    $or: starts,
    idempotencyKey: startingWith(`start:${run}:`),
  };
  const [step] = await store.steps.find({ filter, limit: 1, without: ['snapshot', 'changes'] });
  const timeline = seats.find(({ _id }) => _id === step?.timelineId);
  return step && timeline && { timeline, step };
}

/** A sender that still asks for the start has not had the first answer, with the Prior Block. */
async function rejoin(
  caller: Caller,
  { timeline, step: { detail } }: TimelineStep,
  asksForStart: boolean,
): Promise<SessionStart> {
  const packageId = asksForStart && detail.kind === 'session_start' ? detail.priorBlockOf : null;
  return { timeline, priorBlock: await priorBlockText(caller, packageId) };
}

async function countReceived(
  { store, key }: Caller,
  seats: TimelineRow[],
  run: string,
): Promise<number> {
  const filter = {
    workspaceId: key.workspaceId,
    timelineId: { $in: seats.map(({ _id }) => _id) },
    idempotencyKey: startingWith(`events:${run}:`),
  };
  const [last]: StepRow[] = await store.steps.find({
    filter,
    sort: { idempotencyKey: -1 },
    limit: 1,
    project: { idempotencyKey: 1, moments: 1 },
  });
  if (!last) return 0;
  return Number(last.idempotencyKey?.slice(-POSITION_DIGITS)) + unpackMoments(last).length;
}

/** Parallel calls end a little out of order, and a clock can be set back. */
function inOrder(events: AgentEvent[], { state }: TimelineRow): AgentEvent[] {
  let clock = state.receptor.bookkeeping.lastAt ?? 0;
  return events.map((event) =>
    event.at === undefined ? event : { ...event, at: (clock = Math.max(clock, event.at)) },
  );
}

function noteModel(caller: Caller, timelineId: string, model: string): Promise<unknown> {
  return writeTimeline(caller, timelineId, (writer) =>
    writer.append(
      decide(writer.timeline, { kind: 'edit' }, { model }, `The agent runs on ${model}.`),
    ),
  );
}

async function takeReport(
  caller: Caller,
  project: Project,
  run: string,
  { offset, events, start, end, model, workContext }: RunReport,
): Promise<RunReported> {
  const seats = await readSeats(caller, project);
  const [open, received] = await Promise.all([
    openSeat(caller, seats, run),
    countReceived(caller, seats, run),
  ]);
  const position = Math.max(offset, received);
  const fresh = events.slice(position - offset);
  if (!open && fresh.length === 0 && (!start || received > 0))
    return { timeline: null, priorBlock: null, recorded: null, ended: null };

  const { timeline, priorBlock } = open
    ? await rejoin(caller, open, start)
    : await takeSeat(caller, project, { model, workContext }, `start:${run}:`);
  if (model && model !== timeline.state.model) await noteModel(caller, timeline._id, model);
  const idempotencyKey = `${run}:${String(position).padStart(POSITION_DIGITS, '0')}`;
  const recorded =
    fresh.length > 0
      ? await recordEvents(caller, timeline._id, {
          events: inOrder(fresh, timeline),
          idempotencyKey,
        })
      : null;
  const ended = end ? await endSession(caller, timeline._id) : null;
  return { timeline: (ended ?? recorded)?.timeline ?? timeline, priorBlock, recorded, ended };
}

/**
 * Takes what one run of an agent has done, from a sender that keeps no connection. Reports may
 * overlap or be repeated: each event counts once, by its position in the run.
 */
export async function reportRun(caller: Caller, input: object): Promise<RunReported> {
  permit(caller, 'writer');
  const report = parseInput(reportInput, input, '');
  const project = await locateProject(caller, report);
  const run = stableId('run', project, report.runId);
  return inTurn(run, () => takeReport(caller, project, run, report));
}
