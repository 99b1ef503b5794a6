import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A streamed completion with these pieces. */
export function streamOf(pieces: string[]): string {
  const chunks = pieces.map((content) => JSON.stringify({ choices: [{ delta: { content } }] }));
  return [...chunks, '[DONE]'].map((data) => `data: ${data}\n\n`).join('');
}

/** Lends `work` the settings for a model server on loopback that gives `reply` at once. */
export async function withInstantVoice<Result>(
  reply: () => string,
  work: (settings: Record<string, string>) => Promise<Result>,
): Promise<Result> {
  const server = createServer((request, response) =>
    request.resume().on('end', () => response.end(streamOf([reply()]))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const settings = { OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1`, MIEN_CHAT_MODEL: 'instant' };
  return work(settings).finally(() => server.close().closeAllConnections());
}
