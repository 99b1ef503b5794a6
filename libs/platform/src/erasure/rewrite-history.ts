import type { StepRow, Store, TimelineRow, Transaction } from '@mien/store';
import { isSame } from '@mien/timeline';

export type Rewrite = <Value>(value: Value) => Value;

/** Puts the details, changes and snapshots from a step on, and the heads, through `rewrite`. */
export async function rewriteHistory(
  { steps, timelines }: Store,
  { workspaceId, timelineIds, step }: { workspaceId: string; timelineIds: string[]; step: number },
  rewrite: Rewrite,
  session: Transaction,
): Promise<void> {
  const among = { $in: timelineIds };
  const later = steps.model.collection.find<
    Pick<StepRow, '_id' | 'detail' | 'changes' | 'snapshot'>
  >(
    { workspaceId, timelineId: among, number: { $gte: step } },
    { session, projection: { detail: 1, changes: 1, snapshot: 1 } },
  );
  for await (const { _id, ...parts } of later) {
    const $set = rewrite(parts);
    if (!isSame($set, parts))
      await steps.model.collection.updateOne({ workspaceId, _id } as object, { $set }, { session });
  }
  const heads = await timelines.model
    .find({ workspaceId, _id: among }, { state: 1 })
    .session(session)
    .lean<TimelineRow[]>();
  for (const { _id, state } of heads) {
    const $set = { state: rewrite(state) };
    await timelines.model.collection.updateOne(
      { workspaceId, _id } as object,
      { $set },
      { session },
    );
  }
}
