import { parseInput } from '@mien/faults';
import { distil, lineSchema, recordMoment, startRecord, type SessionRecord } from '@mien/lens';
import type { StepRow, TimelineRow } from '@mien/store';
import { decideSessionEnd, lensInEffect, type SessionEnding } from '@mien/timeline';
import { savePackage } from '../packages/packages';
import type { Caller, Platform } from '../platform';
import { profileOf } from '../profiles/profiles';
import { recordUse } from '../showcase/record-use';
import type { TimelineStep } from '../timelines/watch-timeline';
import { writeTimeline, type TimelineWriter } from '../timelines/write-timeline';
import { momentsSince } from './session-moments';

export const failureSchema = lineSchema(500).optional();

/** A session that ends before it got going says nothing against its lens. */
const MIN_BAD_SESSION_EVENTS = 20;

export interface Closing {
  ending: SessionEnding;
  failure?: string;
  /** For a session whose steps are not stored yet. */
  record?: SessionRecord;
  idempotencyKey?: string;
}

/** Reads the open session's moments back from its steps. */
async function readRecord(platform: Platform, timeline: TimelineRow): Promise<SessionRecord> {
  const profile = await profileOf(platform, timeline);
  const record = startRecord();
  const from = timeline.state.session?.startStep ?? Infinity;
  for await (const moments of momentsSince(platform, timeline, from)) {
    for (const moment of moments) recordMoment(profile, record, moment);
  }
  return record;
}

/** Ends the open session: applies the gates and, if it passes, keeps its package, unpublished. */
export async function closeSession(
  platform: Platform,
  writer: TimelineWriter,
  { ending, failure, record, idempotencyKey }: Closing,
): Promise<StepRow> {
  const { timeline, session } = writer;
  const { state } = timeline;
  // A lens has a part in a session only if it was on for at least half of it.
  const { tint, bookkeeping } = state.receptor;
  const lens =
    ending !== 'imported' && tint.sinceMs <= bookkeeping.workedMs / 2 ? lensInEffect(state) : null;
  const { experiencePackage, rejection } = distil(
    await profileOf(platform, timeline),
    record ?? (await readRecord(platform, timeline)),
    {
      model: state.model ?? undefined,
      workContext: state.session?.workContext,
      failure,
      parent: lens ? { ...lens, ...lens.settings } : undefined,
    },
  );

  const saved =
    experiencePackage &&
    (await savePackage(platform, timeline.workspaceId, experiencePackage, session, [
      timeline.userId,
    ]));
  if (lens && (saved || bookkeeping.events >= MIN_BAD_SESSION_EVENTS))
    await recordUse(platform, writer, lens.id, saved ? 'good_session' : 'bad_session');

  // A session is as old as its last event, however late it is closed or imported.
  const lastStepAt = timeline.updatedAt.getTime();
  const endedAt = Math.min(state.receptor.bookkeeping.lastAt ?? lastStepAt, lastStepAt);
  const distilled = saved && { id: saved._id, lens: saved.content.lens };
  return writer.append(
    decideSessionEnd(timeline, { ending, endedAt, distilled, rejection }),
    idempotencyKey,
  );
}

/** Null when no session is open. */
export function endSession(
  caller: Caller,
  timelineId: string,
  givenFailure?: string,
): Promise<TimelineStep | null> {
  const failure = parseInput(failureSchema, givenFailure, 'failure');
  return writeTimeline(caller, timelineId, async (writer) => {
    if (!writer.timeline.state.session) return null;
    const step = await closeSession(caller, writer, { ending: 'ended', failure });
    return { timeline: writer.timeline, step };
  });
}
