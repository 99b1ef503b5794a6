import { Fault } from '@mien/faults';
import mongoose, { type mongo } from 'mongoose';
import type { AnyRow } from '../migrations';

const { BSON, MongoServerError } = mongoose.mongo;

const ROWS_AT_ONCE = 200;
/** A row may be a megabyte of a card's file. */
const BYTES_AT_ONCE = 8 * 2 ** 20;
const MAX_ROW_BYTES = 16 * 2 ** 20;
const DUPLICATE_KEY = 11000;

export interface RowWriter {
  add(collection: string, row: AnyRow): Promise<void>;
  flush(): Promise<void>;
}

export function isDuplicate(error: unknown): boolean {
  return error instanceof MongoServerError && error.code === DUPLICATE_KEY;
}

/** Inserts a file's rows in order, a batch at a time. */
export function createRowWriter(database: mongo.Db): RowWriter {
  let batch: { collection: string; rows: AnyRow[]; bytes: number } | undefined;
  async function flush(): Promise<void> {
    const full = batch;
    batch = undefined;
    if (!full) return;
    await database
      .collection<AnyRow>(full.collection)
      .insertMany(full.rows)
      .catch((cause: unknown) => {
        if (!isDuplicate(cause)) throw cause;
        const message = 'The file repeats a row, or another import is writing the same one.';
        throw new Fault('CONFLICT', message, { cause });
      });
  }
  return {
    flush,
    async add(collection, row) {
      const bytes = BSON.calculateObjectSize(row);
      if (bytes > MAX_ROW_BYTES)
        throw new Fault('LIMIT_EXCEEDED', `A row is larger than ${MAX_ROW_BYTES} bytes.`);
      const isFull = batch && (batch.rows.length >= ROWS_AT_ONCE || batch.bytes >= BYTES_AT_ONCE);
      if (isFull || batch?.collection !== collection) await flush();
      batch ??= { collection, rows: [], bytes: 0 };
      batch.rows.push(row);
      batch.bytes += bytes;
    },
  };
}
