import { execFileSync, spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { CHECKOUT } from '../checkout';
import type { ScratchServer } from '../scratch-server';
import { takeTurns } from './take-turns';

const SEEDS = join(CHECKOUT, 'seeds');

export interface CommandTime {
  command: string;
  ms: number;
  timesBareNode: number;
  hasTarget: boolean;
}

function hookInput(call: number): string {
  return JSON.stringify({
    session_id: 'timed',
    cwd: '/srv/timed',
    hook_event_name: 'PostToolUse',
    tool_use_id: `call_${call}`,
    tool_name: 'Bash',
    tool_input: { command: 'cd web && npm test 2>&1 | tail -40' },
    tool_response: { stdout: 'PASS src/cart.test.ts\n'.repeat(40), stderr: '' },
  });
}

/** No variable of the user's is passed on: some, such as NODE_EXTRA_CA_CERTS, slow bare Node down. */
export async function measureCommands(
  { settings }: ScratchServer,
  folder: string,
  rounds: number,
): Promise<{ bareMs: number; commands: CommandTime[] }> {
  const options = { cwd: folder, env: { ...settings, MIEN_HOOK_TIMEOUT_MS: '60000' } };
  const { resolve } = createRequire(import.meta.url);
  const [program, hook] = [resolve('#dist/mien.cjs'), resolve('#dist/mien-hook.cjs')];
  const node = (...words: string[]): string =>
    execFileSync(process.execPath, words, { ...options, encoding: 'utf8', stdio: 'pipe' });
  const mien =
    (...words: string[]) =>
    (): string =>
      node(program, ...words);

  const connect = mien('connect', 'claude-code', '--settings', 'settings.json', '--json');
  const journals = (JSON.parse(connect()) as { folder: string }).folder;
  const timeline = mien('timelines', 'start', 'Puck', 'ada', '--quiet')().trim();
  let calls = 0;
  function callHook(): void {
    const input = hookInput((calls += 1));
    // A hook never fails: it only says what went wrong.
    const { stderr } = spawnSync(process.execPath, [hook, journals], { ...options, input });
    if (stderr.length > 0) throw new Error(stderr.toString());
  }

  const targeted = {
    '`mien --help`': mien('--help'),
    '`mien inspect`, a log': mien('inspect', join(SEEDS, 'logs/checkout-bug.jsonl')),
    '`mien inspect`, a card': mien('inspect', join(SEEDS, 'cards/sunniva.json')),
    '`mien inspect`, a story': mien('inspect', join(SEEDS, 'stories/the-ferry/script.txt')),
    'A hook call': callHook,
  };
  const { bareMs, ...times } = await takeTurns(
    {
      bareMs: () => node('-e', '0'),
      ...targeted,
      '`mien characters`': mien('characters'),
      '`mien state`': mien('state', timeline),
      '`mien remember`': mien('remember', timeline, 'Ada keeps bees.'),
      '`mien recall`': mien('recall', timeline, 'What does Ada keep?'),
      '`mien showcase`, a search': mien('showcase', 'debugging a stubborn bug'),
      '`mien import`, a log': mien('import', join(SEEDS, 'logs/checkout-bug.jsonl')),
    },
    rounds,
  );
  const commands = Object.entries(times).map(([command, ms]) => ({
    command,
    ms,
    timesBareNode: ms / bareMs,
    hasTarget: command in targeted,
  }));
  return { bareMs, commands };
}
