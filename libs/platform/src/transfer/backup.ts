import { Fault } from '@mien/faults';
import {
  fromSnapshot,
  modelsOf,
  newId,
  readArchive,
  replaceAll,
  writeArchive,
  SHOWCASE_ID,
  type AnyRow,
  type ArchiveRecord,
  type ArchiveSource,
} from '@mien/store';
import type { Readable } from 'node:stream';
import { findOwnerKey, FIRST_WORKSPACE_ID, OWNER_KEY_ID } from '../access/owner-key';
import { permit } from '../access/permit';
import { retractAgain } from '../erasure/retract-again';
import type { Caller, Platform } from '../platform';
import { saveShippedProfiles } from '../profiles/profiles';
import { checkRow } from './check-row';
import { withSpooled, type Upload } from './spool';

const BACKUP = { format: 'mien-backup' } as const;

/** Every row of the installation, as of one moment. It holds the hashes of keys, and no secret. */
export function backUp(caller: Caller): Readable {
  permit(caller, 'owner');
  const { connection } = caller.store;
  const records = fromSnapshot(connection, async function* (read) {
    for (const collection of modelsOf(connection).keys()) {
      for await (const row of read(collection, {})) yield [collection, row];
    }
  });
  return writeArchive(BACKUP.format, new Date(caller.now()), records);
}

/** Refuses an installation to which anything was added after its first start. */
async function checkUnused({ store, key }: Caller): Promise<void> {
  const since = { $gt: (await store.workspaces.get(key.workspaceId))?.seededAt ?? new Date(0) };
  const added = { createdAt: since };
  const uses = await Promise.all([
    store.timelines.model.exists({ updatedAt: since }),
    store.timelines.model.exists(added),
    store.characters.model.exists(added),
    store.stories.model.exists(added),
    store.workspaces.model.exists(added),
    store.packages.model.exists({ example: false }),
    store.profiles.model.exists({ workspaceId: key.workspaceId }),
  ]);
  if (uses.some(Boolean))
    throw new Fault(
      'CONFLICT',
      'This installation has data, which a restore would delete. Restore into a new one, or say so with --replace.',
    );
}

/** Reads a whole backup, and refuses one that no server could run on. It writes nothing. */
export async function checkBackup(
  { store }: Pick<Platform, 'store'>,
  source: ArchiveSource,
): Promise<{ rows: number; madeAt: Date }> {
  const models = modelsOf(store.connection);
  const lacking = new Set([`workspaces ${FIRST_WORKSPACE_ID}`, `showcase ${SHOWCASE_ID}`]);
  const found = { rows: 0, madeAt: new Date(0) };
  const onTime = (at: Date): void => void (found.madeAt = at);
  for await (const [collection, row, line] of readArchive(source, { ...BACKUP, onTime })) {
    await checkRow(models.get(collection), row, `Line ${line}`);
    lacking.delete(`${collection} ${row._id}`);
    found.rows += 1;
  }
  if (lacking.size === 0) return found;
  throw new Fault('BAD_USER_INPUT', "The file lacks the owner's workspace or the showcase.");
}

/**
 * Makes the installation what it was at a backup. The owner key, and what it issued, stay as they
 * are, and what was revoked or erased here since stays gone.
 */
export async function restore(
  caller: Caller,
  upload: Upload,
  { replace }: { replace: boolean },
): Promise<{ rows: number }> {
  permit(caller, 'owner');
  const { store } = caller;
  const mayReplace = async (): Promise<void> => (replace ? undefined : checkUnused(caller));
  await mayReplace();
  // What servers hold in memory is of no use afterwards, though ids and counts may be the same.
  const epoch = newId();
  const marks: Record<string, object> = {
    showcase: { epoch, tickedAt: caller.now() },
    timelines: { arrival: epoch },
  };

  async function* records(source: ArchiveSource): AsyncGenerator<ArchiveRecord> {
    const owner = await findOwnerKey(caller);
    const kept = await store.keys.model
      .find({ $or: [{ _id: OWNER_KEY_ID }, { issuedBy: owner?.hash }] })
      .lean<AnyRow[]>();
    const keptIds = new Set(kept.map(({ _id }) => _id));
    for await (const [collection, row] of readArchive(source, BACKUP)) {
      if (collection !== 'keys' || !keptIds.has(row._id))
        yield [collection, { ...row, ...marks[collection] }];
    }
    for (const key of kept) yield ['keys', key];
  }
  return withSpooled(upload, Infinity, async (source) => {
    const { rows, madeAt } = await checkBackup(caller, source);
    await replaceAll(store.connection, records(source), mayReplace);
    await retractAgain(caller, madeAt);
    await saveShippedProfiles(caller);
    return { rows };
  });
}

/** Whatever is added from now on is the user's. */
export async function markSeeded({ store, key, now }: Caller): Promise<void> {
  const unmarked = { _id: key.workspaceId, seededAt: null };
  await store.workspaces.model.updateOne(unmarked, { seededAt: new Date(now()) });
}
