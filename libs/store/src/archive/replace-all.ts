import { Fault } from '@mien/faults';
import type { Connection, mongo } from 'mongoose';
import { databaseOf, prepareCollections } from '../collections';
import { newId } from '../ids';
import { DATABASE_FORMAT, formatRows } from '../migrations';
import type { ArchiveRecord } from './archive-file';
import { createRowWriter } from './row-writer';

const STAGING = 'restoring-';
const NAMESPACE_NOT_FOUND = 26;
/** An empty collection that stands in for the timelines while the others are exchanged. */
const NO_TIMELINES = 'none';
const TOUCH_MS = 30_000;
const ABANDONED_AFTER_MS = 10 * TOUCH_MS;

const prefixOf = (id: string): string => `${STAGING}${id}-`;

async function namesIn(database: mongo.Db, prefix: string): Promise<string[]> {
  const all = await database.listCollections({}, { nameOnly: true }).toArray();
  return all.map(({ name }) => name).filter((name) => name.startsWith(prefix));
}

async function dropAll(database: mongo.Db, names: string[]): Promise<void> {
  for (const name of names) await database.dropCollection(name);
}

/** Puts a restore that is wholly staged in place. After a crash, the next start does the rest. */
export async function finishReplacing(connection: Connection): Promise<void> {
  const database = databaseOf(connection);
  const { restore, version = 0 } = (await formatRows(database).findOne({ _id: 'format' })) ?? {};
  if (!restore?.staged || version > DATABASE_FORMAT) return;
  const prefix = prefixOf(restore.id);
  const move = (from: string, to = from): Promise<unknown> =>
    database
      .renameCollection(prefix + from, to, { dropTarget: true })
      .catch((error: mongo.MongoError) => {
        if (error.code !== NAMESPACE_NOT_FOUND) throw error;
      });

  // Without timelines nobody can write a step, which might join an old head to a new history.
  await move(NO_TIMELINES, 'timelines');
  const names = (await namesIn(database, prefix)).map((name) => name.slice(prefix.length));
  for (const name of names) if (name !== 'timelines') await move(name);
  await move('timelines');
  await formatRows(database).updateOne({ 'restore.id': restore.id }, { $unset: { restore: true } });
}

/** Deletes what a restore had staged when its server died. No erasure reaches the rows in there. */
export async function dropAbandonedRestore(connection: Connection): Promise<void> {
  const database = databaseOf(connection);
  const format = formatRows(database);
  const staged = await namesIn(database, STAGING);
  if (staged.length === 0) return;
  await format.updateOne(
    { 'restore.staged': false, 'restore.touchedAt': { $lt: Date.now() - ABANDONED_AFTER_MS } },
    { $unset: { restore: true } },
  );
  const { restore } = (await format.findOne({ _id: 'format' })) ?? {};
  await dropAll(
    database,
    staged.filter((name) => !(restore && name.startsWith(prefixOf(restore.id)))),
  );
}

/**
 * Replaces every row of the database. The new ones are staged beside the old, so nothing changes
 * unless all of them were read and `mayReplace` still passes.
 */
export async function replaceAll(
  connection: Connection,
  records: AsyncIterable<ArchiveRecord>,
  mayReplace: () => Promise<void>,
): Promise<void> {
  const database = databaseOf(connection);
  const format = formatRows(database);
  const id = newId();
  const prefix = prefixOf(id);
  const whileStaging = { 'restore.id': id, 'restore.staged': false };
  async function claim(filter: object, staged: boolean): Promise<void> {
    const restore = { id, staged, touchedAt: Date.now() };
    const { matchedCount } = await format.updateOne(filter, { $set: { restore } });
    if (matchedCount === 0) throw new Fault('CONFLICT', 'Another restore is under way.');
  }

  await finishReplacing(connection);
  await claim({ 'restore.staged': { $ne: true } }, false);
  // A claim that is lost shows at the end.
  const touching = setInterval(() => void claim(whileStaging, false).catch(() => false), TOUCH_MS);
  try {
    await dropAbandonedRestore(connection);
    await prepareCollections(connection, prefix);
    await database.createCollection(prefix + NO_TIMELINES);
    const writer = createRowWriter(database);
    for await (const [collection, row] of records) await writer.add(prefix + collection, row);
    await writer.flush();
    await mayReplace();
    await claim({ 'restore.id': id }, true);
  } catch (error) {
    await format.updateOne(whileStaging, { $unset: { restore: true } });
    await dropAbandonedRestore(connection);
    throw error;
  } finally {
    clearInterval(touching);
  }
  await finishReplacing(connection);
}
