import { Fault } from '@mien/faults';
import { sum } from '@mien/lens';
import { zipSync, type Zippable } from 'fflate';
import { imageTypeOf } from './bytes';
import { CARD_LIMITS, checkBytes, checkCount } from './limits';

const CARD_PATH = 'card.json';

/** Mien unpacks nothing to disk, but whoever gets the card from it might. */
export function checkPath(path: string): void {
  if (/^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)|\0/i.test(path))
    throw new Fault(
      'BAD_USER_INPUT',
      `the path ${JSON.stringify(path.slice(0, 100))} leaves the archive.`,
    );
}

/** Sizes are checked before anything is unpacked, and zip.js stops a file that outgrows its own. */
async function unzip(bytes: Uint8Array): Promise<Map<string, Uint8Array>> {
  const { ZipReader, Uint8ArrayReader, Uint8ArrayWriter } = await import('@zip.js/zip.js');
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {
    useWebWorkers: false,
    // Node's own streams take twice as long for a card of many small files.
    useCompressionStream: false,
    checkSignature: true,
    checkOverlappingEntry: true,
    filenameValidation: 'tolerant',
  });
  const entries = [];
  for await (const entry of reader.getEntriesGenerator()) {
    checkPath(entry.filename);
    checkCount('or more files in the archive', entries.push(entry), CARD_LIMITS.files);
  }
  const size = sum(entries.map(({ uncompressedSize }) => uncompressedSize));
  checkBytes('unpacked, the archive', size, CARD_LIMITS.unpackedBytes);

  const files = new Map<string, Uint8Array>();
  for (const entry of entries) {
    if (!entry.directory)
      files.set(entry.filename.replaceAll('\\', '/'), await entry.getData(new Uint8ArrayWriter()));
  }
  return files;
}

export async function readCharx(
  bytes: Uint8Array,
): Promise<{ json: Uint8Array; files: Map<string, Uint8Array> }> {
  const files = await unzip(bytes).catch((cause: unknown) => {
    if (cause instanceof Fault || !(cause instanceof Error)) throw cause;
    const problem = imageTypeOf(bytes)
      ? 'the JPEG holds no card: no whole zip archive follows the picture'
      : 'the zip archive is cut off or damaged';
    throw new Fault('BAD_USER_INPUT', `${problem} (${cause.message}).`, { cause });
  });
  const json = files.get(CARD_PATH);
  if (!json) throw new Fault('BAD_USER_INPUT', `the zip archive has no ${CARD_PATH} at its root.`);
  files.delete(CARD_PATH);
  return { json, files };
}

export function writeCharx(json: Uint8Array, files: Map<string, Uint8Array>): Uint8Array {
  const entries = [...files].map(([path, bytes]) => [
    path,
    [bytes, { level: imageTypeOf(bytes) ? 0 : 1 }],
  ]);
  // A fixed date makes the same card the same file.
  return zipSync({ ...Object.fromEntries(entries), [CARD_PATH]: json } as Zippable, {
    mtime: '2000-01-01T12:00:00',
  });
}
