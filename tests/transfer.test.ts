import { beforeAll, describe, expect, test } from '@jest/globals';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { apiAt } from './support/api';
import { launchMien } from './support/cli';
import { fillWorkspace, portraitOf } from './support/full-workspace';
import { forget, placesWith, remember, textsOf } from './support/memories';
import {
  endSession,
  fork,
  goodEvents,
  HOUR,
  newKey,
  newPackage,
  newTimeline,
  publish,
  readTimeline,
  record,
  revoke,
  showcaseIds,
  swap,
  withdraw,
} from './support/operations';
import {
  databaseOf,
  finishReplacing,
  formatRows,
  migrate,
  prepareCollections,
  scheduledJobs,
  upgradeRow,
} from './support/native';
import { managedDatabaseUri, useServer } from './support/test-server';
import { until } from './support/until';

const source = useServer();
const target = useServer();

let files = 0;
let made: Awaited<ReturnType<typeof fillWorkspace>>;

function mien(api, ...words: string[]) {
  return launchMien(['--json', ...words], {
    MIEN_HOME: source.home,
    MIEN_URL: api.url,
    MIEN_KEY: api.key,
  }).ended;
}

async function get(api, path: string): Promise<string> {
  const response = await fetch(api.url + path, { headers: { authorization: `Bearer ${api.key}` } });
  if (!response.ok) throw new Error(await response.text());
  return gunzipSync(await response.arrayBuffer()).toString();
}

async function post(api, path: string, body: string | Buffer) {
  const response = await fetch(api.url + path, {
    method: 'POST',
    body,
    headers: { authorization: `Bearer ${api.key}` },
  });
  const answer = JSON.parse(await response.text());
  return { ...answer, ...answer.errors?.[0], status: response.status };
}

const newFile = () => join(source.home, `file-${++files}.gz`);
const holdings = (api) =>
  api.data('{ characters { totalCount } timelines { totalCount } packages { totalCount } }');

const staged = async () =>
  (await target.platform.store.connection.listCollections()).filter(({ name }) =>
    name.startsWith('restoring'),
  );

beforeAll(async () => {
  made = await fillWorkspace(source.owner);
});

describe('a backup', () => {
  test('restored into a new installation gives the same states, recalls, showcase and keys', async () => {
    const other = await source.newWorkspace();
    await swap(other, await newTimeline(other), made.published);
    const file = newFile();
    expect((await mien(source.owner, 'backup', file)).status).toBe(0);
    expect(statSync(file).mode & 0o077).toBe(0);

    // The target's own index is loaded, and must not be believed afterwards.
    await showcaseIds(target.owner, { search: 'a cart' });
    expect(await mien(target.owner, 'restore', file)).toMatchObject({ status: 0 });
    expect(await portraitOf(target.owner)).toEqual(await portraitOf(source.owner));
    for (const order of [{}, { search: 'a cart' }])
      expect(await showcaseIds(apiAt(target.url, other.key), order)).toEqual(
        await showcaseIds(other, order),
      );
  });

  test('replaces data only when told to, and then takes back what came since', async () => {
    const backup = await get(target.owner, '/backup');
    const before = await portraitOf(target.owner);
    await target.owner.data(
      `mutation { remember(timelineId: "${made.chat}", text: "My sister sold her violin.") { id } }`,
    );
    const later = await portraitOf(target.owner);
    expect(later).not.toEqual(before);

    expect(await post(target.owner, '/restore', backup)).toMatchObject({
      status: 409,
      message: expect.stringMatching(/--replace/),
    });
    expect(
      (await post(target.owner, '/restore?replace=true', backup.slice(0, backup.length / 2)))
        .message,
    ).toMatch(/cut short/);
    expect(await portraitOf(target.owner)).toEqual(later);

    expect((await post(target.owner, '/restore?replace=true', backup)).status).toBe(200);
    expect(await portraitOf(target.owner)).toEqual(before);
  });

  test('brings back no key, user or memory that was taken back here after it', async () => {
    const api = await target.newWorkspace();
    const [key, kept] = [await newKey(api, 'READER'), await newKey(api, 'READER')];
    const erase = (userId: string) => api.data(`mutation { eraseUser(userId: "${userId}") }`);
    await erase('returned');
    const [stays, goes] = [
      await newTimeline(api, { userId: 'returned' }),
      await newTimeline(api, { userId: 'quillon' }),
    ];
    const [secret] = await remember(api, stays, 'I owe Zebedee money.', 'I knit.');
    await remember(api, goes, 'I breed axolotls.');
    const backup = await get(target.owner, '/backup');

    await Promise.all([revoke(api, key), erase('quillon'), forget(api, secret.id)]);
    expect((await post(target.owner, '/restore?replace=true', backup)).status).toBe(200);
    expect((await key.fault('{ viewer { id } }')).code).toBe('UNAUTHENTICATED');
    expect(await textsOf(kept, stays)).toEqual(['I knit.']);
    expect(await placesWith(target.platform.store, /Zebedee|axolotl|quillon/)).toEqual([]);
  });

  test.each([
    ['has no rows', (text: string) => `${text.split('\n')[0]}\n{"end":0}`, /lacks the owner's/],
    [
      'repeats a row',
      (text: string) =>
        text
          .replace(/^\["keys".*\n/m, '$&$&')
          .replace(/\d+\}\n$/, (end) => `${parseInt(end) + 1}}`),
      /repeats a row/,
    ],
    [
      'has a row without a field',
      (text: string) => text.replace('"stepCount"', '"other"'),
      /Line \d+/,
    ],
    [
      'has one bit wrong',
      (text: string) => gzipSync(text).map((byte, at, all) => byte ^ +(at === all.length - 6)),
      /damaged/,
    ],
  ])('that %s is refused, and leaves nothing', async (_, damage, cause) => {
    const before = await holdings(target.owner);
    const file = damage(await get(target.owner, '/backup')) as Buffer;
    expect((await post(target.owner, '/restore?replace=true', file)).message).toMatch(cause);
    expect([await holdings(target.owner), await staged()]).toEqual([before, []]);
  });

  test("is the owner's alone, and no export", async () => {
    const admin = await source.newWorkspace();
    const backup = await get(source.owner, '/backup');
    expect(backup).not.toContain(source.owner.key);
    await expect(get(admin, '/backup')).rejects.toThrow(/FORBIDDEN/);
    expect((await post(admin, '/restore?replace=true', backup)).status).toBe(403);
    expect((await post(admin, '/import', backup)).message).toMatch(/is a backup/);
  });
});

describe('an export', () => {
  test('of a workspace arrives whole in another, once however often it is imported', async () => {
    const file = newFile();
    await mien(source.owner, 'export', file);
    const api = await source.newWorkspace();
    const [first] = JSON.parse((await mien(api, 'import', file)).stdout);
    expect(first.status).toBe('imported');
    expect(await portraitOf(api, { ids: false })).toEqual(
      await portraitOf(source.owner, { ids: false }),
    );
    expect(JSON.parse((await mien(api, 'import', file)).stdout)[0].status).toBe('unchanged');

    await record(api, first.ids[made.agent], [{ kind: 'edit' }]);
    expect(JSON.parse((await mien(api, 'import', file)).stdout)[0].status).toBe('unchanged');
    expect((await mien(source.owner, 'export', file)).stderr).toMatch(/exists/);
  });

  test('is refused where a timeline went another way, though to the same state', async () => {
    const [here, there] = [await source.newWorkspace(), await source.newWorkspace()];
    const id = await newTimeline(here);
    const { ids } = await post(there, '/import', await get(here, '/export'));
    await remember(here, id, 'I knit.');
    await remember(there, ids[id], 'I row.');
    expect((await post(there, '/import', await get(here, '/export'))).message).toMatch(
      /here already, with another history/,
    );
  });

  test.each(['user=lin', 'timeline=FORK'])(
    "(%s) takes its packages' links and user along to new ids",
    async (selection) => {
      const [here, there] = [await source.newWorkspace(), await source.newWorkspace()];
      const parent = await newTimeline(here, { userId: 'lin' });
      const [{ id: memoryId }] = await remember(here, parent, 'The cart is flaky.');
      const id = await fork(here, parent);
      const work = (path: string) => [{ kind: 'edit', path, memoryId }, ...goodEvents(path)];
      await record(here, id, work('src/ended.ts'));
      await endSession(here, id);
      await record(here, id, work('src/open.ts'));

      const file = await get(here, `/export?${selection.replace('FORK', id)}`);
      const { ids } = await post(there, '/import', file);
      await endSession(there, ids[id]);
      const { memories } = await readTimeline(there, ids[id], 'memories { nodes { id } }');
      const linked = { links: [memories.nodes[0].id] };
      const packages = async () => (await there.data('{ packages { nodes { links } } }')).packages;
      expect(linked.links).not.toEqual([memoryId]);
      expect(await packages()).toEqual({ nodes: [linked, linked] });

      await there.data('mutation { eraseUser(userId: "lin") }');
      expect(await packages()).toEqual({ nodes: [] });
    },
  );

  test('that is made while writing goes on is of one moment', async () => {
    const [here, there] = [await source.newWorkspace(), await source.newWorkspace()];
    const id = await newTimeline(here);
    const files: string[] = [];
    const writing = (async () => {
      for (let count = 0; files.length < 5; count++) await remember(here, id, `Stamp ${count}.`);
    })();
    await until(async () => (await textsOf(here, id)).length > 0);
    while (files.length < 5) files.push(await get(here, '/export'));
    await writing;
    for (const file of files.reverse()) {
      expect(file.match(/^\["memories"/gm)).toHaveLength(
        Number(/"stepCount":(\d+)/.exec(file)![1]),
      );
      expect((await post(there, '/import', file)).status).toBe(200);
    }
  });

  test('has a fork after its parent, though a slow clock dated it earlier', async () => {
    const api = await source.newWorkspace();
    const _id = await fork(api, await newTimeline(api));
    await source.platform.store.timelines.model.updateMany({ _id }, { createdAt: new Date(0) });
    const { counts } = await post(
      await source.newWorkspace(),
      '/import',
      await get(api, '/export'),
    );
    expect(counts.timelines.added).toBe(2);
  });

  test('that is still being uploaded is in no file that a crash would leave', async () => {
    const text = await get(source.owner, '/export?user=ada');
    const upload = request(`${source.url}/import`, {
      method: 'POST',
      headers: { authorization: `Bearer ${source.owner.key}` },
    });
    const answer = once(upload, 'response');
    const uploads = () => readdirSync(tmpdir()).filter((name) => name.startsWith('mien-upload'));
    const before = uploads();
    // More than the sockets hold, so the server has stored some of it.
    await new Promise((sent) => upload.write(`${' '.repeat(2 ** 20)}\n`.repeat(12), sent));
    expect(uploads()).toEqual(before);
    upload.end(text);
    expect(await json((await answer)[0])).toMatchObject({ counts: { timelines: { present: 2 } } });
  });

  test("keeps its ids when the owner imports it, and doubles none of a new installation's seeds", async () => {
    const fresh = await source.startPeer({
      MONGODB_URI: managedDatabaseUri(source.home, 'fresh'),
      MIEN_OWNER_KEY: source.owner.key,
    });
    const api = apiAt(fresh.url, source.owner.key);
    expect((await post(api, '/import', await get(source.owner, '/export'))).status).toBe(200);
    expect(await portraitOf(api, { published: false })).toEqual(
      await portraitOf(source.owner, { published: false }),
    );
  });

  test('of a user holds nothing of another', async () => {
    const text = await get(source.owner, '/export?user=ada');
    expect(text).toContain('violin');
    expect(text).not.toContain('zebra');
    const api = await source.newWorkspace();
    await post(api, '/import', text);
    expect((await api.data('{ timelines { nodes { userId } } }')).timelines.nodes).toEqual([
      { userId: 'ada' },
      { userId: 'ada' },
    ]);
    await expect(get(source.owner, '/export?user=nobody')).rejects.toThrow(/has no timeline/);
    await expect(get(await newKey(source.owner, 'WRITER'), '/export')).rejects.toThrow(/FORBIDDEN/);
  });

  test('of a fork holds what it inherited, and nothing that its parent did later', async () => {
    const text = await get(source.owner, `/export?timeline=${made.fork}`);
    expect(text).not.toContain('Lisbon');
    const api = await source.newWorkspace();
    await post(api, '/import', await get(source.owner, `/export?timeline=${made.chat}`));
    const { ids } = await post(api, '/import', text);
    const fields =
      'stepCount state { beliefs { name value } } recall(query: "Who is musical?") { memory { text } }';
    expect(await readTimeline(api, ids[made.fork], fields)).toEqual(
      await readTimeline(source.owner, made.fork, fields),
    );
  });

  test.each([
    ['is cut short', (text: string) => text.slice(0, -20), /cut short/],
    [
      'lacks a step',
      (text: string) => text.replace(/^\["steps".*"number":1,.*\n/m, ''),
      /step 1 is missing/,
    ],
    [
      'lacks its character',
      (text: string) =>
        text
          .replace(/^\["characters".*\n.*\n/m, '')
          .replace(/\d+\}\n$/, (end) => `${parseInt(end) - 2}}`),
      /among its characters/,
    ],
    [
      'repeats a memory',
      (text: string) => text.replace(/^\["memories".*\n/m, '$&$&'),
      /repeats an earlier line/,
    ],
    [
      'has damaged events',
      (text: string) => text.replace(/("moments":\{"\$binary":\{"base64":")..../, '$1////'),
      /events cannot be read/,
    ],
    ['slips in a key', (text: string) => text.replace('["memories"', '["keys"'), /Line \d+/],
    [
      'is of a later format',
      (text: string) => text.replace('"formatVersion":1', '"formatVersion":99'),
      /Upgrade Mien/,
    ],
    ['is another file', () => 'NAME: line\n', /neither an export nor a backup/],
  ])('that %s is refused, and nothing is written', async (_, damage, cause) => {
    const api = await source.newWorkspace();
    const before = await holdings(api);
    const text = damage(await get(source.owner, `/export?timeline=${made.chat}`));
    expect((await post(api, '/import', text)).message).toMatch(cause);
    expect(await holdings(api)).toEqual(before);
  });

  test("is no way to read another workspace's private package", async () => {
    const [author, api] = [await source.newWorkspace(), await source.newWorkspace()];
    const [hidden, own] = [await newPackage(author), await newPackage(api)];
    await withdraw(author, await publish(author, hidden));
    const id = await newTimeline(api, { profile: 'conversation', userId: hidden });
    await api.data(
      `mutation { takeTurn(input: { timelineId: "${id}", text: "${hidden}", reply: false }) { step } }`,
    );
    expect(await get(api, `/export?timeline=${id}`)).not.toContain('["packages"');

    const wearer = await newTimeline(api);
    await swap(api, wearer, own);
    const forged = (await get(api, `/export?timeline=${wearer}`)).replaceAll(
      `"id":"${own}"`,
      `"id":"${hidden}"`,
    );
    expect((await post(await source.newWorkspace(), '/import', forged)).message).toMatch(
      /names a package that it lacks/,
    );
  });

  test('that a browser unpacked and an editor saved is read all the same', async () => {
    const file = newFile();
    writeFileSync(
      file,
      `\ufeff${(await get(source.owner, '/export?user=ada')).replaceAll('\n', '\r\n')}\r\n`,
    );
    expect(
      JSON.parse((await mien(await source.newWorkspace(), 'import', file)).stdout)[0].counts
        .timelines.added,
    ).toBe(2);
  });
});

// Once a format is released its files never change. A new format gets a folder of its own.
describe('files of format 1', () => {
  const fixture = (name: string) => new URL(`fixtures/format-1/${name}`, import.meta.url).pathname;
  const expected = () => JSON.parse(readFileSync(fixture('portrait.json'), 'utf8'));

  test('the export opens', async () => {
    const api = await source.newWorkspace();
    await mien(api, 'import', fixture('export.jsonl.gz'));
    expect(await portraitOf(api, { ids: false })).toEqual(expected());
  });

  test('the backup opens', async () => {
    await mien(target.owner, 'restore', fixture('backup.jsonl.gz'), '--replace');
    expect(await portraitOf(target.owner, { ids: false })).toEqual(expected());
  });
});

describe('migrations', () => {
  const doubling = { things: (row) => ({ ...row, size: row.size * 2 }) };
  const naming = { things: (row) => ({ ...row, name: `size ${row.size}` }), others: (row) => row };

  async function oldDatabase(name: string) {
    const database = target.platform.store.connection.getClient().db(name);
    await migrate(database, []);
    await database
      .collection<any>('things')
      .insertMany(Array.from({ length: 250 }, (_, size) => ({ _id: `t${size}`, size })));
    const sizes = async () =>
      (await database.collection('things').find().sort({ size: 1 }).toArray()).map(
        ({ size, name }) => [size, name],
      );
    return { database, sizes };
  }
  const UPGRADED = Array.from({ length: 250 }, (_, size) => [size * 2, `size ${size * 2}`]);

  test('run in order and once, when several servers start together', async () => {
    const { database, sizes } = await oldDatabase('together');
    await Promise.all([1, 2, 3].map(() => migrate(database, [doubling, naming])));
    expect(await sizes()).toEqual(UPGRADED);
    expect(upgradeRow('things', { _id: 'a', size: 2 }, 2, [doubling, naming])).toEqual({
      _id: 'a',
      size: 2,
      name: 'size 2',
    });
  });

  test('go on where one broke off', async () => {
    const { database, sizes } = await oldDatabase('broken');
    let rows = 0;
    const failing = { things: (row) => (++rows > 150 ? JSON.parse('{') : doubling.things(row)) };
    await expect(migrate(database, [failing])).rejects.toThrow();
    await migrate(database, [doubling, naming]);
    expect(await sizes()).toEqual(UPGRADED);
  });

  test('leave a later database untouched', async () => {
    const { database } = await oldDatabase('later');
    await migrate(database, [doubling]);
    const before = await formatRows(database).findOne();
    await expect(migrate(database, [])).rejects.toThrow(/has format 2.*Upgrade Mien/);
    expect(await formatRows(database).findOne()).toEqual(before);
  });
});

test('what a restore had staged in part when its server died is deleted, once it is surely dead', async () => {
  const database = databaseOf(target.platform.store.connection);
  await database.collection<any>('restoring-2-steps').insertOne({ _id: 'staged' });
  for (const [age, left] of [
    [0, 1],
    [HOUR, 0],
  ] as const) {
    const restore = { id: '2', staged: false, touchedAt: Date.now() - age };
    await formatRows(database).updateOne({}, { $set: { restore } });
    await scheduledJobs(target.platform)
      .find(({ name }) => name === 'finish-erasures')
      .run();
    expect(await staged()).toHaveLength(left);
  }
});

test('a restore that was staged when the server died is put in place by the next start', async () => {
  const { connection, workspaces } = target.platform.store;
  const database = databaseOf(connection);
  await prepareCollections(connection, 'restoring-1-');
  await database.collection<any>('restoring-1-workspaces').insertOne({ _id: 'restored' });
  await formatRows(database).updateOne({}, { $set: { restore: { id: '1', staged: true } } });
  await database.renameCollection('restoring-1-steps', 'steps', { dropTarget: true });
  await finishReplacing(connection);
  expect(await workspaces.model.find().lean()).toEqual([{ _id: 'restored' }]);
  expect(await staged()).toEqual([]);
});
