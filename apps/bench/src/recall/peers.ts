import { Fault } from '@mien/faults';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { CHECKOUT } from '../checkout';

/** No install script runs but that of mem0's database, which needs its native part. */
const INSTALL = 'npm ci --ignore-scripts --no-audit --no-fund && npm rebuild better-sqlite3';

/**
 * Installs apps/bench/peers into the cache, once for each version of its lock file, and returns a
 * `require` for it. The peers take 600 MB, which nobody who only runs Mien should wait for.
 */
export function installPeers(cache: string, progress: (message: string) => void): NodeJS.Require {
  const source = join(CHECKOUT, 'apps/bench/peers');
  const lock = readFileSync(join(source, 'package-lock.json'));
  const folder = join(
    cache,
    'bench',
    `peers-${createHash('sha256').update(lock).digest('hex').slice(0, 8)}`,
  );
  const installed = join(folder, 'installed');

  if (!existsSync(installed)) {
    progress(`Installing LanceDB and mem0 in ${folder} (a few minutes)…`);
    cpSync(source, folder, { recursive: true });
    const { status } = spawnSync(INSTALL, { cwd: folder, shell: true, stdio: ['ignore', 2, 2] });
    if (status !== 0) {
      throw new Fault('UNAVAILABLE', `"${INSTALL}" failed in ${folder}. Its output is above.`);
    }
    writeFileSync(installed, '');
  }
  return createRequire(installed);
}
