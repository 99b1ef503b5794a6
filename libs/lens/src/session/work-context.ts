import type { z } from 'zod';
import { sum } from '../numbers';
import { count, mostFrequent, type Tally } from '../tally';
import type { workContextSchema } from './work-context-schema';

export const MAX_TECH_STACK = 5;
export const MAX_DOMAINS = 3;

/** A tag must stand behind this share of a session's file touches to be named. */
const MIN_SHARE = 0.1;

const TECH_BY_PATH: Record<string, RegExp> = {
  typescript: /\.[cm]?tsx?$|tsconfig[^/]*\.json$/,
  javascript: /\.[cm]?jsx?$/,
  react: /\.[jt]sx$/,
  vue: /\.vue$/,
  svelte: /\.svelte$/,
  css: /\.(css|scss|less)$/,
  html: /\.html?$/,
  python: /\.(py|pyi|pyx|ipynb)$|pyproject\.toml$/,
  go: /\.go$|go\.mod$/,
  rust: /\.rs$|cargo\.toml$/,
  java: /\.java$|pom\.xml$/,
  kotlin: /\.kts?$/,
  scala: /\.scala$/,
  swift: /\.swift$/,
  dart: /\.dart$/,
  c: /\.[ch]$/,
  cpp: /\.(cc|cpp|cxx|hh|hpp)$/,
  csharp: /\.(cs|csproj)$/,
  ruby: /\.(rb|erb)$|gemfile$/,
  php: /\.php$/,
  elixir: /\.exs?$/,
  haskell: /\.hs$/,
  lua: /\.lua$/,
  zig: /\.zig$/,
  sql: /\.sql$/,
  graphql: /\.(graphql|gql)$/,
  shell: /\.(sh|bash|zsh)$/,
  docker: /dockerfile|compose\.ya?ml$/,
  terraform: /\.tf(vars)?$/,
  markdown: /\.mdx?$/,
};

/** Whole words of a path. */
const DOMAIN_BY_WORD: Record<string, RegExp> = {
  testing: /^(tests?|specs?|e2e|fixtures?)$/,
  documentation: /^(docs?|readme|changelog|guides?|manual)$/,
  frontend: /^(ui|components?|pages|views|styles?|frontend|css|scss)$/,
  api: /^(api|routes?|handlers?|controllers?|endpoints?|resolvers?)$/,
  database: /^(db|database|migrations?|sql|queries)$/,
  cli: /^(cli|cmd|commands?)$/,
  security: /^(auth|oauth|login|security|crypto|permissions?)$/,
  infrastructure: /^(infra|deploy|workflows|ci|k8s|helm|terraform|dockerfile)$/,
  performance: /^(bench|benches|benchmarks?|perf|profiling)$/,
  compilers: /^(compiler|parser|lexer|ast|codegen)$/,
  data: /^(etl|pipelines?|datasets?|notebooks?|analytics)$/,
};

/** A tag as it is stored: lower case, of a-z, 0-9 and hyphens. `C++` is `cpp`, `C#` is `csharp`. */
export function toTag(text: string): string {
  return text
    .toLowerCase()
    .replaceAll('+', 'p')
    .replaceAll('#', 'sharp')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
}

export type WorkContext = z.output<typeof workContextSchema>;

/** The words in a path, in lower case: `src/authRoutes.ts` has src, auth, routes and ts. */
export function pathWords(path: string): string[] {
  return path
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);
}

function inferTags(
  paths: Tally,
  rules: Record<string, RegExp>,
  parts: (path: string) => string[],
): string[] {
  const tags: Tally = new Map();
  for (const [path, touches] of paths) {
    const candidates = parts(path);
    for (const [tag, rule] of Object.entries(rules)) {
      if (candidates.some((part) => rule.test(part))) count(tags, tag, touches);
    }
  }
  const total = sum(paths.values());
  return mostFrequent(tags, Infinity)
    .filter(([, touches]) => touches / total >= MIN_SHARE)
    .map(([tag]) => tag);
}

/** The language or tool that a file belongs to. */
export function techOf(path: string): string | undefined {
  const name = path.toLowerCase();
  return Object.keys(TECH_BY_PATH).find((tag) => TECH_BY_PATH[tag]?.test(name));
}

/** The tags that the caller stated, then those that the session's paths suggest. */
export function inferWorkContext(paths: Tally, stated: WorkContext): WorkContext {
  const techStack = inferTags(paths, TECH_BY_PATH, (path) => [path.toLowerCase()]);
  const domain = inferTags(paths, DOMAIN_BY_WORD, pathWords);
  return {
    techStack: [...new Set([...stated.techStack, ...techStack])].slice(0, MAX_TECH_STACK),
    domain: [...new Set([...stated.domain, ...domain])].slice(0, MAX_DOMAINS),
  };
}
