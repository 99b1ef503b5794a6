import type { Client } from '@mien/client';
import { Fault } from '@mien/faults';
import { constants, gunzipSync } from 'node:zlib';
import type { FileSample } from '../read-file';
import type { Report } from '../report';
import { upload } from '../transfer';
import type { Imported } from './file-kind';

/** Enough of the packed bytes for the first line, and too few to unpack to much. */
const HEADER_BYTES = 1024;

interface Answer {
  counts: Record<string, { added: number; present: number }>;
  ids: Record<string, string>;
}

function readHeader({ path, bytes, text }: FileSample): {
  format: string;
  formatVersion: number;
  at: string;
} {
  try {
    const isPacked = bytes[0] === 0x1f;
    const start = isPacked
      ? gunzipSync(bytes.subarray(0, HEADER_BYTES), {
          finishFlush: constants.Z_SYNC_FLUSH,
        }).toString()
      : text;
    const header = JSON.parse(start.trim().split('\n', 1)[0] ?? '');
    if (/^mien-(export|backup)$/.test(header.format)) return header;
  } catch {
    // Refused below, like any other file that is not ours.
  }
  throw new Fault(
    'BAD_USER_INPUT',
    `${path}: this is neither an export nor a backup of Mien. If it is another file that is gzipped, unpack it first.`,
  );
}

export async function inspect(sample: FileSample): Promise<Report> {
  const { format, formatVersion, at } = readHeader(sample);
  const kind = format.replace('mien-', '');
  return {
    json: { kind, formatVersion, at },
    text: `Kind      ${kind}, format ${formatVersion}\nMade      ${at}`,
  };
}

export async function* importFile(client: Client, sample: FileSample): AsyncGenerator<Imported> {
  readHeader(sample);
  const { counts, ids } = await upload<Answer>(client, '/import', sample.path);
  const listed = (which: 'added' | 'present'): string =>
    Object.entries(counts)
      .filter(([, count]) => count[which] > 0)
      .map(([unit, count]) => `${unit} ${count[which]}`)
      .join(', ');
  const [added, present] = [listed('added'), listed('present')];
  const detail = [added && `Added: ${added}.`, present && `Here already: ${present}.`]
    .filter(Boolean)
    .join(' ');
  yield {
    status: added ? 'imported' : 'unchanged',
    kind: 'export',
    detail: detail || 'It is empty.',
    counts,
    ids,
  };
}
