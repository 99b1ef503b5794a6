import envPaths from 'env-paths';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { EMBEDDING_MODEL } from './embedding-model';
import { folderOf } from './model-files';

export const SHARED_CACHE = process.env.MIEN_CACHE ?? envPaths('mien', { suffix: '' }).cache;

/** 'cut' and 'stall' happen halfway through the weights. */
type Behaviour = 'serve' | 'refuse' | 'cut' | 'stall';

/** A local stand-in for Hugging Face that serves a real model from its folder. */
export async function startModelHub(folder = folderOf(SHARED_CACHE, EMBEDDING_MODEL)) {
  const server = createServer(async (request, response) => {
    hub.requests++;
    if (hub.behaviour === 'refuse') return response.writeHead(503).end();
    const file = request.url!.split('/resolve/main/')[1]!;
    const body = await readFile(join(folder, file)).catch(() => undefined);
    if (!body) return response.writeHead(404).end();

    response.writeHead(200, { 'content-length': body.length });
    if (hub.behaviour === 'serve' || !file.endsWith('.onnx')) return response.end(body);
    response.write(body.subarray(0, body.length / 2), () => {
      if (hub.behaviour === 'cut') response.destroy();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const hub = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    behaviour: 'serve' as Behaviour,
    requests: 0,
    close: () => server.close().closeAllConnections(),
  };
  return hub;
}
