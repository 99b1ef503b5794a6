// Usage: node scripts/check-install.js [PACKAGE]
// Installs Mien in an empty folder, as a user with no C++ compiler would, and uses it there.
// PACKAGE is a packed file or a git URL. By default this checkout is packed, which rebuilds dist/.
/* global fetch */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { root } from './set-up.js';

const folder = mkdtempSync(join(tmpdir(), 'mien-install-'));
const mienPath = join(folder, 'node_modules/.bin/mien');

// Of the developer's settings only the download cache is kept.
const OWN_SETTING =
  /^(MIEN_(?!CACHE)|OPENAI_|MONGODB_|ONNXRUNTIME_|HOST$|INIT_CWD$|npm_(config_local_prefix|package_|lifecycle_))/;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OWN_SETTING.test(name))),
  MIEN_HOME: join(folder, 'home'),
  CLAUDE_CONFIG_DIR: join(folder, 'claude'),
  PORT: '0',
};

function run(program, words, options = {}) {
  return execFileSync(program, words, {
    cwd: folder,
    env,
    encoding: 'utf8',
    stdio: ['pipe', 'pipe', 2],
    ...options,
  });
}

const mien = (...words) => JSON.parse(run(mienPath, [...words, '--json']));

function install(given) {
  const packed =
    given ??
    `./${run('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: root }).trim()}`;
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  // node-gyp gives up at once with this as its Python, before it looks for a compiler.
  const noCompiler = { ...env, NODE_GYP_FORCE_PYTHON: 'false' };
  run(
    'npm',
    ['install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error', packed],
    { env: noCompiler },
  );
}

const IMPORTED = /^(?:import .*?|(?:let|const) \w+ = require\()"((?:@[^/"]+\/)?[^/"]+)/gm;

/** Returns the installed size in megabytes. */
function checkFiles() {
  const modules = join(folder, 'node_modules');
  const manifest = JSON.parse(readFileSync(join(modules, 'mien/package.json'), 'utf8'));
  const tools = ['nx', 'esbuild', 'typescript', 'jest', 'onnxruntime-web', 'hnswlib-node/build'];
  assert.deepEqual(
    tools.filter((name) => existsSync(join(modules, name))),
    [],
  );

  const own = readdirSync(join(modules, 'mien'), { recursive: true });
  assert.deepEqual(
    own.filter((file) => /bench|\.(test|fixture)\.|\.(map|cache)$/.test(file)),
    [],
  );
  for (const file of own.filter((file) => /^dist.(?!web).*\.c?js$/.test(file))) {
    const code = readFileSync(join(modules, 'mien', file), 'utf8');
    assert.doesNotMatch(code, /^\/\/ (apps\/bench|.*\.(test|fixture)\.ts$)/m, file);
    for (const [, name] of code.matchAll(IMPORTED))
      assert.ok(!(name in manifest.devDependencies), `${file} imports the dev dependency ${name}`);
  }

  const sizes = readdirSync(modules, { recursive: true }).map((file) => [
    file,
    statSync(join(modules, file)).size,
  ]);
  assert.deepEqual(
    sizes.filter(([file, size]) => /providers_cuda/.test(file) && size > 0),
    [],
  );
  return Math.round(sizes.reduce((total, [, size]) => total + size, 0) / 1e6);
}

const CLIENT_USE = `
import { createClient, graphql } from 'mien/client';

export async function wornLens(url, key, id) {
  const query = graphql('query ($id: ID!) { timeline(id: $id) { lens { id } } }');
  const { timeline } = await createClient({ url, key }).request(query, { id });
  // @ts-expect-error The result is typed from the schema, and this field was not asked for.
  timeline?.userId;
  return timeline?.lens?.id;
}`;

async function checkUse(url) {
  const page = await (await fetch(url)).text();
  const [, script] = /<script[^>]* src="(.+?)"/.exec(page);
  assert.ok((await fetch(new URL(script, url))).ok, "The web app's script is missing.");

  const [found] = mien('showcase', 'debugging a stubborn bug');
  assert.match(found.summary, /bug/i);
  const [{ timelineId }] = mien('import', 'node_modules/mien/seeds/logs/checkout-bug.jsonl');
  mien('swap', timelineId, found.id, '--load');

  const file = join(folder, 'use.js');
  writeFileSync(file, CLIENT_USE);
  const key = readFileSync(join(env.MIEN_HOME, 'owner.key'), 'utf8').trim();
  assert.equal(await (await import(file)).wornLens(url, key, timelineId), found.id);
  const checkTypes = '--noEmit --checkJs --strictNullChecks --skipLibCheck --module nodenext'.split(
    ' ',
  );
  run(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), ...checkTypes, file], {
    stdio: 'inherit',
  });

  const input = JSON.stringify({
    hook_event_name: 'SessionStart',
    session_id: '1',
    cwd: '/srv/shop',
  });
  const patient = { ...env, MIEN_HOOK_TIMEOUT_MS: '60000' };
  const { command } = mien('connect', 'claude-code');
  assert.match(run('sh', ['-c', command], { input, env: patient }), /prior-block/);

  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'browse_showcase' } };
  assert.match(run(mienPath, ['mcp'], { input: `${JSON.stringify(call)}\n` }), /summary/);
}

async function serveAndCheck() {
  const server = spawn(mienPath, ['serve', '--json'], {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', 2],
  });
  const ended = once(server, 'close');
  try {
    for await (const line of createInterface(server.stdout))
      return await checkUse(JSON.parse(line).url);
    assert.fail('"mien serve" ended without serving.');
  } finally {
    server.kill();
    await ended;
  }
}

try {
  install(process.argv[2]);
  const megabytes = checkFiles();
  await serveAndCheck();
  console.log(`The installed Mien works, and takes ${megabytes} MB.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
