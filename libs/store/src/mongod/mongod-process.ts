import { Fault } from '@mien/faults';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, renameSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type FileLock, lockFile } from './file-lock';
import { LOOPBACK, WrongPort } from './free-port';
import { firstError, isListening } from './mongod-log';
import { poll } from './poll';

const STOP_PATIENCE_MS = 60_000;
const EXIT_CANNOT_LISTEN = 48;
const EXIT_INCOMPATIBLE_DATA = 62;
const LITTLE_ROOM_BYTES = 32 * 2 ** 20;
const FULL_DISK = 'the disk is full; free some space and start again';
const IS_WINDOWS = process.platform === 'win32';

/**
 * Becomes mongod, and leaves a subshell that sends SIGTERM to their process group when standard
 * input closes, which it does however the server ends. So no mongod is left running, and no
 * stored process id is ever signalled.
 */
const TETHER = 'exec 4<&0; (read -r _ <&4; kill 0) 3>&- & exec "$@" 4<&-';

export interface MongodProcess {
  address: string;
  log: string;
  /** Settles with the reason when the process ends, asked or not. */
  ended: Promise<string>;
  stop(): Promise<void>;
}

export interface Launch {
  program: string;
  folder: string;
  port: number;
  flags: string[];
  /** It is not waited for, and its failure is not this start's. */
  meanwhile?: () => Promise<unknown>;
}

/** Every mongod inherits this lock, so getting it means that the one before has gone. */
export async function awaitPreviousMongod(
  folder: string,
  progress: (message: string) => void,
): Promise<FileLock> {
  const path = join(folder, 'process.lock');
  const atOnce = await lockFile(path, 0);
  if (atOnce) return atOnce;
  progress('Waiting for the previous MongoDB to finish stopping…');
  const lock = await lockFile(path, STOP_PATIENCE_MS);
  if (lock) return lock;
  throw new Fault(
    'CONFLICT',
    `A mongod from an earlier start still runs in ${folder}. Stop it and start again; ` +
      `its process id is in ${join(folder, 'data', 'mongod.lock')}.`,
  );
}

/** Starts mongod on loopback with authentication on, and waits until it listens. */
export async function launchMongod(launch: Launch, lock: FileLock): Promise<MongodProcess> {
  const log = join(launch.folder, 'mongod.log');
  if (existsSync(log)) renameSync(log, join(launch.folder, 'mongod.previous.log'));
  const output = openSync(log, 'a', 0o600);
  const child = spawnTethered(launch, output, lock);
  closeSync(output);

  let reason: string | undefined;
  const ended = explainEnd(child, log).then((explanation) => (reason = explanation));
  launch.meanwhile?.().catch(() => undefined);
  await poll(async () => reason !== undefined || (await isListening(log)));
  if (reason) {
    // Of two that bind one port together, the loser aborts instead of exiting with the code.
    const lostPort = child.exitCode === EXIT_CANNOT_LISTEN || /already in use/.test(reason);
    throw lostPort ? new WrongPort(reason) : new Fault('UNAVAILABLE', reason);
  }

  return {
    address: `${LOOPBACK}:${launch.port}`,
    log,
    ended,
    async stop() {
      if (IS_WINDOWS) child.kill();
      else child.stdin?.destroy();
      const lastResort = setTimeout(() => child.kill('SIGKILL'), STOP_PATIENCE_MS);
      await ended;
      clearTimeout(lastResort);
    },
  };
}

/** Then the log cannot say so. */
function isDiskFull(log: string): Promise<boolean> {
  return statfs(dirname(log)).then(
    ({ bavail, bsize }) => bavail * bsize < LITTLE_ROOM_BYTES,
    () => false,
  );
}

async function explainEnd(child: ChildProcess, log: string): Promise<string> {
  const ending = await once(child, 'exit').then(
    ([code, signal]) => {
      if (code === EXIT_INCOMPATIBLE_DATA) {
        return 'cannot open data of another MongoDB version; put the one that wrote it on the PATH';
      }
      return signal ? `was ended by ${signal}` : `exited with code ${code}`;
    },
    (error: Error) => `could not be run: ${error.message}`,
  );
  const cause = (await isDiskFull(log)) ? FULL_DISK : await firstError(log);
  return `mongod ${ending}${cause ? ` (${cause})` : ''}. Its log is ${log}.`;
}

function spawnTethered(launch: Launch, output: number, lock: FileLock): ChildProcess {
  const { program, folder, port } = launch;
  const flags = [
    `--dbpath=${join(folder, 'data')}`,
    `--keyFile=${join(folder, 'keyfile')}`,
    `--bind_ip=${LOOPBACK}`,
    `--port=${port}`,
    ...launch.flags,
  ];
  // Windows has no Unix sockets, and there Node ends its children when it ends itself.
  if (IS_WINDOWS) return spawn(program, flags, { stdio: ['ignore', output, output] });
  return spawn('/bin/sh', ['-c', TETHER, 'sh', program, ...flags, '--nounixsocket'], {
    // Out of the terminal's process group, so that Ctrl-C reaches only the server.
    detached: true,
    stdio: ['pipe', output, output, lock.descriptor],
  });
}
