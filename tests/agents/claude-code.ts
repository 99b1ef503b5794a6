import { expect, test } from '@jest/globals';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
// eslint-disable-next-line @nx/enforce-module-boundaries -- The benchmark replays real logs with it.
import { replayLog, runHook } from '../../apps/bench/src/hooks/replay-log';
import type { Api } from '../support/api';
import { CHECKOUT_LOG, launchMien, ROOT } from '../support/cli';
import {
  goodEvents,
  HOUR,
  importSession,
  newKey,
  repeat,
  SESSION,
  swap,
  newPackage,
} from '../support/operations';
import type { TestServer } from '../support/test-server';

export function testClaudeCode(server: TestServer) {
  const PATIENT = { MIEN_HOOK_TIMEOUT_MS: '60000' };

  async function mien(words: string[], variables: Record<string, string>) {
    const { stdout, status } = await launchMien([...words, '--json'], {
      MIEN_HOME: server.home,
      ...variables,
    }).ended;
    return { status, ...JSON.parse(stdout) };
  }

  /** A new workspace, and hooks that report to it. */
  async function connected() {
    const api = await server.newWorkspace();
    const config = fs.mkdtempSync(join(server.home, "claude's settings "));
    const { command, folder } = await mien(['connect', 'claude-code'], {
      CLAUDE_CONFIG_DIR: config,
      MIEN_KEY: api.key,
    });
    let calls = 0;
    async function hook(
      session_id: string,
      hook_event_name: string,
      input = {},
      env: object = PATIENT,
    ) {
      const { stdout } = await runHook(
        command,
        { session_id, hook_event_name, cwd: '/srv/shop', ...input },
        { env: { ...env } },
      );
      return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
    }
    const read = (session: string, input = {}, env?: object) =>
      hook(
        session,
        'PostToolUse',
        {
          tool_name: 'Read',
          tool_input: { file_path: `/srv/shop/${++calls}.ts` },
          tool_use_id: `${calls}`,
          ...input,
        },
        env,
      );
    const reportTo = (url: string) =>
      fs.writeFileSync(join(folder, 'connection.json'), JSON.stringify({ url, key: api.key }));
    return { api, config, command, folder, hook, read, reportTo };
  }

  async function timelinesOf(api: Api): Promise<any[]> {
    const { timelines } = await api.data(`{ timelines { nodes {
    id state { lens { id } session { events } } sessions { nodes ${SESSION} }
  } } }`);
    return timelines.nodes.reverse();
  }

  const eventCounts = ({ sessions }: any) => sessions.nodes.map(({ events }: any) => events).sort();

  function report(api: Api, input: object): Promise<any> {
    const query = `mutation ($input: RunReportInput!) { reportRun(input: $input) {
    priorBlock timeline { id state { lens { id } session { events } } } session ${SESSION}
  } }`;
    return api.data(query, { input }).then(({ reportRun }) => reportRun);
  }

  test('a log replayed as hook calls gives the package that importing it gives', async () => {
    const { api, command, config, folder, hook } = await connected();
    // No hook tells of this edit.
    const lines = fs.readFileSync(CHECKOUT_LOG, 'utf8').split('\n');
    lines[10] = lines[10]!.replace(
      /"The file was updated.","is_error":false/,
      '"<tool_use_error>Not found</tool_use_error>","is_error":true',
    );
    expect(lines[10]).toContain('tool_use_error');
    const log = join(config, 'log.jsonl');
    fs.writeFileSync(log, lines.join('\n'));

    await replayLog(log, command, { transcript: join(config, 'transcript.jsonl'), env: PATIENT });
    const [{ sessions }] = await timelinesOf(api);
    const { 0: imported } = await mien(['import', log], { MIEN_KEY: api.key });
    expect(sessions.nodes).toMatchObject([
      { ending: 'ENDED', package: { id: imported.packageId } },
    ]);
    expect(await timelinesOf(api)).toHaveLength(1);

    const journals = fs.readdirSync(folder).filter((name) => name.endsWith('.jsonl'));
    const kept = journals.map((name) => fs.readFileSync(join(folder, name), 'utf8')).join();
    expect(kept).toContain('src/checkout/coupon.ts');
    expect(kept).not.toMatch(/npm test|checkout total|file content|Tests:/);

    // The Prior Block is not used up by a session that is cleared at once.
    const { priorBlock } = sessions.nodes[0].package;
    await api.data(
      `mutation { loadPackage(timelineId: "${imported.timelineId}", packageId: "${imported.packageId}") { __typename } }`,
    );
    expect(await hook('a', 'SessionStart', { source: 'startup' })).toBe(priorBlock);
    await hook('a', 'SessionEnd', { reason: 'clear' });
    expect(await hook('b', 'SessionStart', { source: 'clear' })).toBe(priorBlock);
  });

  test('parallel calls, subagents, compacting, resuming and a second session', async () => {
    const { api, hook, read } = await connected();
    await hook('a', 'SessionStart', { source: 'startup' });
    await hook('b', 'SessionStart', { source: 'startup' });
    await Promise.all([...'aaaaab'].map((session) => read(session)));
    await read('a', { agent_id: 'helper' });
    await hook('a', 'SessionStart', { source: 'compact' });
    await read('a');
    const open = (await timelinesOf(api)).map(({ state }) => state.session.events);
    expect(open).toEqual([6, 1]);

    await hook('a', 'SessionEnd');
    await read('a');
    await hook('a', 'SessionStart', { source: 'resume' });
    await read('a');
    await hook('a', 'SessionEnd');
    expect((await timelinesOf(api)).map(eventCounts)).toEqual([[1, 6], []]);
  });

  test('a change of task brings the agent one proposal, which it can take', async () => {
    const { api, config, hook } = await connected();
    const common = { transcript_path: join(config, 'transcript.jsonl') };
    await hook('a', 'SessionStart', common);
    const reading = repeat(20, ['Read', { file_path: '/srv/shop/a.ts' }], ['Grep', {}]);
    const building = repeat(
      15,
      ['Edit', { file_path: '/srv/shop/a.ts' }],
      ['Bash', { command: 'npm test' }],
    );
    const start = Date.now();
    const lines = [...reading, ...building].flatMap(([name, input], id) =>
      [
        { type: 'tool_use', id, name, input },
        { type: 'tool_result', tool_use_id: id, content: 'Fine' },
      ].map((block) => ({
        type: 'user',
        timestamp: new Date(start + id * 9000),
        message: { content: [block] },
      })),
    );
    fs.writeFileSync(
      common.transcript_path,
      lines.map((line) => `${JSON.stringify(line)}\n`).join(''),
    );

    const note = await hook('a', 'UserPromptSubmit', common);
    const [, timeline, lens] = /^Mien proposes.*"mien swap (\w+) (\w+)"/.exec(note)!;
    expect(await hook('a', 'UserPromptSubmit', common)).toBe('');
    await swap(api, timeline!, lens!);
    expect((await timelinesOf(api))[0].state.lens).toEqual({ id: lens });
  });

  test("the hook's program holds no schema library, which would double its start", () => {
    const code = (file: string) => fs.readFileSync(`${ROOT}dist/${file}`, 'utf8');
    const files = new Set(['mien-hook.cjs']);
    for (const file of files)
      for (const [, chunk] of code(file).matchAll(/\/([\w.-]+\.cjs)["`]/g))
        files.add(`chunks/${chunk}`);
    expect(files.size).toBeGreaterThan(1);
    expect([...files].filter((file) => code(file).includes('_zod'))).toEqual([]);
  });

  test('a server that hangs or is down breaks no hook, and loses no event', async () => {
    const { api, command, folder, hook, read, reportTo } = await connected();
    const silent = createServer((socket) => socket.resume().on('error', () => undefined)).listen(
      0,
      '127.0.0.1',
    );
    await once(silent, 'listening');
    reportTo(`http://127.0.0.1:${(silent.address() as AddressInfo).port}`);
    expect(await hook('a', 'SessionStart', {}, {})).toBe('');
    silent.close();
    await read('a');
    await read('a');
    await hook('a', 'SessionEnd');
    await read('crashed');
    const longAgo = new Date(Date.now() - 3 * HOUR);
    fs.utimesSync(join(folder, 'crashed.jsonl'), longAgo, longAgo);
    for (const input of [[], { hook_event_name: 'Stop', session_id: 'a' }])
      expect(await runHook(command, input)).toEqual({ stdout: '', stderr: '' });
    expect((await runHook(`echo '{"secret' | ${command}`, {})).stderr).toBe(
      "Mien's hook: Its input is not JSON.\n",
    );

    reportTo(server.url);
    await hook('b', 'UserPromptSubmit', { prompt: 'Hello' });
    const [live, late] = await timelinesOf(api);
    expect([live.state.session.events, eventCounts(late)]).toEqual([1, [1, 2]]);
    expect(fs.readdirSync(folder).sort()).toEqual(['a.jsonl', 'b.jsonl', 'connection.json']);
  });

  test('a report that is repeated or overlaps counts once, and gives the Prior Block again', async () => {
    const api = await server.newWorkspace();
    const { session } = await importSession(api, { events: goodEvents() });
    const run = { runId: 'run', start: true };
    const { priorBlock } = session.package;
    expect([await report(api, run), await report(api, run)]).toMatchObject([
      { priorBlock },
      { priorBlock },
    ]);

    const events = goodEvents().map((event, index) => ({
      ...event,
      at: new Date(index === 5 ? 0 : index * 9000),
    }));
    const overlapping = [
      [0, 4],
      [0, 9],
      [4, 7],
      [4, 16],
    ].map(([offset, end]) => ({ runId: 'run', offset, events: events.slice(offset, end) }));
    for (const input of overlapping) await Promise.all([report(api, input), report(api, input)]);
    const last = { runId: 'run', events, end: true };
    expect((await report(api, last)).session.events).toBe(16);
    expect(await report(api, { ...last, start: true })).toEqual({
      priorBlock: null,
      timeline: null,
      session: null,
    });
    await expect(report(await newKey(api, 'READER'), run)).rejects.toThrow('FORBIDDEN');
  });

  test("sessions side by side share the project's lenses", async () => {
    const api = await server.newWorkspace();
    const first = await report(api, { runId: 'first', start: true });
    const second = await report(api, { runId: 'second', events: goodEvents(), end: true });
    expect(second.timeline.id).not.toBe(first.timeline.id);
    await report(api, { runId: 'first', end: true });

    const { id, priorBlock } = second.session.package;
    expect(await report(api, { runId: 'third', start: true })).toMatchObject({
      priorBlock,
      timeline: { id: first.timeline.id, state: { lens: { id } } },
    });
    const worn = await newPackage(api, { project: 'other' });
    await swap(api, first.timeline.id, worn);
    expect((await report(api, { runId: 'fourth', start: true })).timeline).toMatchObject({
      id: second.timeline.id,
      state: { lens: { id: worn } },
    });
  });

  test('connect and disconnect leave the rest of a linked settings file as it was', async () => {
    const config = fs.mkdtempSync(join(server.home, 'claude-'));
    const [link, file] = [join(config, 'settings.json'), join(config, 'dotfile.json')];
    const before = '\ufeff{\r\n\t"model": "opus"\r\n}';
    fs.writeFileSync(file, before);
    fs.chmodSync(file, 0o664);
    fs.symlinkSync('dotfile.json', link);
    const variables = { CLAUDE_CONFIG_DIR: config, MIEN_KEY: 'a-key-to-keep-secret' };

    const { folder, changed, trouble } = await mien(['connect', 'claude-code'], variables);
    expect(trouble).toMatch(/key is unknown/);
    const text = fs.readFileSync(file, 'utf8');
    expect([changed, text.includes('SessionStart'), text.includes('a-key')]).toEqual([
      true,
      true,
      false,
    ]);
    expect(fs.statSync(join(folder, 'connection.json')).mode & 0o777).toBe(0o600);
    expect(await mien(['connect', 'claude-code'], variables)).toMatchObject({ changed: false });
    await mien(['disconnect', 'claude-code'], variables);
    expect(fs.readFileSync(link, 'utf8')).toBe(before);
    expect([fs.lstatSync(link).isSymbolicLink(), fs.statSync(file).mode & 0o777]).toEqual([
      true,
      0o664,
    ]);
    expect(fs.existsSync(folder)).toBe(false);

    fs.writeFileSync(file, '{\n"model": "opus",\n}');
    expect(await mien(['connect', 'claude-code'], variables)).toMatchObject({
      status: 1,
      error: { message: `${link}, line 3: not valid JSON. Nothing was changed.` },
    });
    expect([fs.readFileSync(file, 'utf8'), fs.existsSync(folder)]).toEqual([
      '{\n"model": "opus",\n}',
      false,
    ]);
  });
}
