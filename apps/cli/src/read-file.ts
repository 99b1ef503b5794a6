// A command has nothing else to do meanwhile, and Node's streams take long to load.
import { Fault, type TextFile } from '@mien/faults';
import { FILE_HEAD_BYTES, type LogSource } from '@mien/formats';
import { accessSync, closeSync, constants, openSync, readSync, statSync } from 'node:fs';

const CHUNK_BYTES = 256 * 1024;

function problemOf(path: string): string | undefined {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).isFile() ? undefined : 'this is not a regular file';
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === 'ENOENT' ? 'there is no such file' : message;
  }
}

export function checkReadable(path: string): void {
  const problem = problemOf(path);
  if (problem) throw new Fault('BAD_USER_INPUT', `${path}: ${problem}.`);
}

function* chunksOf(path: string, size: number): Generator<Uint8Array> {
  checkReadable(path);
  const file = openSync(path, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(size);
      const length = readSync(file, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

export function logSource(path: string): LogSource {
  return { name: path, bytes: () => chunksOf(path, CHUNK_BYTES) };
}

/** The start of a file, which may be all of it. */
export interface FileSample {
  path: string;
  bytes: Uint8Array;
  text: string;
}

export function sampleFile(path: string): FileSample {
  const [bytes = new Uint8Array()] = chunksOf(path, FILE_HEAD_BYTES + 1);
  return { path, bytes, text: new TextDecoder().decode(bytes) };
}

/** A file for `parseJsonFile`, which refuses one that is larger than a sample. */
export function readSmallFile(path: string): TextFile {
  return { name: path, text: sampleFile(path).text };
}
