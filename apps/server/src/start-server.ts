import type { Platform } from '@mien/platform';
import type { Settings } from '@mien/settings';
import { startMongod } from '@mien/store';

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
export type OnStop = (stop: () => Promise<unknown>) => void;

/** The parts take about as long to load as mongod to start, so the two are done side by side. */
const loadParts = (): Promise<typeof import('./start-parts')> => import('./start-parts');

/** If any part fails to start, none is left running. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { MIEN_HOME: home, MIEN_CACHE: cache, MONGODB_URI } = options.settings;
  const stops: (() => Promise<unknown>)[] = [];
  async function stop(): Promise<void> {
    const last = stops.pop();
    if (last) await last().finally(stop);
  }
  try {
    const database = MONGODB_URI
      ? { uri: MONGODB_URI, exited: new Promise<string>(() => undefined) }
      : await startMongod({ home, cache, progress: options.progress, meanwhile: loadParts });
    if ('stop' in database) stops.push(database.stop);
    const { startParts } = await loadParts();
    const parts = await startParts(options, database.uri, (part) => stops.push(part));
    return { ...parts, databaseLost: database.exited, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
