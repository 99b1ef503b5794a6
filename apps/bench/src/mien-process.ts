import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';

/**
 * Resident memory in megabytes, as the operating system counts it, worker threads included.
 * On Linux a process's `peak` starts at its parent's size, so measure peaks while that is small.
 */
export interface Memory {
  now: number;
  peak: number;
}

export interface Usage extends Memory {
  cpuMs: number;
}

export interface MienProcess {
  /** The command's `--json` output. Rejects if the process ends without any. */
  output: Promise<unknown>;
  memory(): Promise<Usage>;
  /** Resolves once the process has had next to nothing to do for a second. */
  idle(): Promise<void>;
  /** Settles when the process has ended, with its memory at that moment. */
  ended: Promise<Memory>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Runs inside the child: reports its usage when asked and at exit, and ends it with its parent. */
const PROBE = `
  const report = () => process.connected && process.send({
    now: process.memoryUsage.rss() / 1e6,
    peak: process.resourceUsage().maxRSS * 1024 / 1e6,
    cpuMs: (process.cpuUsage().user + process.cpuUsage().system) / 1000,
  });
  if ((await import('node:worker_threads')).isMainThread) {
    process.on('message', report).on('exit', report);
    process.on('disconnect', () => process.kill(process.pid));
    process.channel.unref();
  }`;

const SETTING = /^(MIEN|OPENAI|MONGODB)_/;
const IDLE_CPU_MS_PER_SECOND = 20;

async function readJson(child: ChildProcess, command: string): Promise<unknown> {
  for await (const line of createInterface(child.stdout as Readable)) return JSON.parse(line);
  throw new Error(`"mien ${command}" ended without a result.`);
}

/**
 * Runs `mien`, or another built program, in a process of its own, with these settings and none of
 * the user's. It runs away from the user's `.env`, so paths must be absolute.
 */
export function startMien(
  words: string[],
  settings: Record<string, string>,
  built = 'mien',
): MienProcess {
  const program = createRequire(import.meta.url).resolve(`#dist/${built}.js`);
  const inherited = Object.entries(process.env).filter(([name]) => !SETTING.test(name));
  const child = fork(program, [...words, '--json'], {
    execArgv: ['--import', `data:text/javascript,${encodeURIComponent(PROBE)}`],
    cwd: dirname(program),
    env: { ...Object.fromEntries(inherited), ...settings },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  let latest: Usage = { now: NaN, peak: NaN, cpuMs: NaN };
  child.on('message', (usage: Usage) => (latest = usage));
  const ended = once(child, 'close').then(() => latest);

  async function usage(): Promise<Usage> {
    child.send('report');
    await once(child, 'message');
    return latest;
  }

  return {
    output: readJson(child, words.join(' ')),
    ended,
    memory: usage,
    async idle() {
      for (;;) {
        const { cpuMs } = await usage();
        await setTimeout(1000);
        if ((await usage()).cpuMs - cpuMs < IDLE_CPU_MS_PER_SECOND) return;
      }
    },
    async stop(signal) {
      child.kill(signal);
      await ended;
    },
  };
}
