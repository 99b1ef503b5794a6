const lastWorks = new Map<string, Promise<unknown>>();

/** Runs `work` once all that this process has queued under the same name has ended. */
export function inTurn<Result>(queue: string, work: () => Promise<Result>): Promise<Result> {
  const next = (lastWorks.get(queue) ?? Promise.resolve()).then(work, work);
  lastWorks.set(queue, next);
  return next.finally(() => {
    if (lastWorks.get(queue) === next) lastWorks.delete(queue);
  });
}
