import { Fault, parseInput } from '@mien/faults';
import mongoose from 'mongoose';
import { pipeline, Readable } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import split from 'split2';
import { z } from 'zod';
import { DATABASE_FORMAT, refuseLaterFormat, upgradeRow, type AnyRow } from '../migrations';

const { Binary, EJSON } = mongoose.mongo.BSON;

/** A row is at most 16 MB, and can be some times that as text. */
const MAX_LINE_LENGTH = 64 * 1024 * 1024;

/** An export is a part of one workspace, and a backup the whole installation. */
export type ArchiveFormat = 'mien-export' | 'mien-backup';

export type ArchiveRecord = [collection: string, row: AnyRow];

/** Gives a file's bytes from its start, each time that it is called. */
export type ArchiveSource = () => AsyncIterable<Uint8Array>;

const headerSchema = z.object({
  format: z.enum(['mien-export', 'mien-backup']),
  formatVersion: z.int().min(1),
  at: z.iso.datetime().pipe(z.coerce.date()).catch(new Date(0)),
});

const recordSchema = z.tuple([z.string(), z.looseObject({ _id: z.string().max(64) })]);
const endSchema = z.object({ end: z.int() });

/** Extended JSON knows bytes only as the driver reads them, and not as a buffer. */
function lineOf([collection, row]: ArchiveRecord): string {
  const fields = Object.entries(row).map(([name, value]) => [
    name,
    value instanceof Uint8Array ? new Binary(value) : value,
  ]);
  return EJSON.stringify([collection, Object.fromEntries(fields)], { ignoreUndefined: true });
}

/** Gzipped JSON Lines: a header, a line for each row, and a last line that counts them. */
export function writeArchive(
  format: ArchiveFormat,
  at: Date,
  records: AsyncIterable<ArchiveRecord>,
): Readable {
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify({ format, formatVersion: DATABASE_FORMAT, at })}\n`;
    let end = 0;
    for await (const record of records) {
      end += 1;
      yield `${lineOf(record)}\n`;
    }
    yield `${JSON.stringify({ end })}\n`;
  }
  // An error reaches the reader by destroying the stream that is returned.
  return pipeline(
    Readable.from(lines(), { objectMode: false }),
    createGzip({ level: 1 }),
    () => undefined,
  );
}

async function isGzipped(source: ArchiveSource): Promise<boolean> {
  for await (const [first, second] of source()) return first === 0x1f && second === 0x8b;
  return false;
}

async function openLines(source: ArchiveSource): Promise<AsyncIterable<string>> {
  const unpack = (await isGzipped(source)) ? [createGunzip()] : [];
  const lines = split({ maxLength: MAX_LINE_LENGTH });
  pipeline([Readable.from(source(), { objectMode: false }), ...unpack, lines], () => undefined);
  return lines;
}

function readHeader(value: unknown, wanted: ArchiveFormat): z.output<typeof headerSchema> {
  const header = headerSchema.safeParse(value).data;
  if (header?.format !== wanted) {
    const other =
      wanted === 'mien-export' ? 'a backup. Use "mien restore"' : 'an export. Use "mien import"';
    throw new Fault(
      'BAD_USER_INPUT',
      `This is ${header ? other : 'neither an export nor a backup of Mien'}.`,
    );
  }
  refuseLaterFormat('The file', header.formatVersion);
  return header;
}

export interface ArchiveReading {
  format: ArchiveFormat;
  /** The most characters that it may unpack to. */
  maxLength?: number;
  /** Lines of other collections are passed over unparsed. For a file that has been read whole once. */
  only?: string[];
  /** Told when the file was made. */
  onTime?: (at: Date) => void;
}

/** The rows of an archive, upgraded to the present format. A file that is cut short fails at its end. */
export async function* readArchive(
  source: ArchiveSource,
  { format, maxLength = Infinity, only, onTime }: ArchiveReading,
): AsyncGenerator<[...ArchiveRecord, line: number]> {
  let [line, length, rows] = [0, 0, 0];
  let version: number | undefined;
  let end: number | undefined;
  const lines = (await openLines(source))[Symbol.asyncIterator]();
  function unreadable(cause: unknown): never {
    const what = version
      ? `Line ${line}: the file is damaged or cut short`
      : 'This is neither an export nor a backup of Mien';
    throw new Fault('BAD_USER_INPUT', `${what}.`, { cause });
  }
  function parse(text: string): unknown {
    try {
      return EJSON.parse(text);
    } catch (cause) {
      return unreadable(cause);
    }
  }

  try {
    for (;;) {
      line += 1;
      const next = await lines.next().catch(unreadable);
      if (next.done) break;
      if ((length += next.value.length + 1) > maxLength)
        throw new Fault('LIMIT_EXCEEDED', `The file unpacks to more than ${maxLength} characters.`);
      const text = next.value.trim();
      if (!text) continue;
      if (!version) {
        const header = readHeader(parse(text), format);
        version = header.formatVersion;
        onTime?.(header.at);
      } else if (end !== undefined) unreadable('It goes on after its end.');
      else if (text.startsWith('{')) end = parseInput(endSchema, parse(text), `Line ${line}`).end;
      else {
        rows += 1;
        if (only && !only.includes(/\w+/.exec(text)?.[0] ?? '')) continue;
        const [collection, row] = parseInput(recordSchema, parse(text), `Line ${line}`);
        yield [collection, upgradeRow(collection, row, version), line];
      }
    }
  } finally {
    await lines.return?.();
  }
  if (end !== rows) unreadable(`It has ${rows} rows and counts ${end}.`);
}
