import { parseJsonFile } from '@mien/faults';
import { z } from 'zod';
import type { Sample } from './mutate';

/** `read` refuses with a fault. Any other error is a crash. */
export type Reader = [sample: Sample, read: (bytes: Buffer) => unknown];

export type Readers = Record<string, Reader>;

/** For a reader of a small JSON file, or of a value that the HTTP server has parsed. */
export function jsonIn(bytes: Buffer, schema: z.ZodType = z.unknown()): unknown {
  return parseJsonFile(schema, { name: 'file', text: bytes.toString() });
}

export function textReader(sample: string, read: (text: string) => unknown): Reader {
  return [Buffer.from(sample), (bytes) => read(bytes.toString())];
}
