import { retractionRows, type RetractionRow } from '@mien/store';
import type { Platform } from '../platform';
import { stableId } from '../stable-id';

export function userDigest(workspaceId: string, userId: string): string {
  return stableId('erased user', workspaceId, userId);
}

/** Records what was taken back, so that no restore of an earlier backup returns it. */
export async function noteRetraction(
  { store, now }: Platform,
  { _id, ...fields }: Omit<RetractionRow, 'at'>,
): Promise<void> {
  const $set = { ...fields, at: new Date(now()) };
  await retractionRows(store.connection).updateOne({ _id }, { $set }, { upsert: true });
}
