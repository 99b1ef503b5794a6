// Mien's `preinstall`. npm runs it once all packages are unpacked, and before their `postinstall`.
//
// On Linux, onnxruntime-node's `postinstall` downloads CUDA libraries, and fails the whole install
// where it cannot. A package has no setting to stop that, but the script does nothing if the files
// exist, so this makes them, empty. It also deletes the binaries for other systems, over 200 MB.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const require = createRequire(import.meta.url);
const { env } = process;

/** A project that uses the runtime itself gets it as it is. A checkout asks with `--own`. */
function isUsedByProject() {
  const file = join(env.npm_config_local_prefix ?? '.', 'package.json');
  if (env.npm_config_global === 'true' || !existsSync(file)) return false;
  return /"(onnxruntime-node|@huggingface\/transformers)"\s*:\s*"/.test(readFileSync(file, 'utf8'));
}

function trim() {
  const folder = join(require.resolve('onnxruntime-node/package.json'), '..');
  const binaries = join(folder, 'bin/napi-v6');
  const own = `${env.npm_config_os ?? process.platform}/${env.npm_config_cpu ?? process.arch}`;
  const { requirements, manifests } = require(join(folder, 'script/install-metadata.js'));

  for (const name of requirements[own] ?? []) {
    for (const file of Object.keys(manifests[`${own}:${name}`]))
      writeFileSync(join(binaries, own, file), '', { flag: 'a' });
  }
  for (const system of readdirSync(binaries)) {
    for (const processor of readdirSync(join(binaries, system))) {
      if (`${system}/${processor}` !== own)
        rmSync(join(binaries, system, processor), { recursive: true });
    }
  }
}

try {
  if (process.argv.includes('--own') || !isUsedByProject()) trim();
} catch (error) {
  // Other package managers lay files out differently. Mien runs without this step.
  console.warn(`onnxruntime-node is left as it is: ${error.message}`);
}
