import type { PackageContent } from '@mien/lens';
import { packDetail, unpackMoments, type AnyRow } from '@mien/store';
import { withMemoryIds } from '../packages/without-traces';

/** A row with the memories that it names out of sight of `withIds`, in events or a Prior Block, put through `change`. */
export function withLinks(collection: string, row: AnyRow, change: (id: string) => string): AnyRow {
  if (collection === 'packages') {
    const { lens, priorBlock } = row.content as PackageContent;
    return { ...row, content: { lens, priorBlock: withMemoryIds(priorBlock, change) } };
  }
  if (collection !== 'steps' || !row.moments) return row;
  const moments = unpackMoments({ moments: row.moments });
  let isChanged = false;
  for (const { event } of moments) {
    const memoryId = event.memoryId && change(event.memoryId);
    if (memoryId === event.memoryId) continue;
    event.memoryId = memoryId;
    isChanged = true;
  }
  return isChanged ? { ...row, ...packDetail({ ...row.detail, moments }) } : row;
}
