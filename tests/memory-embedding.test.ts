import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { apiAt, twins } from './support/api';
import { RECALL, recall, recallTexts, REMEMBER, remember, textsOf } from './support/memories';
import { newPackage, newTimeline, publish, showcaseIds } from './support/operations';
import { reEmbed } from './support/native';
import { useServer } from './support/test-server';
import { until } from './support/until';

const server = useServer();
// These are about what one server does by itself, so on a cluster calls go to no twin.
beforeAll(() => void twins.delete(server.url));
const BEES = 'I keep three hives of bees.';
const BOAT = 'My boat is moored in Bergen.';

/** A model of MiniLM's size that knows two topics. It can be made to wait, or to fail. */
const endpoint = { gate: Promise.resolve(), status: 200, longest: 0 };
const http = createServer(async (request, response) => {
  const { input } = (await json(request)) as { input: string[] };
  if (input.length > 1) await endpoint.gate;
  endpoint.longest = Math.max(endpoint.longest, ...input.map(({ length }) => length));
  const data = input.map((text, index) => {
    const axis = [/bees|abeja/, /boat|barco/, /^/].findIndex((topic) => topic.test(text));
    return { index, embedding: Array.from({ length: 384 }, (_, at) => (at === axis ? 3 : 0)) };
  });
  response.writeHead(endpoint.status, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ data: data.reverse() }));
});
afterAll(() => http.close().closeAllConnections());

async function timelineOfTwo(): Promise<string> {
  const id = await newTimeline(server.owner);
  await remember(server.owner, id, BEES, BOAT);
  return id;
}

test('an index whose loading failed is built by the next call', async () => {
  const id = await timelineOfTwo();
  const { memories } = server.platform.store;
  const { find } = memories;
  for (const failing of [1, 2]) {
    let reads = 0;
    const spy = jest.spyOn(memories, 'find').mockImplementation(async (query) => {
      if (++reads === failing) throw new Error('A planned failure.');
      return find(query);
    });
    await server.owner.fault(RECALL, { id, query: 'honey' });
    spy.mockRestore();
  }
  expect((await recallTexts(server.owner, id, 'honey'))[0]).toBe(BEES);
});

test('a vector that is cut short is made again while recall answers', async () => {
  const id = await timelineOfTwo();
  const { model } = server.platform.store.memories;
  await model.updateOne({ timelineId: id, text: BEES }, { vectors: [Buffer.alloc(7)] });
  expect((await recallTexts(server.owner, id, 'hives of bees'))[0]).toBe(BEES);
  await reEmbed(server.platform);
  await until(async () => (await recall(server.owner, id, 'bees'))[0].parts.meaning > 0);
});

test('another model embeds everything again while recall answers, and no vectors mix', async () => {
  const id = await timelineOfTwo();
  const packageId = await publish(server.owner, await newPackage(server.owner), 'Mended a boat.');
  let open = () => {};
  endpoint.gate = new Promise((resolve) => (open = resolve));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const peer = await server.startPeer({
    MIEN_EMBEDDING_URL: `http://127.0.0.1:${(http.address() as AddressInfo).port}/v1`,
    MIEN_EMBEDDING_MODEL: 'two-topics',
  });
  // The first server's job would embed everything back.
  await server.platform.store.connection.collection('jobs').deleteOne({ name: 're-embed' });
  const api = apiAt(peer.url, server.owner.key);
  const embedding = reEmbed(peer.platform);

  const meanwhile = await recall(api, id, 'hives of bees');
  expect(meanwhile[0].memory.text).toBe(BEES);
  expect(meanwhile.map(({ parts }) => parts.meaning)).toEqual(meanwhile.map(() => 0));
  expect(await showcaseIds(api, { search: 'barco' })).toEqual([]);
  await remember(api, id, 'The bees swarmed.');
  expect(await recallTexts(api, id, 'abeja')).toEqual(['The bees swarmed.']);

  open();
  await embedding;
  await until(async () => (await recallTexts(api, id, 'barco'))[0] === BOAT);
  await until(async () => (await showcaseIds(api, { search: 'barco' }))[0] === packageId);
  expect(await peer.platform.store.memories.model.distinct('embedder')).toHaveLength(1);

  await recall(api, id, 'A long question. '.repeat(1000));
  expect(endpoint.longest).toBeLessThanOrEqual(1000);

  endpoint.status = 401;
  const fault = await api.fault(REMEMBER, { id, memories: [{ text: 'Lost?' }] });
  expect(fault).toEqual({ code: 'UNAVAILABLE', message: expect.stringContaining('401') });
  expect(await textsOf(api, id)).toHaveLength(3);
});
