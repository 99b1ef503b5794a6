// Bundles the programs, the worker threads, the client and the web app into dist/.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'rolldown';
import { buildWeb } from './build-web.js';

/** These load native code or files of their own. All else is copied into what is installed. */
const UNBUNDLED = [
  'fs-native-extensions',
  'hnswlib-node',
  'onnxruntime-common',
  'onnxruntime-node',
  'piscina',
  'sharp',
];

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** With their decorators, the API's modules register types as they load. */
const WITHOUT_SIDE_EFFECTS = /[\\/](libs[\\/](?!api)\w+|apps[\\/]server)[\\/]src[\\/]/;

async function bundle(input, options) {
  const { external = UNBUNDLED, define, platform = 'node', plugins, write, ...output } = options;
  const built = await build({
    input,
    platform,
    plugins,
    write: write ?? true,
    optimization: { inlineConst: { mode: 'all' } },
    tsconfig: 'tsconfig.base.json',
    external: (id) => external.some((name) => id === name || id.startsWith(`${name}/`)),
    // In a bundle, Apollo would hash every query in JavaScript.
    resolve: {
      mainFields: ['module', 'main'],
      alias: { '@apollo/utils.createhash': 'node:crypto' },
    },
    transform: { define: { 'process.env.NODE_ENV': '"production"', ...define } },
    // Libraries refer to exports of versions other than the installed one, in code that never runs.
    onLog: (level, log, show) => log.id?.includes('node_modules') || show(level, log),
    treeshake: { moduleSideEffects: (id) => (WITHOUT_SIDE_EFFECTS.test(id) ? false : undefined) },
    // type-graphql names a type after its class.
    output: { dir: 'dist', keepNames: true, comments: false, charset: 'ascii', ...output },
  });
  return built.output;
}

/** Parsing the shipped profiles would take half as long as starting Node, so it is done here. */
const parsedProfiles = {
  name: 'parsed-profiles',
  load: {
    filter: { id: /shipped-profiles\.ts$/ },
    async handler(file) {
      const [{ code }] = await bundle(file, { write: false });
      const values = await import(`data:text/javascript,${encodeURIComponent(code)}`);
      return Object.entries(values)
        .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
        .join('\n');
    },
  },
};

/** It is slow to load, and only for subcommands that are programs of their own. Mien has none. */
const commanderWithoutSpawn = {
  name: 'commander-without-spawn',
  transform: {
    filter: { id: /commander.lib.command\.js$/ },
    handler: (code) => code.replace("require('node:child_process')", 'undefined'),
  },
};

/** CommonJS, which starts sooner and whose bytecode the launcher can keep. */
async function buildPrograms() {
  const names = 'chunks/[name]-[hash].cjs';
  const chunks = await bundle(
    {
      mien: 'apps/cli/src/main.ts',
      hook: 'apps/cli/src/claude-code/main.ts',
      server: 'apps/server/src/for-tests.ts',
    },
    {
      plugins: [parsedProfiles, commanderWithoutSpawn],
      format: 'cjs',
      dynamicImportInCjs: false,
      entryFileNames: names,
      chunkFileNames: names,
    },
  );
  const first = (name) => chunks.find((chunk) => chunk.isEntry && chunk.name === name).fileName;
  const launch = (name, entryFileNames) =>
    bundle('apps/cli/src/launcher/main.ts', {
      define: { FIRST_CHUNK: JSON.stringify(first(name)) },
      entryFileNames,
      format: 'cjs',
    });
  await Promise.all([launch('mien', 'mien.cjs'), launch('hook', 'mien-hook.cjs')]);
  chmodSync('dist/mien.cjs', 0o755);
  // A checkout runs every program as dist/NAME.js.
  writeFileSync('dist/mien.js', "import './mien.cjs';\n");
  writeFileSync('dist/test-server.js', `export * from './${first('server')}';\n`);
  return chunks;
}

const workers = readdirSync('libs', { recursive: true })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [basename(file, '.ts'), join('libs', file)]);

for (const chunks of ['dist/chunks', 'dist/tool-chunks'])
  rmSync(chunks, { recursive: true, force: true });

const [web, ...installed] = await Promise.all([
  buildWeb(),
  buildPrograms(),
  bundle(Object.fromEntries(workers), { chunkFileNames: 'chunks/[name]-[hash].js' }),
  bundle(
    { 'client/index': 'libs/client/src/index.ts' },
    { external: ['@0no-co/graphql.web', 'graphql-ws'], platform: 'neutral', keepNames: false },
  ),
  // These run in a checkout only.
  bundle(
    {
      bench: 'apps/bench/src/main.ts',
      'stock-stack': 'apps/bench/src/graphql/stock/main.ts',
      'write-schema': 'apps/cli/src/generate/main.ts',
    },
    {
      external: [...UNBUNDLED, ...Object.keys({ ...dependencies, ...devDependencies })],
      chunkFileNames: 'tool-chunks/[name]-[hash].js',
    },
  ).then(() => []),
]);
writeFileSync('dist/.built', '');

/** The files that went into what is installed, for scripts/prepare.js. */
export const inputs = [
  ...Object.keys(web?.metafile.inputs ?? {}),
  ...installed.flat().flatMap((chunk) => chunk.moduleIds ?? []),
];
