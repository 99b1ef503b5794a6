import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { claimFolder } from './claim-folder';
import type { FileLock } from './file-lock';
import { readState, writeState } from './folder-state';
import { freePort, WrongPort } from './free-port';
import {
  awaitPreviousMongod,
  launchMongod,
  type Launch,
  type MongodProcess,
} from './mongod-process';
import { obtainMongod } from './obtain-mongod';
import {
  asMember,
  awaitPrimary,
  connectionUri,
  ensureUser,
  initiate,
  readAddress,
  readDataSeries,
  readdress,
  REPLICA_SET,
} from './replica-set';
import { ensureSecret } from './secret-file';

const ENGINE_SETTINGS = [
  // Every start reads through the journal files, which are 100 MB each by default.
  'log=(file_max=10MB)',
  // By default a transaction's changes get a tenth of the cache, too little for 100 MB of them.
  'eviction_dirty_trigger=75',
  'eviction_updates_trigger=70',
];
const FLAGS = [
  // A ceiling, not a reservation.
  '--wiredTigerCacheSizeGB=1',
  `--wiredTigerEngineConfigString=${ENGINE_SETTINGS.join(',')}`,
  '--quiet',
  // The log of slow operations would quote users' text.
  '--slowOpSampleRate=0',
  // A large import on a busy machine can outlast the default minute.
  '--setParameter=transactionLifetimeLimitSeconds=300',
  // A backup or an export reads one snapshot for as long as it takes.
  '--setParameter=minSnapshotHistoryWindowInSeconds=1800',
  '--setParameter=enableLocalhostAuthBypass=false',
  '--setParameter=diagnosticDataCollectionEnabled=false',
  // There is no other member for clients to move to, so there is nothing to wait for.
  '--setParameter=shutdownTimeoutMillisForSignaledShutdown=0',
];
const MEMBER_FLAGS = [...FLAGS, `--replSet=${REPLICA_SET}`, '--oplogSize=1024'];
/** A standalone must write nothing that the oplog does not know of. */
const STANDALONE_FLAGS = [...FLAGS, '--setParameter=disableLogicalSessionCacheRefresh=true'];

export interface StartOptions {
  home: string;
  cache: string;
  progress: (message: string) => void;
  /** Other work, to begin once mongod is busy starting. */
  meanwhile?: Launch['meanwhile'];
}

export interface ManagedMongod {
  /** Holds the password, so it belongs in no log. */
  uri: string;
  /** Stops mongod cleanly and frees the folder. Safe to call again, and after `exited`. */
  stop(): Promise<void>;
  /** Settles, with the reason, only if mongod ends without `stop`. */
  exited: Promise<string>;
}

/** Runs a one-member replica set in `home`/database, and returns once it takes writes. */
export async function startMongod(options: StartOptions): Promise<ManagedMongod> {
  const folder = resolve(options.home, 'database');
  const claim = await claimFolder(folder);
  let processLock: FileLock | undefined;
  const release = (): void => {
    processLock?.release();
    claim.release();
  };
  try {
    const lock = (processLock = await awaitPreviousMongod(folder, options.progress));
    const { mongod, uri } = await bringUp(folder, lock, options).catch((error: unknown) => {
      if (error instanceof WrongPort) return bringUp(folder, lock, options);
      throw error;
    });
    const released = mongod.ended.finally(release);
    let asked = false;
    return {
      uri,
      async stop() {
        asked = true;
        await Promise.all([mongod.stop(), released]);
      },
      exited: new Promise((settle) => void released.then((reason) => asked || settle(reason))),
    };
  } catch (error) {
    release();
    throw error;
  }
}

/** May be cut short at any line: the state on disk always tells the next start what is left. */
async function bringUp(
  folder: string,
  lock: FileLock,
  { cache, progress, meanwhile }: StartOptions,
): Promise<{ mongod: MongodProcess; uri: string }> {
  const data = join(folder, 'data');
  const state = readState(folder);
  const isNew = state.unfinished ?? !existsSync(data);
  const program = await obtainMongod({
    cache,
    progress,
    dataSeries: isNew ? undefined : state.series,
  });
  const key = await ensureSecret(join(folder, 'keyfile'));
  const password = await ensureSecret(join(folder, 'password'));
  const port = await freePort(state.port);

  if (isNew) {
    progress(`Creating the database in ${folder}…`);
    writeState(folder, { unfinished: true });
    await rm(data, { recursive: true, force: true });
    await mkdir(data);
  } else if (port !== state.port) {
    progress(`Moving the database to port ${port}…`);
    writeState(folder, { series: state.series });
    const standalone = await launchMongod({ program, folder, port, flags: STANDALONE_FLAGS }, lock);
    try {
      await asMember(standalone, key, (client) => readdress(client, standalone.address));
    } finally {
      await standalone.stop();
    }
  }

  const mongod = await launchMongod(
    { program, folder, port, flags: MEMBER_FLAGS, meanwhile },
    lock,
  );
  try {
    await asMember(mongod, key, async (client) => {
      const address = await readAddress(client);
      if (address === undefined) {
        await initiate(client, mongod.address);
      } else if (address !== mongod.address) {
        // The data folder was replaced, say from a backup, and the state file was not.
        writeState(folder, {});
        throw new WrongPort(`The database expects to be at ${address}, not ${mongod.address}.`);
      }
      await awaitPrimary(client);
      await ensureUser(client, password);
      writeState(folder, { port, series: await readDataSeries(client) });
    });
  } catch (error) {
    await mongod.stop();
    throw error;
  }
  return { mongod, uri: connectionUri(mongod.address, password) };
}
