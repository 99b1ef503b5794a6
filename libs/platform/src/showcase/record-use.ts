import { adopterOf, countUse, DAY_MS, type Use } from '@mien/lens';
import type { PackageRow } from '@mien/store';
import type { Platform } from '../platform';
import { stableId } from '../stable-id';
import type { TimelineWriter } from '../timelines/write-timeline';
import { currentShowcaseTime, nextUse, standingFields } from './showcase-row';

/**
 * Counts a timeline's use of a published package, once per adopter and day.
 * A quick revert counts on the day of its adoption, `at`, and only against one that was counted.
 */
export async function recordUse(
  platform: Platform,
  { timeline, session }: TimelineWriter,
  packageId: string,
  use: Use,
  at = platform.now(),
): Promise<void> {
  const { packages, uses } = platform.store;
  const row = await packages.model
    .findOne({ _id: packageId, status: 'published' }, { workspaceId: 1, example: 1, standing: 1 })
    .session(session)
    .lean<Pick<PackageRow, 'workspaceId' | 'example' | 'standing'>>();
  if (!row?.standing) return;

  const { adopterId, byAuthor } = adopterOf(row.workspaceId, timeline);
  const idOf = (kind: Use): string => stableId(packageId, adopterId, kind, Math.floor(at / DAY_MS));
  if (
    use === 'quick_revert' &&
    !(await uses.model.exists({ _id: idOf('adoption') }).session(session))
  )
    return;

  const { upsertedCount } = await uses.model.updateOne(
    { _id: idOf(use) },
    { $setOnInsert: { packageId, adopterId, use, at: new Date(platform.now()) } },
    { upsert: true, session },
  );
  if (upsertedCount === 0) return;
  const standing = countUse(row.standing, use, byAuthor, await currentShowcaseTime(platform));
  const lastUse = await nextUse(platform.store, session);
  await packages.model.updateOne(
    { _id: packageId },
    { $set: { ...standingFields(row, standing), lastUse } },
    { session },
  );
}
