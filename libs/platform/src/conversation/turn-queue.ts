import { Fault } from '@mien/faults';
import type { TimelineRow } from '@mien/store';
import { permitTimelineWrite } from '../access/permit';
import { inTurn } from '../in-turn';
import type { Caller } from '../platform';
import { requireTimeline } from '../timelines/timelines';
import { type TimelineWriter } from '../timelines/write-timeline';

export function checkStillWanted({ signal }: Caller): void {
  if (signal?.aborted)
    throw new Fault('UNAVAILABLE', 'The turn was aborted, and nothing was committed.');
}

/** A reply that was being made while something was forgotten might say it again. */
export function checkNothingErased(
  before: TimelineRow,
  { start }: TimelineWriter,
  reply: string | null,
): void {
  if (reply === null || start.erasures === before.erasures) return;
  throw new Fault(
    'CONFLICT',
    'A memory was forgotten while the reply was made. Nothing was committed: try again.',
  );
}

/**
 * Runs the turns that this process takes on a timeline one after another, so that each reply knows
 * the one before. Other writes, such as a slider's, do not wait for a model.
 */
export function afterEarlierTurns<Result>(
  caller: Caller,
  timelineId: string,
  work: (timeline: TimelineRow) => Promise<Result>,
): Promise<Result> {
  permitTimelineWrite(caller);
  return inTurn(`turn:${caller.key.workspaceId}:${timelineId}`, async () => {
    try {
      checkStillWanted(caller);
      return await work(await requireTimeline(caller, timelineId));
    } catch (error) {
      // Whatever an abort broke off with, it is no bug.
      checkStillWanted(caller);
      throw error;
    }
  });
}
