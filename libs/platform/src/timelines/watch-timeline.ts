import type { StepRow, TimelineRow } from '@mien/store';
import { Repeater } from '@repeaterjs/repeater';
import { checkKeyStillLive } from '../access/authenticate';
import { MAX_PAGE_SIZE } from '../page';
import type { Caller } from '../platform';
import { checkStepNumber, stepsFilter } from './history';
import { requireTimeline } from './timelines';

export interface TimelineStep {
  timeline: TimelineRow;
  step: StepRow;
}

/**
 * Calls `send` with the timeline now and after each change, until the watcher leaves. Changes
 * that come while it is busy are folded into one call, so a slow watcher builds up no queue.
 */
function watch<Item>(
  caller: Caller,
  id: string,
  send: (timeline: TimelineRow) => AsyncIterable<Item> | Iterable<Item>,
): AsyncIterableIterator<Item> {
  return new Repeater<Item>(async (push, stop) => {
    let stopped = false;
    let wake = (): void => undefined;
    const unlisten = caller.stepFeed.listen(id, () => wake());
    void stop.then(() => {
      stopped = true;
      unlisten();
      wake();
    });
    try {
      while (!stopped) {
        const woken = new Promise<void>((resolve) => (wake = resolve));
        const [timeline] = await Promise.all([
          requireTimeline(caller, id),
          checkKeyStillLive(caller),
        ]);
        for await (const item of send(timeline)) {
          await push(item);
          if (stopped) return;
        }
        await woken;
      }
    } catch (error) {
      // Nobody awaits the failure of a watcher that has left, so it would end the process.
      if (!stopped) throw error;
    }
  });
}

/** The timeline as it is, and again whenever it has changed. */
export async function watchTimeline(
  caller: Caller,
  id: string,
): Promise<AsyncIterableIterator<TimelineRow>> {
  await requireTimeline(caller, id);
  let seen = -1;
  return watch(caller, id, function* (timeline) {
    if (timeline.stepCount > seen) yield timeline;
    seen = timeline.stepCount;
  });
}

/** Every step after `afterStep` (by default, the latest), in order and exactly once. */
export async function watchSteps(
  caller: Caller,
  id: string,
  afterStep?: number,
): Promise<AsyncIterableIterator<TimelineStep>> {
  const start = await requireTimeline(caller, id);
  let seen = afterStep ?? start.stepCount;
  checkStepNumber(start, seen, 'afterStep');
  return watch(caller, id, async function* (timeline) {
    while (seen < timeline.stepCount) {
      const filter = stepsFilter(timeline, seen + 1);
      const steps = await caller.store.steps.find({
        filter,
        sort: { number: 1 },
        limit: MAX_PAGE_SIZE,
      });
      yield* steps.map((step) => ({ timeline, step }));
      seen = Math.min(seen + MAX_PAGE_SIZE, timeline.stepCount);
    }
  });
}
