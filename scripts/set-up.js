// Makes a checkout runnable: installs and builds whatever is missing or out of date.
// It needs nothing but Node, and writes to standard error so that `--json` output stays clean.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const INSTALLED = 'node_modules/.package-lock.json';
const BUILT = 'dist/.built';
const SOURCES = ['apps', 'libs', 'seeds', 'scripts', INSTALLED];

/** When a file, or anything in a folder, last changed; 0 if it does not exist. */
function changedAt(path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const children = readdirSync(join(root, path)).map((name) => changedAt(join(path, name)));
  return Math.max(stats.mtimeMs, ...children);
}

function run(title, command) {
  console.error(title);
  const { status } = spawnSync(command, {
    cwd: root,
    shell: true,
    stdio: ['ignore', 2, 2],
    // onnxruntime-node would otherwise download CUDA libraries that Mien does not use.
    env: { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip' },
  });
  if (status === 0) return;
  console.error(`"${command}" failed. Its output is above.`);
  process.exit(status ?? 1);
}

export function setUp() {
  if (changedAt(INSTALLED) < changedAt('package-lock.json')) {
    run(
      'Installing dependencies (about a minute)…',
      'npm ci --include=dev --no-audit --no-fund --loglevel=warn --progress' +
        ' && node scripts/trim-onnx-runtime.js --own',
    );
  }
  if (changedAt(BUILT) < Math.max(...SOURCES.map(changedAt))) {
    run('Building…', 'node scripts/build.js');
  }
}
