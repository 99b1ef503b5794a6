import DataLoader from 'dataloader';
import type { ClientSession, Model, mongo } from 'mongoose';
import { decodeOnce, type Decode } from './decoding';

export type Filter = Record<string, unknown>;

export interface RowQuery {
  filter: Filter;
  sort?: Record<string, 1 | -1>;
  limit: number;
  /** Fields to leave out. */
  without?: string[];
  /** Or, a projection of what to keep. */
  project?: Record<string, unknown>;
}

/**
 * A collection. Reads through `get`, `find` and `count` that are asked for together go to the
 * database as one command. Each reaches the database, so none is stale. Several requests may share
 * a command and its rows, so a filter must hold only values whose size has been checked, and a row
 * must not be changed in place.
 */
export interface Table<Row> {
  /** For writes, and for reads inside a transaction. */
  model: Model<Row>;
  /** With the workspace, the read reaches one shard and finds nothing of another workspace. */
  get(id: string, workspaceId?: string): Promise<Row | null>;
  find(query: RowQuery): Promise<Row[]>;
  count(filter: Filter): Promise<number>;
  /** Stores rows as they are. */
  insert(rows: Row[], session: ClientSession): Promise<unknown>;
}

/**
 * For the reads that caches are checked against. A failover can take back what only the primary
 * has, and its step numbers and revisions are then used again. Other reads must not have this: they
 * may follow a transaction's read, which sees further.
 */
export const SETTLED = { readConcern: { level: 'majority' } } as const;

export interface TableOptions extends Partial<typeof SETTLED> {
  /** These fields are left out of every read that has no projection. */
  bulky?: string[];
  /** Whether the same rows are read again and again. */
  isHot?: boolean;
}

type Reading = Omit<TableOptions, 'isHot'> & { decode?: Decode };

interface RowKey {
  value: string;
  workspaceId: string | undefined;
}

/** MongoDB allows 1,000 stages in a pipeline. */
const MAX_UNIONS = 200;
const MOST_QUICK_ROWS = 500;

export const MAX_ID_LENGTH = 64;

const WHOLE = { batchSize: 100_000 };

/** A batch waits for the other requests that have arrived with its first. */
const BATCHING = { cache: false, batchScheduleFn: setImmediate };

function leaveOut(fields: string[]): Record<string, 0> {
  return Object.fromEntries(fields.map((field) => [field, 0]));
}

function unset(fields: string[]): object[] {
  return fields.length > 0 ? [{ $unset: fields }] : [];
}

/** Runs several pipelines as one aggregation, and hands each its own rows. */
async function runTogether(
  collection: mongo.Collection,
  pipelines: readonly object[][],
  { decode, readConcern }: Reading,
): Promise<object[][]> {
  const options = { ...WHOLE, readConcern };
  if (pipelines.length === 1 && !decode)
    return [await collection.aggregate(pipelines.flat(), options).toArray()];

  // A row comes undecoded only in a list. The driver's option `raw` would leave the parts of an
  // error undecoded too, and it would then fail to follow a failover.
  const [first = [], ...rest] = pipelines.map((stages, query) => [
    ...stages,
    { $replaceWith: { query, only: ['$$ROOT'] } },
  ]);
  const coll = collection.collectionName;
  const found = await collection
    .aggregate<{ query: number; only: [object] }>(
      [...first, ...rest.map((pipeline) => ({ $unionWith: { coll, pipeline } }))],
      { ...options, ...(decode && { fieldsAsRaw: { only: true } }) },
    )
    .toArray();
  const answers = pipelines.map((): object[] => []);
  for (const {
    query,
    only: [row],
  } of found)
    answers[query]?.push(decode?.(row as Uint8Array) ?? row);
  return answers;
}

/** Finds rows by a unique field. */
export function createLookup<Row extends { workspaceId?: string }>(
  { collection }: Model<Row>,
  field: keyof Row & string,
  reading: Reading = {},
): Table<Row>['get'] {
  const { bulky = [], decode, readConcern } = reading;
  const read = async (filter: Filter): Promise<object[]> =>
    decode
      ? (await runTogether(collection, [[{ $match: filter }, ...unset(bulky)]], reading)).flat()
      : collection.find(filter, { ...WHOLE, readConcern, projection: leaveOut(bulky) }).toArray();
  const rows = new DataLoader<RowKey, Row | null>(async (keys) => {
    const among = (part: keyof RowKey): unknown => {
      const values = [...new Set(keys.map((key) => key[part]))];
      return values.length === 1 ? values[0] : { $in: values };
    };
    const filter: Filter = { [field]: among('value') };
    if (keys.every(({ workspaceId }) => workspaceId)) filter.workspaceId = among('workspaceId');
    const found = (await read(filter)) as Row[];
    const byValue = new Map<unknown, Row>(found.map((row) => [row[field], row]));
    return keys.map(({ value, workspaceId }) => {
      const row = byValue.get(value);
      return row && (!workspaceId || row.workspaceId === workspaceId) ? row : null;
    });
  }, BATCHING);
  return (value, workspaceId) => rows.load({ value, workspaceId });
}

export function createTable<Row extends { _id: string; workspaceId?: string }>(
  model: Model<Row>,
  { bulky = [], isHot, readConcern }: TableOptions = {},
): Table<Row> {
  const reading = { bulky, readConcern, decode: isHot ? decodeOnce() : undefined };
  const byId = createLookup(model, '_id', reading);
  const together = (batch: readonly object[][]): Promise<object[][]> =>
    runTogether(model.collection, batch, reading);
  // Whoever shares a command waits for all of it, so quick reads keep apart from slow ones.
  const batching = { ...BATCHING, maxBatchSize: MAX_UNIONS };
  const [quick, slow] = [new DataLoader(together, batching), new DataLoader(together, batching)];

  return {
    model,
    get: (id, workspaceId) =>
      id.length > MAX_ID_LENGTH ? Promise.resolve(null) : byId(id, workspaceId),
    async find({ filter, sort, limit, without = [], project }) {
      const stages: object[] = [
        { $match: filter },
        ...(sort ? [{ $sort: sort }] : []),
        { $limit: limit },
        ...(project ? [{ $project: project }] : unset([...bulky, ...without])),
      ];
      return (await (limit > MOST_QUICK_ROWS ? slow : quick).load(stages)) as Row[];
    },
    // The driver's way for many rows costs more than the write of one.
    insert: (rows, session) =>
      rows.length === 1
        ? model.collection.insertOne(rows[0] as object, { session })
        : model.collection.insertMany(rows as object[], { session }),
    async count(filter) {
      const [counted] = await slow.load([{ $match: filter }, { $count: 'total' }]);
      return (counted as { total: number } | undefined)?.total ?? 0;
    },
  };
}
