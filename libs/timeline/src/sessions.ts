import {
  DAY_MS,
  settingsOf,
  wakeReceptor,
  type Lens,
  type Rejection,
  type WorkContext,
} from '@mien/lens';
import { betweenSessions } from './matching';
import { lensInEffect, type HeldLens, type TimelineState } from './state';
import { decide, type Decision, type Head, type SessionEnding } from './step';

/** A session starts from the timeline's own lens only while that is younger than this. */
const OWN_LENS_MAX_AGE_MS = 7 * DAY_MS;

export interface SessionOptions {
  model?: string;
  workContext?: WorkContext;
}

export function holdLens(id: string, lens: Lens, priorBlockDue: boolean): HeldLens {
  const { cumulativeSessions } = lens.origin;
  return { id, settings: settingsOf(lens), cumulativeSessions, priorBlockDue };
}

function opening(
  { state, stepCount }: Head,
  { model, workContext = { techStack: [], domain: [] } }: SessionOptions,
  startedAt: number,
  ownLens: HeldLens | null,
): Partial<TimelineState> {
  return {
    model: model ?? state.model,
    sessionsStarted: state.sessionsStarted + 1,
    session: { startStep: stepCount + 1, startedAt, workContext, ownLens },
  };
}

/** Wakes the receptor with the worn lens, else the timeline's own if it is fresh, else cold. */
export function decideSessionStart(
  head: Head,
  options: SessionOptions,
  now: number,
): Decision<'session_start'> {
  const { worn, own } = head.state;
  const ownLens = own && now - own.at < OWN_LENS_MAX_AGE_MS ? own : null;
  const lens = worn ?? ownLens;
  const delivered = { priorBlockDue: false };
  const source = worn ? 'the worn lens' : ownLens ? 'its own latest lens' : 'no lens';

  return decide(
    head,
    {
      kind: 'session_start',
      lensId: lens?.id ?? null,
      priorBlockOf: lens?.priorBlockDue ? lens.id : null,
    },
    {
      ...opening(head, options, now, ownLens),
      ...(worn ? { worn: { ...worn, ...delivered } } : own && { own: { ...own, ...delivered } }),
      receptor: wakeReceptor(lens?.settings),
    },
    `A session started with ${source}.`,
  );
}

/** A recorded session was lived without a lens, so it is read without one. */
export function decideImportStart(
  head: Head,
  options: SessionOptions,
  startedAt: number,
): Decision<'session_start'> {
  return decide(
    head,
    { kind: 'session_start', lensId: null, priorBlockOf: null },
    { ...opening(head, options, startedAt, null), receptor: wakeReceptor() },
    'A recorded session was imported.',
  );
}

export interface SessionOutcome {
  ending: SessionEnding;
  endedAt: number;
  distilled: { id: string; lens: Lens } | null;
  rejection: Rejection | null;
}

export function decideSessionEnd(
  head: Head,
  { ending, endedAt, distilled, rejection }: SessionOutcome,
): Decision<'session_end'> {
  const { session, own, receptor, matching } = head.state;
  if (!session) throw new Error('No session is open.');
  const isLatest = distilled && endedAt >= (own?.at ?? 0);

  return decide(
    head,
    {
      kind: 'session_end',
      session: {
        startStep: session.startStep,
        startedAt: Math.min(session.startedAt, endedAt),
        endedAt,
        ending,
        events: receptor.bookkeeping.events,
        lensId: ending === 'imported' ? null : (lensInEffect(head.state)?.id ?? null),
        packageId: distilled?.id ?? null,
        rejection,
      },
    },
    {
      session: null,
      matching: betweenSessions(matching),
      own: isLatest ? { ...holdLens(distilled.id, distilled.lens, true), at: endedAt } : own,
    },
    rejection?.message ?? 'The session passed the gates and gave a lens.',
  );
}
