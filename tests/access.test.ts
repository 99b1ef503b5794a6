import { beforeAll, describe, expect, test } from '@jest/globals';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { apiAt, type Api } from './support/api';
import {
  DAY,
  HOUR,
  importSession,
  goodEvents,
  newCharacter,
  newKey,
  newPackage,
  newTimeline,
  newToken,
  publish,
  readTimeline,
  record,
  revoke,
  swap,
} from './support/operations';
import { watch } from './support/socket';
import { OWNER_KEY, useServer } from './support/test-server';
import { until } from './support/until';

const server = useServer();
const VIEWER = '{ viewer { id role } }';

const works = async (api: Api) => (await api.send(VIEWER)).status === 200;
const newCode = async (api: Api) =>
  (await api.data('mutation { createSignInCode }')).createSignInCode;

/** The API with the browser's key, which is undefined if the code was refused. */
async function signIn(code: string): Promise<Api> {
  const response = await fetch(`${server.url}/sign-in`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ code }),
  });
  return apiAt(server.url, JSON.parse(await response.text()).key);
}

describe('without a key', () => {
  test('health answers and GraphQL does not, not even introspection', async () => {
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
    for (const method of ['GET', 'HEAD', 'POST']) {
      const response = await fetch(`${server.url}/graphql?query={__typename}`, { method });
      expect([response.status, response.headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
    }
    const fault = await apiAt(server.url, 'mien_unknown').fault('{ __schema { types { name } } }');
    expect(fault.code).toBe('UNAUTHENTICATED');
  });

  test.each([undefined, 'mien_unknown'])('a socket with the key %s is closed', async (key) => {
    const socket = watch({ url: server.url, key }, '{ __typename }');
    await until(() => socket.closeCode);
    expect(socket).toMatchObject({ closeCode: 4403, data: [] });
  });
});

describe('roles', () => {
  const ROLES = ['user', 'reader', 'writer', 'admin', 'owner'];
  let apis: Api[];
  beforeAll(async () => {
    const { owner } = server;
    const keys = await Promise.all(
      ['READER', 'WRITER', 'ADMIN'].map((role) => newKey(owner, role)),
    );
    apis = [await newToken(owner), ...keys, owner];
  });

  test.each([
    ['reader', '{ characters { totalCount } }'],
    ['reader', '{ character(id: "none") { id } }'],
    ['reader', '{ packages { totalCount } }'],
    ['reader', '{ package(id: "none") { id } }'],
    ['reader', '{ showcase { totalCount } }'],
    ['reader', '{ emotionProfiles { totalCount } }'],
    ['reader', 'mutation { createSignInCode }'],
    ['writer', 'mutation { createCharacter(input: { name: "A" }) { id } }'],
    ['writer', 'mutation { importSession(input: { events: { kind: "edit" } }) { __typename } }'],
    ['writer', 'mutation { importPackage(text: "") { id } }'],
    ['writer', 'mutation { addEmotionProfile(text: "") { name } }'],
    ['writer', 'mutation { publishPackage(id: "none") { id } }'],
    ['writer', 'mutation { withdrawPackage(id: "none") { id } }'],
    ['writer', 'mutation { createUserToken(userId: "ada") { secret } }'],
    ['admin', '{ keys { totalCount } }'],
    ['admin', 'mutation { createKey(name: "A", role: READER) { secret } }'],
    ['admin', 'mutation { revokeKey(id: "none") { id } }'],
    ['owner', '{ workspaces { totalCount } }'],
    ['owner', '{ keys(workspaceId: "another") { totalCount } }'],
    ['owner', 'mutation { createWorkspace(name: "A") { secret } }'],
  ])('%s is the least for %s', async (least, query) => {
    const answers = await Promise.all(apis.map((api) => api.send(query)));
    const refused = ROLES.filter(
      (_, index) => answers[index]!.errors?.[0].extensions.code === 'FORBIDDEN',
    );
    expect(refused).toEqual(ROLES.slice(0, ROLES.indexOf(least)));
  });

  test('nobody makes a second owner, or revokes the one', async () => {
    await expect(newKey(server.owner, 'OWNER')).rejects.toThrow('BAD_USER_INPUT');
    await expect(revoke(apis[3]!, server.owner)).rejects.toThrow('FORBIDDEN');
    await expect(revoke(server.owner, server.owner)).rejects.toThrow('CONFLICT');
  });
});

describe('a timeline', () => {
  let home: Api;
  let id: string;
  let privatePackage: string;
  beforeAll(async () => {
    home = await server.newWorkspace();
    id = await newTimeline(home, { userId: 'ada' });
    privatePackage = await newPackage(home);
  });

  test.each([
    'startSession(timelineId: $id)',
    'recordEvents(timelineId: $id, events: { kind: "edit" })',
    'endSession(timelineId: $id)',
    'importSession(input: { timelineId: $id, events: { kind: "edit" } })',
    'swapLens(timelineId: $id, lensId: "none")',
    'loadPackage(timelineId: $id, packageId: "none")',
    'revertLens(timelineId: $id)',
    'forkTimeline(timelineId: $id)',
  ])('is safe from %s by a reader, another user and another workspace', async (field) => {
    const query = `mutation ($id: ID!) { ${field} { __typename } }`;
    expect((await (await newKey(home, 'READER')).fault(query, { id })).code).toBe('FORBIDDEN');
    for (const stranger of [await newToken(home, 'bo'), server.owner]) {
      expect(await stranger.fault(query, { id })).toEqual({
        code: 'NOT_FOUND',
        message: expect.stringContaining('no timeline'),
      });
    }
  });

  test('and all else that is private is hidden from another workspace', async () => {
    const other = await server.newWorkspace();
    const characterId = await newCharacter(home);
    const { keys, ...seen } = await other.data(`{
      timeline(id: "${id}") { id } character(id: "${characterId}") { id } package(id: "${privatePackage}") { id }
      timelines(userId: "ada") { totalCount } characters { totalCount } packages { totalCount }
      showcase(filter: { example: false }) { totalCount } keys { totalCount }
    }`);
    expect(Object.values(seen).filter((found: any) => found && found.totalCount !== 0)).toEqual([]);
    expect(keys.totalCount).toBe(1);

    await expect(newTimeline(other, { characterId })).rejects.toThrow('NOT_FOUND');
    await expect(publish(other, privatePackage)).rejects.toThrow('NOT_FOUND');
    await expect(swap(other, await newTimeline(other), privatePackage)).rejects.toThrow(
      'NOT_FOUND',
    );
    await expect(revoke(other, home)).rejects.toThrow('NOT_FOUND');
    const alike = await other.fault(`{ showcase(similarTo: "${privatePackage}") { totalCount } }`);
    expect(alike.code).toBe('NOT_FOUND');
    const socket = watch(other, `subscription { timelineChanged(timelineId: "${id}") { id } }`);
    await until(() => socket.errors.length);
    expect(socket).toMatchObject({ data: [], errors: [{ extensions: { code: 'NOT_FOUND' } }] });
  });

  test("of one user is all that the user's token reaches, for an hour", async () => {
    const characterId = await newCharacter(home);
    const theirs = await newTimeline(home, { characterId, userId: 'bo' });
    const token = await newToken(home, 'cy');
    const own = await newTimeline(token, { characterId, userId: 'cy' });
    await importSession(token, { timelineId: own, events: goodEvents() });

    expect(await readTimeline(token, theirs, 'id')).toBeNull();
    expect(await readTimeline(token, own, 'character { timelines { nodes { id } } }')).toEqual({
      character: { timelines: { nodes: [{ id: own }] } },
    });
    expect(
      (await token.data('{ timelines(userId: "bo") { totalCount } }')).timelines.totalCount,
    ).toBe(0);
    await expect(newTimeline(token, { characterId, userId: 'bo' })).rejects.toThrow('FORBIDDEN');
    await expect(swap(token, own, privatePackage)).rejects.toThrow('NOT_FOUND');
    server.advance(HOUR);
    expect(await works(token)).toBe(false);
  });
});

describe('revoking a key', () => {
  test('ends it, and its tokens, codes and browsers', async () => {
    const writer = await newKey(server.owner, 'WRITER');
    const browser = await signIn(await newCode(writer));
    const apis = [writer, browser, await newToken(writer), await newToken(browser)];
    const code = await newCode(writer);
    expect(await Promise.all(apis.map(works))).not.toContain(false);
    await revoke(server.owner, writer);
    expect(await Promise.all(apis.map(works))).not.toContain(true);
    expect((await signIn(code)).key).toBeUndefined();
  });

  test('also ends what a request under way issues afterwards', async () => {
    const writer = await newKey(server.owner, 'WRITER');
    const { viewer } = await writer.data(VIEWER);
    const { token, code } = await writer.data(`mutation {
      revokeKey(id: "${viewer.id}") { id } token: createUserToken(userId: "ada") { secret } code: createSignInCode
    }`);
    expect(await works(apiAt(server.url, token.secret))).toBe(false);
    expect((await signIn(code)).key).toBeUndefined();
  });

  test('ends its open subscriptions before they learn anything more', async () => {
    const reader = await newKey(server.owner, 'READER');
    const id = await newTimeline(server.owner);
    const socket = watch(
      reader,
      `subscription { timelineChanged(timelineId: "${id}") { stepCount } }`,
    );
    await until(() => socket.data.length);
    await revoke(server.owner, reader);
    await record(server.owner, id, goodEvents());
    await until(() => socket.errors.length || socket.closeCode);
    expect(socket.data).toEqual([{ timelineChanged: { stepCount: 0 } }]);
    expect(['UNAUTHENTICATED', 4403]).toContain(
      socket.errors[0]?.extensions.code ?? socket.closeCode,
    );
  });
});

test("a sign-in code works once, for a day, with its maker's rights, and is no key itself", async () => {
  const reader = await newKey(server.owner, 'READER');
  const [code, late] = [await newCode(reader), await newCode(reader)];
  expect(await works(apiAt(server.url, code))).toBe(false);
  expect((await signIn(reader.key)).key).toBeUndefined();
  const browsers = (await Promise.all([signIn(code), signIn(code)])).filter(({ key }) => key);
  expect(browsers).toHaveLength(1);
  expect((await browsers[0]!.data(VIEWER)).viewer.role).toBe('READER');
  server.advance(DAY);
  expect((await signIn(late)).key).toBeUndefined();
  server.advance(29 * DAY);
  expect(await works(browsers[0]!)).toBe(false);
});

test('no secret is in the database', async () => {
  const admin = await server.newWorkspace();
  const browser = await signIn(await newCode(admin));
  const secrets = [
    OWNER_KEY,
    admin.key,
    browser.key,
    (await newToken(admin)).key,
    await newCode(admin),
  ];
  const collections = await server.platform.store.connection.db!.collections();
  const dump = JSON.stringify(await Promise.all(collections.map((rows) => rows.find().toArray())));
  expect(dump).toContain((await browser.data(VIEWER)).viewer.id);
  expect(secrets.filter((secret) => dump.includes(secret))).toEqual([]);
});

test('the owner key is in a private file, and only a chosen key replaces it', async () => {
  const file = join(server.home, 'owner.key');
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readFileSync(file, 'utf8').trim()).toBe(OWNER_KEY);

  const browser = await signIn(await newCode(server.owner));
  const replaced = apiAt(server.url, 'another-owner-key');
  await server.startPeer({ MIEN_OWNER_KEY: replaced.key });
  // This one finds the retired key in its home folder.
  await server.startPeer({ MIEN_HOME: server.home });
  expect(await Promise.all([server.owner, browser, replaced].map(works))).toEqual([
    false,
    false,
    true,
  ]);
});
