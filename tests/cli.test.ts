import { beforeAll, describe, expect, test } from '@jest/globals';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { CHECKOUT_LOG, launchMien } from './support/cli';
import { newTimeline, readTimeline } from './support/operations';
import { useServer } from './support/test-server';

const server = useServer();

const run = (words: string[], variables = {}) =>
  launchMien(words, { MIEN_HOME: server.home, ...variables }).ended;

async function text(...words: string[]): Promise<string> {
  const { status, stdout, stderr } = await run(words);
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

const json = async (...words: string[]) => JSON.parse(await text(...words, '--json'));

function write(name: string, content: string): string {
  writeFileSync(join(server.home, name), content);
  return join(server.home, name);
}

let imported: any;
beforeAll(async () => {
  [imported] = await json('import', CHECKOUT_LOG);
});

describe('files', () => {
  test('inspect finds, with no server, what import stores', async () => {
    const { stdout } = await run(['inspect', CHECKOUT_LOG, '--json'], {
      MIEN_HOME: join(server.home, 'none'),
    });
    const { content } = await json('packages', 'export', imported.packageId);
    expect(JSON.parse(stdout)).toMatchObject({
      kind: 'agent-log',
      toolCalls: imported.toolCalls,
      failedCalls: imported.failedCalls,
      lens: content.lens,
      priorBlock: expect.stringMatching(/^\[prior-block/),
    });
  });

  test('a folder is imported file by file, and each bad file is named with its cause', async () => {
    const lines = readFileSync(CHECKOUT_LOG, 'utf8').split('\n');
    mkdirSync(join(server.home, 'logs'));
    write(
      'logs/a-broken.jsonl',
      lines.map((line, index) => (index === 4 ? line.slice(0, 30) : line)).join('\n'),
    );
    write('logs/b-empty.jsonl', '');
    write('logs/c-foreign.json', '{"name": "shop"}');
    write('logs/d-copy.jsonl', `${lines.join('\n')}{"type": "assis`);
    const { status, stdout, stderr } = await run(['import', join(server.home, 'logs'), '--json']);
    expect(JSON.parse(stdout)).toMatchObject([
      { status: 'failed', detail: expect.stringMatching(/a-broken\.jsonl.*line 5/) },
      { status: 'failed', detail: expect.stringMatching(/b-empty\.jsonl.*empty/) },
      { status: 'failed', detail: expect.stringContaining('c-foreign.json') },
      { status: 'unchanged', packageId: imported.packageId },
    ]);
    expect(stderr).toMatch(/d-copy\.jsonl.*line 58/);
    expect(status).toBe(1);
  });

  test('a package goes to another workspace as a file, unless it has no hash', async () => {
    const file = await text('packages', 'export', imported.packageId);
    const other = await server.newWorkspace();
    const files = [
      write('good.json', file),
      write('bad.json', file.replace(/"profileHash".*/, '')),
    ];
    const { stderr } = await run(['import', ...files], { MIEN_KEY: other.key });
    expect(stderr).toMatch(/bad\.json, line \d+: .*profileHash: is missing/);
    expect((await other.data('{ packages { nodes { file status } } }')).packages.nodes).toEqual([
      { file, status: 'PRIVATE' },
    ]);
  });

  test('an edited profile becomes a new one, on which the old lenses are refused', async () => {
    const profile = await json('profiles', 'export', 'coding');
    profile.axes.flow.halfLifeSeconds += 1;
    await text('import', write('mine.json', JSON.stringify({ ...profile, name: 'mine' })));
    const id = await newTimeline(server.owner, { profile: 'mine' });
    const { status, stdout } = await run(['swap', id, imported.packageId, '--json']);
    expect([status, JSON.parse(stdout).__typename]).toEqual([1, 'IncompatibleProfile']);
  });

  test('feeding a log that the profile cannot read starts no session', async () => {
    const id = await newTimeline(server.owner, { profile: 'conversation' });
    expect((await run(['feed', id, CHECKOUT_LOG])).stderr).toMatch(/has no event kind/);
    expect(await readTimeline(server.owner, id, 'stepCount')).toEqual({ stepCount: 0 });
  });
});

test.each([
  ['packages', 'id'],
  ['characters', 'id'],
  ['timelines', 'id'],
  ['workspaces', 'id'],
  ['keys', 'id'],
  ['showcase', 'id'],
  ['profiles', 'hash'],
])('mien %s lists the same things as a table and as JSON', async (command, field) => {
  const [table, items] = await Promise.all([text(command), json(command)]);
  const firstIds = table.split('\n').flatMap((line) => /\b[0-9a-f]{24,64}\b/.exec(line) ?? []);
  expect(firstIds).toEqual(items.map((item: any) => item[field]));
});

test('a package is published, found by its filters, loaded, shown and withdrawn', async () => {
  const { packageId, timelineId } = imported;
  await text('publish', packageId, '--summary', 'Coupons\u001b[2J and tax');
  const filters =
    '--profile coding --model example-model --tech TypeScript --flags got-stuck,recovered --no-examples --sort newest';
  expect(await json('showcase', ...filters.split(' '))).toMatchObject([
    { id: packageId, summary: 'Coupons [2J and tax' },
  ]);
  await text('swap', timelineId, packageId, '--load');
  expect(await json('feed', timelineId, CHECKOUT_LOG)).toMatchObject({
    lensId: packageId,
    priorBlock: expect.any(String),
  });
  expect(await text('timelines', 'show', timelineId)).toContain(`Lens      ${packageId}`);
  expect(await json('withdraw', packageId)).toMatchObject({ status: 'WITHDRAWN' });
});

test('a key is made, used and revoked', async () => {
  const { secret, key } = await json('keys', 'create', 'dashboard', '--role', 'reader');
  const failure = async () => {
    const { status, stdout } = await run(['characters', 'create', 'A', '--json'], {
      MIEN_KEY: secret,
    });
    return [status, JSON.parse(stdout).error.code];
  };
  expect(await failure()).toEqual([1, 'FORBIDDEN']);
  await text('keys', 'revoke', key.id);
  expect(await failure()).toEqual([1, 'UNAUTHENTICATED']);
  expect(await text('keys', 'link')).toContain(`${server.url}/#code=`);
});

describe('finding out what is wrong', () => {
  const statuses = ({ checks }: any) =>
    Object.fromEntries(checks.map(({ name, status }: any) => [name, status]));

  test('doctor finds a working installation in order', async () => {
    expect(statuses(await json('doctor'))).toMatchObject({
      node: 'ok',
      database: 'ok',
      'embedding model': 'ok',
      server: 'ok',
    });
  });

  test('doctor says what is missing and how to get it', async () => {
    const { status, stdout } = await run(['doctor'], {
      MIEN_HOME: write('a-file', ''),
      MIEN_CACHE: join(server.home, 'empty'),
      MIEN_URL: server.url,
    });
    expect(status).toBe(1);
    expect(stdout).toMatch(/data folder +problem.*Set\s+MIEN_HOME/s);
    expect(stdout).toMatch(/embedding model +note +The first start downloads/);
    expect(stdout).toMatch(/voice +note +The built-in voice.*is\s+downloaded/s);
  });

  test('doctor names the models that are set, and what they lack', async () => {
    const { stdout } = await run(['doctor'], {
      MIEN_CHAT_MODEL: 'talker',
      MIEN_ANALYSIS_MODEL: 'reader',
      MIEN_CONTEXT_TOKENS: '1024',
      OPENAI_BASE_URL: server.url,
    });
    expect(stdout).toMatch(new RegExp(`voice +ok +talker at ${server.url}`));
    expect(stdout).toMatch(/analysis model +problem.*MIEN_CONTEXT_TOKENS/);
  });

  test('a server that is not Mien, and a mistyped option, are each one line', async () => {
    const stranger = createServer((_, response) => response.end('null')).listen(0, '127.0.0.1');
    await once(stranger, 'listening');
    const MIEN_URL = `http://127.0.0.1:${(stranger.address() as AddressInfo).port}`;
    const { stderr } = await run(['characters'], { MIEN_URL }).finally(() => stranger.close());
    expect(stderr).toMatch(/^mien: .*Mien server.*MIEN_URL\.\n$/);
    expect((await run(['showcase', '--axis', 'joy'])).stderr).toMatch(
      /^mien: --axis: "joy" is not one of .*flow\.\n$/,
    );
  });
});

describe('characters', () => {
  async function chat(lines: string[], ...words: string[]) {
    const launched = launchMien(['chat', ...words, '--no-reply'], { MIEN_HOME: server.home });
    launched.child.stdin!.end(lines.join('\r\n'));
    return launched.ended;
  }

  test('a file makes the same character as the seed that it is', async () => {
    const file = 'seeds/characters/2-puck.json';
    const { id } = await json('characters', 'create', 'Robin', '--file', file);
    const state = async (wanted: string) =>
      JSON.parse((await chat([], wanted, '--json')).stdout).state;
    expect(await state(id)).toEqual(await state('puck'));
  });

  test.each([
    ['{\n"name": "A",\n"beliefs": [{ "name": "a", "statement": "I am.", "value": 7 }]}', /line 3/],
    ['{ "name": "A", "belief": [] }', /belief/],
    ['{}', /Give a name/],
  ])('the file %j is refused', async (content, message) => {
    const refused = await run(['characters', 'create', '--file', write('bad.json', content)]);
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });

  test('a character is deleted by its whole name, and only with --yes', async () => {
    const { id } = await json('characters', 'create', 'Mayfly');
    await text('timelines', 'start', 'mayf', 'ada');
    await expect(text('characters', 'delete', 'Mayfly')).rejects.toThrow('Add --yes');
    await expect(text('characters', 'delete', 'Mayf', '--yes')).rejects.toThrow('no character');
    expect(await json('characters', 'delete', 'Mayfly', '--yes')).toEqual({ id, timelines: 1 });
  });

  test('a chat takes commands between its messages', async () => {
    const lines = ['You are worthless.', '/edit You are wonderful.', '/why self_worth'];
    const more = ['/dial humor 0.9', 'Be less formal.', '/review', '/undo', '/sleep'];
    const { status, stdout } = await chat([...lines, ...more], 'gregor');
    expect(status).toBe(0);
    expect(stdout).toMatch(/spoke for it\.\s+"You are\s+wonderful/);
    expect(stdout).not.toContain('spoke against it');
    expect(stdout).toMatch(/formality 0.720 → 0.570.*is undone.*Slept.*humor 0.90/s);
  });
});
