import type { TimelineRow } from '@mien/store';
import { LRUCache } from 'lru-cache';
import type { Platform } from '../platform';
import { exchangeOf, readExchanges, type Exchange, type TurnStep } from './transcript';

const KEPT_CHARACTERS = 16_000_000;
/** For its notes, and what holds its texts. */
const CHARACTERS_PER_EXCHANGE = 200;
/** One that nobody continues goes after this time, and with it any text that was erased. */
const KEPT_MS = 5 * 60_000;

/** The latest `limit` turns of a timeline's context. */
export interface RecentExchanges {
  limit: number;
  exchanges: Exchange[];
}

/** By timeline. An entry holds only for a row of the same version, so none can be stale. */
const kept = new LRUCache<string, RecentExchanges & { version: string }>({
  maxSize: KEPT_CHARACTERS,
  sizeCalculation: ({ exchanges }) =>
    exchanges.reduce(
      (sum, { text, reply }) => sum + CHARACTERS_PER_EXCHANGE + text.length + (reply?.length ?? 0),
      0,
    ),
  ttl: KEPT_MS,
  ttlAutopurge: true,
});

function versionOf({ createdAt, arrival, stepCount, erasures }: TimelineRow): string {
  return `${createdAt.getTime()} ${arrival} ${stepCount} ${erasures}`;
}

export function readContext(
  platform: Platform,
  timeline: TimelineRow,
  limit: number,
): Promise<Exchange[]> {
  return readExchanges(
    platform,
    timeline,
    timeline.state.bookkeeping.conversation.contextFrom,
    limit,
  );
}

/** The same for a timeline as it is stored, with no read if this process took its last turn. */
export async function recentExchanges(
  platform: Platform,
  timeline: TimelineRow,
  limit: number,
): Promise<Exchange[]> {
  const entry = kept.get(timeline._id);
  return entry?.version === versionOf(timeline) && entry.limit >= limit
    ? entry.exchanges.slice(-limit)
    : readContext(platform, timeline, limit);
}

/** For a timeline to which nothing but this turn was added since its exchanges were read. */
export function keepExchanges(
  timeline: TimelineRow,
  { limit, exchanges }: RecentExchanges,
  turn: TurnStep,
): void {
  const latest = [...exchanges, exchangeOf(turn)].slice(-limit);
  kept.set(timeline._id, { version: versionOf(timeline), limit, exchanges: latest });
}
