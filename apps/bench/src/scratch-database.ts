import { readSettings } from '@mien/settings';
import { openStore, startMongod, type Store } from '@mien/store';
import { withScratchFolder } from './scratch-server';
import type { SuiteOptions } from './suite';

/** Lends `work` an empty database: its store, and the setting that points a server at it. */
export function withScratchDatabase<Result>(
  progress: SuiteOptions['progress'],
  work: (store: Store, settings: { MONGODB_URI: string }) => Promise<Result>,
): Promise<Result> {
  return withScratchFolder(async (home) => {
    const { uri, stop } = await startMongod({ home, cache: readSettings().MIEN_CACHE, progress });
    try {
      const store = await openStore(uri);
      return await work(store, { MONGODB_URI: uri }).finally(() => store.connection.destroy());
    } finally {
      await stop();
    }
  });
}
