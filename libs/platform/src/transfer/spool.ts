import { Fault } from '@mien/faults';
import type { ArchiveSource } from '@mien/store';
import { randomUUID } from 'node:crypto';
import { open, unlink, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CHUNK_BYTES = 65_536;

export type Upload = AsyncIterable<Uint8Array>;

/** Not by a stream, which would close the file when its reader leaves early. */
async function* readFromStart(file: FileHandle): Upload {
  for (let position = 0; ;) {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(CHUNK_BYTES), { position });
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

function explain(cause: NodeJS.ErrnoException): never {
  if (cause.code !== 'ENOSPC') throw cause;
  const message = "The server's temporary folder has no room for the file. TMPDIR names another.";
  throw new Fault('UNAVAILABLE', message, { cause });
}

/** Lends `work` an upload that can be read many times. Its file has no name, so no crash leaves it behind. */
export async function withSpooled<Result>(
  upload: Upload,
  maxBytes: number,
  work: (source: ArchiveSource) => Promise<Result>,
): Promise<Result> {
  const path = join(tmpdir(), `mien-upload-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600).catch(explain);
  try {
    await unlink(path);
    let bytes = 0;
    for await (const chunk of upload) {
      if ((bytes += chunk.length) > maxBytes)
        throw new Fault('LIMIT_EXCEEDED', `The file is larger than ${maxBytes} bytes.`);
      await file.appendFile(chunk).catch(explain);
    }
    return await work(() => readFromStart(file));
  } finally {
    await file.close();
  }
}
