import { beforeAll, describe, expect, test } from '@jest/globals';
import { auditServer } from 'graphql-http';
import { request } from 'node:http';
import { once } from 'node:events';
import { apiAt, twins } from './support/api';
import { newKey, newTimeline, newToken, revoke } from './support/operations';
import { watch } from './support/socket';
import { createLog } from './support/native';
import { useServer } from './support/test-server';
import { until } from './support/until';

const server = useServer(() => ({ MIEN_USER_CALLS_PER_MINUTE: '5' }));
// These are about what one server does by itself, so on a cluster calls go to no twin.
beforeAll(() => void twins.delete(server.url));

const VIEWER = '{ viewer { id } }';
const get = (path: string, key = '') =>
  fetch(server.url + path, { headers: { authorization: `Bearer ${key}` } });

describe('limits', () => {
  test("a user's rate counts all their tokens and doors, and nobody else's calls", async () => {
    const api = await server.newWorkspace();
    const [one, other] = [await newToken(api, 'ada'), await newToken(api, 'ada')];
    for (const token of [one, one, one, other, other]) await token.data(VIEWER);
    expect(await one.send(VIEWER)).toMatchObject({
      status: 429,
      errors: [
        {
          message: expect.stringMatching(/at most 5 calls a minute/),
          extensions: { code: 'RATE_LIMITED' },
        },
      ],
    });
    const refused = await get('/v1/models', other.key);
    expect([refused.status, Number(refused.headers.get('retry-after')) > 0]).toEqual([429, true]);
    const socket = watch(one, VIEWER);
    await until(() => socket.errors.length);
    expect(socket.errors[0].extensions.code).toBe('RATE_LIMITED');
    await (await newToken(api, 'grace')).data(VIEWER);
    await api.data(VIEWER);
  });

  test('too many aliases are refused, also from fragments', async () => {
    const aliases = Array.from({ length: 101 }, (_, index) => `a${index}: id`).join(' ');
    const query = `{ one: viewer { ...Ids } other: viewer { ...Ids } } fragment Ids on Key { ${aliases} }`;
    expect(await server.owner.fault(query)).toEqual({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringMatching(/204 aliases/),
    });
  });

  test('large bodies under way are bounded before they are read, and hold up no other workspace', async () => {
    const [busy, other] = [await server.newWorkspace(), await server.newWorkspace()];
    const announce = () => {
      const headers = {
        authorization: `Bearer ${busy.key}`,
        'content-type': 'application/json',
        'content-length': 60 * 2 ** 20,
      };
      const pending = request(`${server.url}/graphql`, { method: 'POST', headers }).on(
        'error',
        () => undefined,
      );
      pending.write('{');
      return pending;
    };
    const uploads = [announce(), announce(), announce()];
    const [refusal] = await Promise.race(uploads.map((upload) => once(upload, 'response')));
    expect(refusal.statusCode).toBe(429);
    await other.data(VIEWER);
    for (const upload of uploads) upload.destroy();
    await until(async () =>
      /mien_requests_under_way 0/.test(await (await get('/metrics', server.owner.key)).text()),
    );
  });

  test('bodies of unknown length count as what they are', async () => {
    const headers = {
      authorization: `Bearer ${server.owner.key}`,
      'content-type': 'application/json',
    };
    const begun = Array.from({ length: 8 }, () =>
      request(`${server.url}/graphql`, { method: 'POST', headers }),
    );
    for (const pending of begun) pending.write('{"query":');
    await server.owner.data(VIEWER);
    const answers = await Promise.all(
      begun.map((pending) => once(pending.end(`"${VIEWER}"}`), 'response')),
    );
    expect(answers.map(([answer]) => answer.resume().statusCode)).toEqual(Array(8).fill(200));
  });

  test("a workspace's backlog of embedding does not stand before another's call", async () => {
    const [busy, quiet] = [await server.newWorkspace(), await server.newWorkspace()];
    const search = (words: string) => `{ showcase(search: "${words}", first: 1) { nodes { id } } }`;
    await quiet.data(search('warm up'));
    let done = 0;
    const flood = Array.from({ length: 120 }, (_, index) =>
      busy.data(search(`${index} ${'word '.repeat(100)}`)).then(() => (done += 1)),
    );
    await until(() => done >= 10);
    const before = done;
    await quiet.data(search('a bug'));
    expect(done - before).toBeLessThan(30);
    await Promise.all(flood);
  });
});

test('a key that is revoked on one server ends its idle subscription on another', async () => {
  const peer = await server.startPeer();
  const api = await server.newWorkspace();
  const key = await newKey(api, 'READER');
  const socket = watch(
    apiAt(peer.url, key.key),
    `subscription { timelineChanged(timelineId: "${await newTimeline(api)}") { id } }`,
  );
  await until(() => socket.data.length);
  await revoke(api, key);
  await until(() => socket.closeCode);
  expect(socket.closeCode).toBe(4403);
});

describe('operating', () => {
  test('a server whose database is gone is alive and not ready', async () => {
    const peer = await server.startPeer();
    const statuses = () =>
      Promise.all(
        ['healthz', 'readyz'].map(async (path) => (await fetch(`${peer.url}/${path}`)).status),
      );
    expect(await statuses()).toEqual([200, 200]);
    const client = peer.platform.store.connection.getClient();
    const { db } = client;
    client.db = () => ({ command: () => Promise.reject(new Error('away')) }) as any;
    expect(await statuses()).toEqual([200, 503]);
    client.db = db;
  });

  test("metrics count routes and not addresses, for a key of the owner's workspace", async () => {
    const answer = await get('/timelines/zebra?user=zebra');
    expect(answer.headers.get('x-request-id')).toMatch(/^[\w-]{36}$/);
    const metrics = await (
      await get('/metrics', (await newKey(server.owner, 'READER')).key)
    ).text();
    expect(metrics).toMatch(
      /mien_http_request_duration_seconds_count\{method="POST",route="\/graphql",status="200"\} [1-9]/,
    );
    expect(metrics).not.toMatch(/zebra/);
  });

  test("the log has an error's kind and place, and nothing that it quotes", async () => {
    const lines: string[] = [];
    const log = createLog('info', { write: (line) => void lines.push(line) }).child({
      reqId: 'r1',
    });
    const row = { _id: 'a zebra', name: 'a zebra', createdAt: new Date() };
    const duplicate = await server.platform.store.workspaces.model.collection
      .insertMany([row, row] as any)
      .catch((error) => error);
    log.error(new Error('It failed', { cause: duplicate }));
    log.error(
      {
        err: duplicate,
        req: { method: 'GET', url: '/?zebra', headers: { authorization: 'zebra' } },
      },
      duplicate.message,
    );
    expect(JSON.parse(lines[0]!)).toMatchObject({
      reqId: 'r1',
      err: {
        message: 'It failed',
        stack: expect.arrayContaining([expect.stringMatching(/limits\.test/)]),
        causes: [{ code: 11000 }],
      },
    });
    expect(lines.join()).not.toMatch(/zebra/);
  });
});

test("graphql-http's audit finds no error", async () => {
  const fetchFn = (url, init) =>
    fetch(url, {
      ...init,
      headers: { ...init?.headers, authorization: `Bearer ${server.owner.key}` },
    });
  const results = await auditServer({ url: `${server.url}/graphql`, fetchFn });
  expect(results.length).toBeGreaterThan(50);
  expect(results.filter(({ status }) => status === 'error').map(({ name }) => name)).toEqual([]);
});
