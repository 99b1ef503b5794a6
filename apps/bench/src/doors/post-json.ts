import type { ScratchServer } from '../scratch-server';

/** With no SDK in between, so that the time is the server's. */
export async function postJson<Answer>(
  { url, key }: ScratchServer,
  path: string,
  body: object,
): Promise<Answer> {
  const response = await fetch(url + path, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${key}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return (await response.json()) as Answer;
}
