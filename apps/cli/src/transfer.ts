import { MienError, unwrap, type Answer, type Client } from '@mien/client';
import { createReadStream, createWriteStream, rmSync } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { call } from './http';
import { checkReadable } from './read-file';

async function transfer(
  { url, key }: Client,
  path: string,
  body?: Readable,
): Promise<IncomingMessage> {
  const headers = {
    authorization: `Bearer ${key}`,
    ...(body && { 'content-type': 'application/octet-stream' }),
  };
  const response = await call(url + path, { headers, body }).catch((cause: unknown) => {
    throw new MienError('UNREACHABLE', `No Mien server answers at ${url}.`, { cause });
  });
  if (response.statusCode === 200) return response;
  const { errors } = (await json(response).catch(() => ({}))) as Answer<never>;
  body?.destroy();
  return unwrap(url, { errors });
}

/** The file appears only when it is whole, and only its owner can read it. Resolves to its size. */
export async function download(client: Client, path: string, file: string): Promise<number> {
  const partial = `${file}.${process.pid}.partial`;
  const response = await transfer(client, path);
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(partial, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, abandon);
  try {
    await pipeline(response, createWriteStream(partial, { mode: 0o600, flush: true }));
    await rename(partial, file);
  } catch (cause) {
    await rm(partial, { force: true });
    if ((cause as NodeJS.ErrnoException).code !== 'ECONNRESET') throw cause;
    throw new MienError(
      'UNAVAILABLE',
      'The server broke off, and nothing was saved. Its log has the cause.',
      { cause },
    );
  }
  return (await stat(file)).size;
}

export async function upload<Result>(client: Client, path: string, file: string): Promise<Result> {
  checkReadable(file);
  const response = await transfer(client, path, createReadStream(file)).catch((error: unknown) => {
    const isOfFile = error instanceof MienError && error.code === 'BAD_USER_INPUT';
    throw isOfFile ? new MienError(error.code, `${file}: ${error.message}`) : error;
  });
  return json(response) as Promise<Result>;
}
