import type { Store, TimelineRow } from '@mien/store';
import { LRUCache } from 'lru-cache';
import { inTurn } from '../in-turn';
import { bytesOfView, catchUp, emptyView, type MemoryView, type Written } from './memory-view';

/** A view that nobody uses goes after this time, and with it any text erased through another node. */
const IDLE_MS = 30 * 60_000;

/**
 * Views that were pushed out lie about until the collector comes, and it lets the heap grow to
 * several times what is live. The bound is on what the process really takes.
 */
const RESIDENT_PER_LIVE_BYTE = 3;

/** The views of the timelines used last, within a bound on their memory. */
export interface MemoryCache {
  /** Runs `work` on a timeline's view, brought up to date. No other work changes it meanwhile. */
  use<Result>(
    timeline: TimelineRow,
    work: (view: MemoryView) => Result | Promise<Result>,
    written?: Written,
  ): Promise<Result>;
  has(timeline: TimelineRow): boolean;
  drop(timeline: TimelineRow): void;
  /** An estimate of the memory held. */
  bytes(): number;
  close(): Promise<void>;
}

/** An imported project's timeline gets the same id again after it is erased. */
function keyOf({ _id, createdAt, arrival }: TimelineRow): string {
  return `${_id}:${createdAt.getTime()}:${arrival}`;
}

let caches = 0;

export function createMemoryCache(store: Store, maxBytes: number): MemoryCache {
  const queue = `memories ${(caches += 1)}`;
  /** These come back when their work is done, even if they were pushed out meanwhile. */
  const inUse = new Set<MemoryView>();
  const views = new LRUCache<string, { view: MemoryView }>({
    maxSize: maxBytes,
    // A view larger than the bound stays, alone. Loading it for each call would cost as much memory.
    sizeCalculation: ({ view }) => Math.min(maxBytes, RESIDENT_PER_LIVE_BYTE * bytesOfView(view)),
    ttl: IDLE_MS,
    ttlAutopurge: true,
    noDisposeOnSet: true,
    dispose: ({ view }) => void (inUse.has(view) || view.index?.close()),
  });

  return {
    use: (timeline, work, written) =>
      inTurn(`${queue}:${keyOf(timeline)}`, async () => {
        const key = keyOf(timeline);
        const view = views.get(key)?.view ?? emptyView();
        inUse.add(view);
        try {
          await catchUp(store, view, timeline, written);
          return await work(view);
        } finally {
          inUse.delete(view);
          views.set(key, { view });
        }
      }),
    has: (timeline) => views.has(keyOf(timeline)),
    drop: (timeline) => void views.delete(keyOf(timeline)),
    bytes: () => views.calculatedSize,
    close: async () => views.clear(),
  };
}
