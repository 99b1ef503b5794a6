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
import { openStepFeed, openStore, startScheduler } from '@mien/store';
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
import type { OnStop, RunningServer, ServerOptions } from './start-server';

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

/** Wires the parts together on a database that is ready, and serves. */
export async function startParts(
  { settings, progress, now = Date.now, monitorCommands }: ServerOptions,
  databaseUri: string,
  onStop: OnStop,
): Promise<Omit<RunningServer, 'databaseLost' | 'stop'>> {
  const { MIEN_HOME: home, MIEN_CACHE: cache } = settings;
  const log = createLog(settings.MIEN_LOG_LEVEL);
  const report = (error: unknown): void => log.error(error);

  const store = await openStore(databaseUri, { monitorCommands });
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
  return { url, signInLink: `${url}/#code=${code}`, platform };
}
