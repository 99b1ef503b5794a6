import { LRUCache } from 'lru-cache';
import mongoose from 'mongoose';

/** Of BSON, for each table. Decoded, it takes about five times as much. */
const REMEMBERED_BYTES = 12 * 2 ** 20;
/** All are dropped this often, and with them any text that has been erased since. */
const KEPT_MS = 5 * 60_000;

export type Decode = (bytes: Uint8Array) => object;

function freeze(value: unknown): void {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return;
  Object.values(Object.freeze(value)).forEach(freeze);
}

/**
 * Decoding costs more than reading. This gives the same frozen row for the same bytes, so it spares
 * no read, and what it gives can never be stale.
 */
export function decodeOnce(): Decode {
  const rows = new LRUCache<string, object>({
    maxSize: REMEMBERED_BYTES,
    sizeCalculation: (_, text) => text.length,
  });
  let clearing: NodeJS.Timeout | undefined;
  return (bytes) => {
    const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
    const known = rows.get(text);
    if (known) return known;
    const row = mongoose.mongo.BSON.deserialize(bytes);
    freeze(row);
    rows.set(text, row);
    clearing ??= setTimeout(() => {
      rows.clear();
      clearing = undefined;
    }, KEPT_MS).unref();
    return row;
  };
}
