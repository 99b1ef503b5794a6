import { Fault } from '@mien/faults';
import type { StepRow, TimelineRow, Transaction } from '@mien/store';
import { decide, decideSessionStart } from '@mien/timeline';
import type { Decision, SessionOptions, TimelineState } from '@mien/timeline';
import { LRUCache } from 'lru-cache';
import { inTurn } from '../in-turn';
import type { Caller } from '../platform';
import { priorBlockText, type SessionStart } from '../sessions/start-session';
import { applyWork } from '../timelines/write-timeline';
import { readOrMakeSeat, seatId, type Project } from './project-timeline';

/** How many sessions an agent may have open in one project. */
const MAX_SEATS = 64;

/** Every tool call of an agent asks for these, and each is a hash. */
const idsOfProjects = new LRUCache<string, string[]>({ max: 1000 });

function seatIds(project: Project): string[] {
  const first = seatId(project);
  const ids =
    idsOfProjects.get(first) ??
    Array.from({ length: MAX_SEATS }, (_, seat) => seatId(project, seat));
  idsOfProjects.set(first, ids);
  return ids;
}

export function readSeats(
  { store, key }: Caller,
  project: Project,
  session?: Transaction,
): Promise<TimelineRow[]> {
  return store.timelines.model
    .find({ workspaceId: key.workspaceId, _id: { $in: seatIds(project) } }, null, { session })
    .lean<TimelineRow[]>();
}

type Lenses = Pick<TimelineState, 'worn' | 'own' | 'matching'>;

/** What the project's own timeline wears, and the latest lens that any of its seats has given. */
function lensesOfProject(seat: TimelineRow, first: TimelineRow, seats: TimelineRow[]): Lenses {
  const { worn, matching } = first.state;
  let { own } = seat.state;
  for (const { state } of seats) {
    if (state.own && state.own.at > (own?.at ?? -1)) own = { ...state.own, priorBlockDue: true };
  }
  const isSame = worn?.id === seat.state.worn?.id;
  return {
    own,
    matching: { ...seat.state.matching, swapsByItself: matching.swapsByItself },
    worn: isSame ? seat.state.worn : worn && { ...worn, step: seat.stepCount + 1 },
  };
}

/** A Prior Block that went to a session in which nothing was done, as before `/clear`. */
async function unusedPriorBlock(
  { store }: Caller,
  { workspaceId, _id, state }: TimelineRow,
  session: Transaction,
): Promise<string | null> {
  if (state.receptor.bookkeeping.events > 0) return null;
  const start = await store.steps.model
    .findOne({ workspaceId, timelineId: _id, 'detail.kind': 'session_start' })
    .sort({ number: -1 })
    .session(session)
    .lean<StepRow>();
  return start?.detail.kind === 'session_start' ? start.detail.priorBlockOf : null;
}

function decideStartWith(
  seat: TimelineRow,
  lenses: Lenses,
  unused: string | null,
  options: SessionOptions,
  now: number,
): Decision<'session_start'> {
  const renew = <Lens extends { id: string }>(lens: Lens | null): Lens | null =>
    lens?.id === unused ? { ...lens, priorBlockDue: true } : lens;
  const state = { ...seat.state, ...lenses, worn: renew(lenses.worn), own: renew(lenses.own) };
  const { detail, head } = decideSessionStart({ ...seat, state }, options, now);
  const source = detail.lensId ? "the project's lens" : 'no lens';
  return decide(seat, detail, head.state, `A session started with ${source}.`);
}

/** Starts a session on the project's first timeline that has none open. */
export async function takeSeat(
  caller: Caller,
  project: Project,
  options: SessionOptions,
  keyPrefix: string,
): Promise<SessionStart> {
  const ids = seatIds(project);
  const { timeline, packageId } = await inTurn(seatId(project), () =>
    caller.store.transact(async (session) => {
      const seats = await readSeats(caller, project, session);
      const free = ids.find((id) => !seats.some(({ _id, state }) => _id === id && state.session));
      if (!free) {
        throw new Fault('LIMIT_EXCEEDED', `A project has ${MAX_SEATS} open sessions at most.`);
      }
      const seat = await readOrMakeSeat(caller, project, free, session);
      const first = seats.find(({ _id }) => _id === ids[0]) ?? seat;
      const lenses = lensesOfProject(seat, first, seats);
      const unused = await unusedPriorBlock(caller, seat, session);
      const decision = decideStartWith(seat, lenses, unused, options, caller.now());
      return applyWork(caller, seat, session, async (writer) => {
        await writer.append(decision, `${keyPrefix}step ${decision.head.stepCount}`);
        return { timeline: writer.timeline, packageId: decision.detail.priorBlockOf };
      });
    }),
  );
  return { timeline, priorBlock: await priorBlockText(caller, packageId) };
}
