import { createClient, type Client } from '@mien/client';
import { readSettings } from '@mien/settings';
import { startMongod, type ManagedMongod } from '@mien/store';
import { randomUUID } from 'node:crypto';
import { createDice } from '../dice';
import { startMien, type MienProcess } from '../mien-process';
import { withScratchFolder } from '../scratch-server';
import type { SuiteOptions } from '../suite';
import { auditAt, harmsOf, type Audit } from './audit';
import { startLoad, type Load } from './mixed-load';

/** A server under load and its mongod. Each `restart` first stops what is left of the old one. */
export interface Victims {
  load: Load;
  server: MienProcess;
  database: ManagedMongod;
  restartServer(): Promise<void>;
  restartDatabase(): Promise<void>;
}

/** Lets `harm` loose on a server whose database lies in `home`, and audits that once writing has resumed. */
export function underLoad(
  home: string,
  progress: SuiteOptions['progress'],
  harm: (victims: Victims) => Promise<void>,
): Promise<{ found: Audit; missed: string[] }> {
  return withScratchFolder(async (serverHome) => {
    const { MIEN_CACHE: cache } = readSettings();
    const key = randomUUID();
    let client: Client;
    const victims = {
      async restartDatabase() {
        await victims.database?.stop();
        victims.database = await startMongod({ home, cache, progress });
      },
      async restartServer() {
        await victims.server?.stop();
        victims.server = startMien(['serve'], {
          PORT: '0',
          MIEN_HOME: serverHome,
          MIEN_CACHE: cache,
          MIEN_OWNER_KEY: key,
          MONGODB_URI: victims.database.uri,
        });
        client = createClient({ url: ((await victims.server.output) as { url: string }).url, key });
      },
    } as Victims;

    try {
      await victims.restartDatabase();
      await victims.restartServer();
      const load = (victims.load = await startLoad(() => client, createDice(1)));
      await harm(victims);
      await load.nextWrite();
      await load.stop();
      await victims.server.stop();
      const found = await auditAt(victims.database.uri, load);
      return { found, missed: harmsOf(found, load) };
    } finally {
      victims.load?.abandon();
      await victims.server?.stop();
      await victims.database?.stop();
    }
  });
}
