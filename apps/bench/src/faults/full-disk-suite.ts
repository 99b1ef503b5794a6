import { Fault } from '@mien/faults';
import { execFile } from 'node:child_process';
import { appendFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withScratchFolder } from '../scratch-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { auditTable } from './audit';
import { underLoad, type Victims } from './under-load';

const FILLS = 3;
/** MongoDB builds no index with less than 500 MB free. */
const DISK = '700m';
/** Set for the run that has the small disk. */
const MOUNTED = 'MIEN_BENCH_SMALL_DISK';
const CALM_MS = 2000;
const NAMES_THE_CAUSE = /disk|space/i;

async function fill(path: string): Promise<void> {
  const block = Buffer.alloc(2 ** 24);
  try {
    for (;;) await appendFile(path, block);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
  }
}

/** Fills the disk until mongod stops, tries to start it, and makes room. Returns what a user is told. */
async function runOutOfRoom(disk: string, victims: Victims): Promise<string[]> {
  const ballast = join(disk, 'ballast');
  await victims.load.nextWrite();
  await sleep(CALM_MS);
  let stopped: string | undefined;
  void victims.database.exited.then((reason) => (stopped = reason));
  // mongod frees old journal files now and then.
  while (!stopped) await Promise.all([fill(ballast), sleep(100)]);
  const refused = await victims.restartDatabase().then(
    () => [],
    ({ message }: Error) => [message],
  );
  await rm(ballast);
  await victims.restartDatabase();
  return [stopped, ...refused];
}

async function runOn(disk: string, { size = FILLS, progress }: SuiteOptions): Promise<SuiteResult> {
  const told: string[] = [];
  const { found, missed } = await underLoad(disk, progress, async (victims) => {
    for (let fills = 0; fills < size; fills++) told.push(...(await runOutOfRoom(disk, victims)));
  });
  const unclear = told.filter((message) => !NAMES_THE_CAUSE.test(message.replaceAll(disk, '')));
  return {
    json: { fills: size, ...found, told },
    text: told.join('\n'),
    missed: [...missed, ...unclear.map((message) => `This does not name the cause: ${message}`)],
  };
}

/** Runs itself again in a mount namespace of its own, with a small tmpfs that nothing else sees. */
export async function run(options: SuiteOptions): Promise<SuiteResult> {
  const disk = process.env[MOUNTED];
  if (disk) return runOn(disk, options);
  return withScratchFolder(async (folder) => {
    const script = `mount -t tmpfs -o size=${DISK} tmpfs "$${MOUNTED}" && exec "$@"`;
    const bench = [process.execPath, ...process.argv.slice(1, 2), 'full-disk', '--json'];
    const words = ['sh', '-c', script, 'sh', ...bench, '--size', String(options.size ?? FILLS)];
    const env = { ...process.env, [MOUNTED]: folder };
    const output = await new Promise<string>((resolve) => {
      const flags = ['--map-root-user', '--mount'];
      const child = execFile('unshare', [...flags, ...words], { env }, (_, out) => resolve(out));
      child.stderr?.pipe(process.stderr);
    });
    if (!output)
      throw new Fault('UNAVAILABLE', 'The trial did not finish. It needs Linux, and `unshare`.');
    const { missed, ...json } = JSON.parse(output);
    return { json, text: auditTable({ [`After ${json.fills} full disks`]: json }), missed };
  });
}
