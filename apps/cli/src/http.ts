// Not `fetch`, which takes longer to load than Node to start, keeps a whole upload in memory, and
// gives up on an answer after five minutes.
import { request, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';

interface Call {
  headers?: OutgoingHttpHeaders;
  /** With one, it is a POST. */
  body?: string | Readable;
  signal?: AbortSignal;
}

/** Resolves when the answer begins. */
export async function call(url: string, { body, ...options }: Call): Promise<IncomingMessage> {
  const send = /^https:/i.test(url) ? (await import('node:https')).request : request;
  return new Promise((resolve, reject) => {
    const sending = send(url, { method: body ? 'POST' : 'GET', ...options }, resolve);
    sending.on('error', reject);
    if (typeof body === 'object') pipeline(body, sending).catch(reject);
    else sending.end(body);
  });
}

export async function postJson(
  url: string,
  headers: OutgoingHttpHeaders,
  body: string,
  signal?: AbortSignal,
): Promise<unknown> {
  return json(await call(url, { headers, body, signal }));
}
