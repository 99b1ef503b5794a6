import { Fault } from '@mien/faults';
import type { mongo } from 'mongoose';

export type AnyRow = mongo.Document & { _id: string };

/** For each collection that changes, how a row of the format before becomes one of this format. */
export type Migration = Record<string, (row: AnyRow) => AnyRow>;

/**
 * The first takes format 1 to format 2, and so on. They upgrade databases, backups and exports
 * alike. Never change or remove one that has been released.
 */
export const MIGRATIONS: readonly Migration[] = [];

/** The version of what is stored. */
export const DATABASE_FORMAT = MIGRATIONS.length + 1;

const ROWS_AT_ONCE = 100;

export interface FormatRow {
  _id: 'format';
  version: number;
  /** How far the migration to the next version has come. */
  migrated?: { collections: number; through: string } | null;
  /** Every batch raises this first, which locks the row until the batch is committed. */
  batches?: number;
  restore?: { id: string; staged: boolean; touchedAt: number };
}

export function formatRows(database: mongo.Db): mongo.Collection<FormatRow> {
  return database.collection<FormatRow>('format');
}

export function refuseLaterFormat(what: string, version: number, known = DATABASE_FORMAT): void {
  if (version <= known) return;
  throw new Fault(
    'CONFLICT',
    `${what} has format ${version}, and this version of Mien reads format ${known}. Upgrade Mien.`,
  );
}

export function upgradeRow(
  collection: string,
  row: AnyRow,
  version: number,
  migrations = MIGRATIONS,
): AnyRow {
  return migrations
    .slice(version - 1)
    .reduce((older, migration) => migration[collection]?.(older) ?? older, row);
}

/** Resolves to false once nothing is left to do. */
async function migrateBatch(
  database: mongo.Db,
  migrations: readonly Migration[],
  session: mongo.ClientSession,
): Promise<boolean> {
  const format = formatRows(database);
  const locked = await format.findOneAndUpdate(
    { _id: 'format' },
    { $inc: { batches: 1 } },
    { session },
  );
  const migration = locked && migrations[locked.version - 1];
  if (!migration) return false;
  const note = (fields: Partial<FormatRow>): Promise<unknown> =>
    format.updateOne({ _id: 'format' }, { $set: fields }, { session });

  const { collections, through } = locked.migrated ?? { collections: 0, through: '' };
  const [name, upgrade] = Object.entries(migration)[collections] ?? [];
  if (!name || !upgrade) {
    await note({ version: locked.version + 1, migrated: null });
    return true;
  }
  const collection = database.collection<AnyRow>(name);
  const rows = await collection
    .find({ _id: { $gt: through } }, { session, sort: { _id: 1 }, limit: ROWS_AT_ONCE })
    .toArray();
  for (const row of rows) await collection.replaceOne({ _id: row._id }, upgrade(row), { session });
  const last = rows.at(-1);
  await note({
    migrated: last
      ? { collections, through: last._id }
      : { collections: collections + 1, through: '' },
  });
  return true;
}

/**
 * Records the format of a new database, and brings an older one up to date. Each batch of rows is
 * committed with its place, so every row is upgraded once, whatever crashes or starts beside it.
 * A database of a later format is refused untouched.
 */
export async function migrate(database: mongo.Db, migrations = MIGRATIONS): Promise<void> {
  const version = migrations.length + 1;
  const recorded = await formatRows(database).findOneAndUpdate(
    { _id: 'format' },
    { $setOnInsert: { version } },
    { upsert: true },
  );
  refuseLaterFormat('The database', recorded?.version ?? version, version);
  let isBehind = recorded !== null && recorded.version < version;
  while (isBehind) {
    isBehind = await database.client.withSession((session) =>
      session.withTransaction(() => migrateBatch(database, migrations, session)),
    );
  }
}
