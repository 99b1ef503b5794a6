import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Lends `work` a chat model on loopback that answers at once, and never twice alike. */
export async function withInstantVoice<Result>(
  work: (baseUrl: string) => Promise<Result>,
): Promise<Result> {
  let replies = 0;
  const server = createServer((request, response) => {
    const content = `I see, and I shall think it over. That makes ${++replies} things to think of.`;
    const chunk = JSON.stringify({ choices: [{ delta: { content }, finish_reason: 'stop' }] });
    request.resume().on('end', () => {
      response.setHeader('content-type', 'text/event-stream');
      response.end(`data: ${chunk}\n\ndata: [DONE]\n\n`);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return work(`http://127.0.0.1:${port}/v1`).finally(() => server.close().closeAllConnections());
}
