import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from './store';

const RETRY_MS = 1000;

/** Says that a timeline may have new steps, written by any node. Listeners read them themselves. */
export interface StepFeed {
  /** Returns the function that stops listening. */
  listen(timelineId: string, wake: () => void): () => void;
  close(): Promise<void>;
}

export function openStepFeed({ steps }: Store, onError: (error: unknown) => void): StepFeed {
  const listeners = new EventEmitter().setMaxListeners(0);
  const closing = new AbortController();

  async function follow(): Promise<void> {
    const stream = steps.model.collection.watch<{ timelineId: string }>([
      { $match: { operationType: { $in: ['insert', 'invalidate'] } } },
      { $project: { operationType: 1, 'fullDocument.timelineId': 1 } },
    ]);
    const close = (): void => void stream.close().catch(onError);
    closing.signal.addEventListener('abort', close);
    // Steps written while no stream was open were announced to nobody.
    stream.once('resumeTokenChanged', () =>
      listeners.eventNames().forEach((id) => listeners.emit(id)),
    );
    try {
      for await (const change of stream) {
        // The collection was replaced, as by a restore.
        if (change.operationType === 'invalidate') break;
        if (change.operationType === 'insert') listeners.emit(change.fullDocument.timelineId);
      }
    } finally {
      closing.signal.removeEventListener('abort', close);
    }
  }

  async function keepFollowing(): Promise<void> {
    while (!closing.signal.aborted) {
      await follow().catch((error: unknown) => closing.signal.aborted || onError(error));
      await sleep(RETRY_MS, undefined, { signal: closing.signal }).catch(() => undefined);
    }
  }

  // A server that nobody watches does not follow the stream.
  let following: Promise<void> | undefined;
  return {
    listen(timelineId, wake) {
      listeners.on(timelineId, wake);
      following ??= keepFollowing();
      return () => listeners.off(timelineId, wake);
    },
    async close() {
      closing.abort();
      await following;
    },
  };
}
