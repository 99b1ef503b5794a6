import { Fault } from '@mien/faults';
import { createLocalPerceiver, createReranker } from '@mien/models';
import {
  createMemoryCache,
  createShowcase,
  createShowcaseCatalogue,
  createShowcaseIndex,
  createSignInCode,
  markSeeded,
  runEvolutions,
  saveShippedProfiles,
  scheduledJobs,
  seedCharacters,
  seedExamples,
  seedSerial,
  type Platform,
} from '@mien/platform';
import { writeHomeFile, type Settings } from '@mien/settings';
import { openStepFeed, openStore, startMongod, startScheduler } from '@mien/store';
import type { FastifyInstance } from 'fastify';
import { setMaxListeners } from 'node:events';
import type { AddressInfo } from 'node:net';
import { createBackground } from './background';
import { createEmbedders } from './embedders';
import { createHttpApp } from './http-app';
import { installedPath } from './installed-path';
import { createLanguageModels } from './language-models';
import { createLog } from './log';
import { ensureOwnerKey } from './owner-key';

export interface ServerOptions {
  settings: Settings;
  /** Told of slow work, such as downloads. */
  progress: (message: string) => void;
  /** The clock, for simulations. */
  now?: () => number;
  /** Makes the database driver emit an event for each command. */
  monitorCommands?: boolean;
}

export interface RunningServer {
  url: string;
  signInLink: string;
  platform: Platform;
  /** Settles, with the reason, if the managed database dies. */
  databaseLost: Promise<string>;
  /** Lets requests finish, then stops every part. */
  stop(): Promise<void>;
}

/** Registers how to stop a part. Parts are stopped in the reverse order of their starting. */
type OnStop = (stop: () => Promise<unknown>) => void;

async function listen(app: FastifyInstance, { HOST: host, PORT: port }: Settings): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'the port is in use. Set PORT to another' : message;
    throw new Fault('UNAVAILABLE', `Cannot listen on ${host}:${port}: ${reason}.`, { cause });
  }
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  const name = reachable.includes(':') ? `[${reachable}]` : reachable;
  return `http://${name}:${(app.server.address() as AddressInfo).port}`;
}

async function startParts(
  { settings, progress, now = Date.now, monitorCommands }: ServerOptions,
  onStop: OnStop,
): Promise<Omit<RunningServer, 'stop'>> {
  const { MIEN_HOME: home, MIEN_CACHE: cache, MONGODB_URI } = settings;
  const log = createLog(settings.MIEN_LOG_LEVEL);
  const report = (error: unknown): void => log.error(error);

  const database = MONGODB_URI
    ? { uri: MONGODB_URI, exited: new Promise<string>(() => undefined) }
    : await startMongod({ home, cache, progress });
  if ('stop' in database) onStop(database.stop);
  const store = await openStore(database.uri, { monitorCommands });
  onStop(() => store.connection.destroy());

  const embedders = createEmbedders(settings, progress);
  const { voice, ...models } = createLanguageModels(settings, progress);
  const parts = {
    ...embedders,
    voice,
    reranker: createReranker({ cache, progress }),
    showcaseIndex: createShowcaseIndex(store, embedders.embedder),
    catalogue: createShowcaseCatalogue(store),
    memoryCache: createMemoryCache(store, settings.MIEN_MEMORY_CACHE_MB * 1024 * 1024),
    stepFeed: openStepFeed(store, report),
  };
  onStop(() => Promise.all(Object.values(parts).map((part) => part.close())));
  const { inBackground, drain } = createBackground(report);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  onStop(drain);
  const perceiver = createLocalPerceiver(embedders.perceptionEmbedder);
  const platform: Platform = {
    store,
    ...parts,
    ...models,
    perceiver,
    drift: settings.MIEN_DRIFT,
    inBackground,
    stopping: stopping.signal,
    now,
  };

  const [owner] = await Promise.all([
    ensureOwnerKey(platform, settings),
    saveShippedProfiles(platform),
    createShowcase(platform),
  ]);
  const isFirstStart = !(await store.workspaces.get(owner.workspaceId))?.seeded;
  await seedCharacters({ ...platform, key: owner }, installedPath('seeds/characters'));
  if (isFirstStart)
    await seedSerial({ ...platform, key: owner }, installedPath('seeds/stories/the-ferry'));
  await markSeeded({ ...platform, key: owner });
  await seedExamples(platform, installedPath('seeds/sessions')).catch((error: unknown) => {
    // Without the embedding model, all but publishing and search still works.
    if (!(error instanceof Fault && error.code === 'UNAVAILABLE')) throw error;
    progress(`The example packages are left for the next start. ${error.message}`);
  });

  const code = await createSignInCode({ ...platform, key: owner });
  const app = await createHttpApp(platform, log, settings);
  onStop(() => app.close());
  const url = await listen(app, settings);
  writeHomeFile(home, 'server.url', url);
  onStop(await startScheduler(store, scheduledJobs(platform), report));
  onStop(async () => stopping.abort());
  await runEvolutions(platform);
  return { url, signInLink: `${url}/#code=${code}`, platform, databaseLost: database.exited };
}

/** Wires the parts together and serves. If any part fails to start, none is left running. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const stops: (() => Promise<unknown>)[] = [];
  async function stop(): Promise<void> {
    const last = stops.pop();
    if (last) await last().finally(stop);
  }
  try {
    return { ...(await startParts(options, (part) => stops.push(part))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
