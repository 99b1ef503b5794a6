// Node 20 has no compile cache, and later ones keep only what is compiled before a file runs. Here
// V8's bytecode of all that has run is kept beside each chunk, whose name is a hash of its content.
import { accessSync, constants, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, sep } from 'node:path';
import { Script } from 'node:vm';

/** By then a server has started, and V8 has not yet dropped the code that ran only once. */
const SAVE_AFTER_MS = 5000;

const loaded = new Map<string, { exports: unknown }>();
const uncached = new Map<string, Script>();

function saveCaches(): void {
  for (const [cache, script] of uncached) {
    const draft = `${cache}.${process.pid}`;
    try {
      accessSync(dirname(cache), constants.W_OK);
      writeFileSync(draft, script.createCachedData());
      renameSync(draft, cache);
    } catch {
      // A read-only installation only starts more slowly.
    }
  }
  uncached.clear();
}

function readCache(cache: string): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch {
    return undefined;
  }
}

function compile(filename: string): Script {
  const cache = `${filename}.cache`;
  const cachedData = readCache(cache);
  const code = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(code, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) uncached.set(cache, script);
  return script;
}

function loadChunk(filename: string): unknown {
  const known = loaded.get(filename);
  if (known) return known.exports;
  const module = { exports: {} };
  loaded.set(filename, module);
  const folder = dirname(filename);
  const require = (name: string): unknown =>
    name.startsWith('./')
      ? loadChunk(folder + sep + name.slice(2))
      : (process.getBuiltinModule(name) ?? createRequire(filename)(name));
  compile(filename).runInThisContext()(module.exports, require, module, filename, folder);
  return module.exports;
}

/** Runs a CommonJS chunk, and those beside it that it requires. */
export function runChunk(filename: string): void {
  process.on('exit', saveCaches);
  setTimeout(saveCaches, SAVE_AFTER_MS).unref();
  loadChunk(filename);
}
