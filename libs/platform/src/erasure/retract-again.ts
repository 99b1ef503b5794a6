import { acrossFailover, retractionRows, type RetractionRow } from '@mien/store';
import type { Caller } from '../platform';
import { deleteUser } from './erase-timelines';
import { deleteMemory } from './forget';
import { userDigest } from './retractions';

/** The users of a workspace who have one of these digests. */
async function findUsers({ store, key }: Caller, digests: Set<string>): Promise<Set<string>> {
  const { workspaceId } = key;
  const users = new Set<string>();
  for (const { model } of [store.timelines, store.keys, store.packages]) {
    const rows = model.collection.find<{ userId?: string; userIds?: string[] }>(
      { workspaceId },
      { projection: { userId: 1, userIds: 1 } },
    );
    for await (const { userId, userIds = userId ? [userId] : [] } of rows)
      for (const one of userIds) if (digests.has(userDigest(workspaceId, one))) users.add(one);
  }
  return users;
}

/** After a restore, takes back once more what this installation took back since the backup. */
export async function retractAgain(owner: Caller, since: Date): Promise<void> {
  const find = (kind: RetractionRow['kind']): Promise<RetractionRow[]> =>
    retractionRows(owner.store.connection)
      .find({ kind, at: { $gte: since } })
      .toArray();
  const inside = (workspaceId: string): Caller => ({
    ...owner,
    key: { ...owner.key, workspaceId },
  });

  for (const { _id: hash } of await find('key'))
    await acrossFailover(() =>
      owner.store.keys.model.deleteMany({ $or: [{ hash }, { issuedBy: hash }] }),
    );

  const users = await find('user');
  const digests = new Set(users.map(({ _id }) => _id));
  for (const caller of [...new Set(users.map(({ workspaceId }) => workspaceId))].map(inside))
    for (const userId of await findUsers(caller, digests)) await deleteUser(caller, userId);

  for (const { _id, workspaceId } of await find('memory'))
    await deleteMemory(inside(workspaceId), _id);
}
