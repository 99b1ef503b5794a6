// Bundles the programs, the worker threads, the client and the web app into dist/.
import { build } from 'esbuild';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildWeb } from './build-web.js';

const BUNDLED = [
  // Many small files that the CLI loads on every call.
  'zod',
  '@noble/hashes',
  // Installed, these would bring TypeScript, an ONNX runtime for browsers, and hundreds of packages.
  'gql.tada',
  '@huggingface/transformers',
  '@stdlib/stats-ttest',
  '@stdlib/stats-wilcoxon',
];

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const external = Object.keys({
  ...manifest.dependencies,
  ...manifest.optionalDependencies,
  ...manifest.devDependencies,
}).filter((name) => !BUNDLED.includes(name));

const COMMON = { bundle: true, format: 'esm', outdir: 'dist', metafile: true, logLevel: 'warning' };
const FOR_NODE = { ...COMMON, platform: 'node', target: 'node20.19', sourcemap: true };

/** Programs that share their chunks. */
function buildPrograms(entryPoints, chunks) {
  rmSync(join('dist', chunks), { recursive: true, force: true });
  return build({
    ...FOR_NODE,
    entryPoints,
    chunkNames: `${chunks}/[name]-[hash]`,
    splitting: true,
    // For bundled CommonJS, which requires Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule;' },
    external: external.filter((name) => name !== '@0no-co/graphql.web'),
  });
}

/** Leaves out every module that nothing is used from, such as the libraries' zod schemas. */
const withoutSideEffects = {
  name: 'without-side-effects',
  setup({ onResolve, resolve }) {
    onResolve({ filter: /./ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
      if (pluginData || kind === 'entry-point') return undefined;
      // Whatever a lazy import reaches is kept whole, even if the import itself is left out.
      if (kind === 'dynamic-import') return { external: true };
      const found = await resolve(path, { kind, resolveDir, importer, pluginData: true });
      return { ...found, sideEffects: false };
    });
  },
};

const workers = readdirSync('libs', { recursive: true })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [basename(file, '.ts'), join('libs', file)]);

const results = await Promise.all([
  buildPrograms({ mien: 'apps/cli/src/main.ts', ...Object.fromEntries(workers) }, 'chunks'),
  // These are not installed.
  buildPrograms(
    {
      bench: 'apps/bench/src/main.ts',
      'stock-stack': 'apps/bench/src/graphql/stock/main.ts',
      'write-schema': 'apps/server/src/write-schema.ts',
      'test-server': 'apps/server/src/for-tests.ts',
    },
    'tool-chunks',
  ),
  // It starts for every tool call of an agent, so it is one small file, in the quicker format.
  build({
    ...FOR_NODE,
    entryPoints: { 'mien-hook': 'apps/cli/src/claude-code/main.ts' },
    external: external.filter((name) => !['pathe', 'unbash', '@0no-co/graphql.web'].includes(name)),
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    supported: { 'dynamic-import': false },
    minify: true,
    plugins: [withoutSideEffects],
  }),
  build({
    ...COMMON,
    entryPoints: { 'client/index': 'libs/client/src/index.ts' },
    target: 'es2023',
    external,
  }),
  buildWeb(),
]);
writeFileSync('dist/.built', '');

/** The files that went into the bundles, for scripts/prepare.js. */
export const inputs = results.flatMap((result) => Object.keys(result?.metafile.inputs ?? {}));
