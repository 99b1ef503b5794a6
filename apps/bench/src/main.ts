import { Fault, parseInput } from '@mien/faults';
import { Argument, Command } from 'commander';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { z } from 'zod';
import { CHECKOUT } from './checkout';
import { checkPlace, tidy, writeFigures } from './figures-page';
import type { Suite } from './suite';

interface Entry {
  about: string;
  /** The part of the data folder that `all` gives it. */
  data?: string;
  /** It remakes files of the checkout and measures nothing, so `all` leaves it out. */
  isTool?: true;
  /** A suite is loaded only when it runs, so that none pays for another's dependencies. */
  load: () => Promise<Suite>;
}

const SUITES: Record<string, Entry> = {
  graphql: {
    about: 'showcase pages and timelines under load, against the stock GraphQL stack',
    load: () => import('./graphql/graphql-suite'),
  },
  turns: {
    about: 'a turn against its floor, at turn 100, at turn 10,000 and ten forks deep',
    load: () => import('./turns/turns-suite'),
  },
  recall: {
    about: "memory's hybrid search against LanceDB and mem0, on LoCoMo and TSV sentences (--data)",
    data: '.',
    load: () => import('./recall/recall-suite'),
  },
  locomo: {
    about: 'how much evidence recall finds, against BM25 and MiniLM, on LoCoMo (--data)',
    data: 'locomo',
    load: () => import('./locomo/locomo-suite'),
  },
  timelines: {
    about: "the server's memory while it recalls from 10,000 timelines at random",
    data: '.',
    load: () => import('./memory/cache-suite'),
  },
  mood: {
    about: 'the local perceiver against VADER, on GoEmotions and EmoBank (--data)',
    data: 'emotion',
    load: () => import('./mood/mood-suite'),
  },
  'mood-fit': {
    about: "fits the local perceiver's weights anew, and replaces them (--data)",
    isTool: true,
    load: () => import('./mood/fit-suite'),
  },
  commands: {
    about: 'the time of commands, hooks and starts, and of reading agent logs (--data)',
    data: 'agent-logs',
    load: () => import('./commands/commands-suite'),
  },
  hooks: {
    about: 'Claude Code logs (--data) replayed as hook calls, against their imports',
    data: 'agent-logs/claude-code',
    load: () => import('./hooks/hooks-suite'),
  },
  doors: {
    about:
      'the OpenAI endpoint and each MCP tool, small and large, with a model that answers at once',
    load: () => import('./doors/doors-suite'),
  },
  lenses: {
    about: 'recommended lenses, swap proposals and translations, on agent logs (--data)',
    data: 'agent-logs',
    load: () => import('./lenses/lenses-suite'),
  },
  metabolism: {
    about: 'what rises and what expires in 90 simulated days of 1,000 agents',
    load: () => import('./metabolism/metabolism-suite'),
  },
  story: {
    about: 'evolving six characters through 236 episodes, with a model that answers at once',
    load: () => import('./story/story-suite'),
  },
  faults: {
    about: 'kills the server and mongod 100 times under load, and checks every write',
    load: () => import('./faults/faults-suite'),
  },
  'full-disk': {
    about: "fills mongod's disk three times under load, and checks every write",
    load: () => import('./faults/full-disk-suite'),
  },
  growth: {
    about: 'time and memory at ten times the usual log, story, card, history and showcase',
    load: () => import('./growth/growth-suite'),
  },
  storage: {
    about: 'the bytes and the processor time that a timeline, a turn and a memory cost',
    load: () => import('./growth/storage-suite'),
  },
  soak: {
    about: "the server's memory through 20 minutes of mixed load",
    load: () => import('./faults/soak-suite'),
  },
  cluster: {
    about:
      'the end-to-end tests on two servers, over a replica set that fails over and over two shards',
    load: () => import('./cluster/cluster-suite'),
  },
  fuzz: {
    about: 'gives each reader 100,000 damaged inputs',
    load: () => import('./fuzz/fuzz-suite'),
  },
  web: {
    about: "the web app's script size, and its times at 100,000 packages and 10,000 steps",
    load: () => import('./web/web-suite'),
  },
  pictures: {
    about: "takes the README's pictures anew, from the seeds",
    isTool: true,
    load: () => import('./web/pictures-suite'),
  },
  showcase: {
    about: 'search and pages at 100,000 packages, and the import of 100 MB logs',
    load: () => import('./showcase/showcase'),
  },
};

const optionsSchema = z
  .object({
    data: z.string().optional(),
    size: z.coerce.number().int().positive().optional(),
    json: z.boolean().optional(),
    write: z.boolean().optional(),
  })
  .refine(({ size, write }) => !(size && write), 'a trial with --size cannot be written');

type Options = z.infer<typeof optionsSchema>;

function progress(message: string): void {
  console.error(message);
}

async function runSuite(name: string, { json: asJson, write, ...options }: Options): Promise<void> {
  const { load, data } = SUITES[name] as Entry;
  if (write) await checkPlace(name);
  if (write && data && !options.data)
    throw new Fault(
      'BAD_USER_INPUT',
      `The page's figures for ${name} are of real data: give --data.`,
    );
  const result = await (await load()).run({ ...options, progress });
  const { json, text, missed = [] } = result;
  console.log(
    asJson ? JSON.stringify({ ...json, ratios: json.ratios ?? {}, missed }) : await tidy(text),
  );
  if (write) await writeFigures(name, result);
  for (const target of missed) progress(`Missed: ${target}`);
  if (missed.length > 0) process.exitCode = 1;
}

/** Each suite has a process of its own, so that none inherits another's memory or warmth. */
function runAll({ data: folder, size, json, write }: Options): void {
  if (!folder || size)
    throw new Fault('BAD_USER_INPUT', '"all" needs --data, and takes no --size.');
  const flags = [json && '--json', write && '--write'].filter((flag) => typeof flag === 'string');
  const failed: string[] = [];
  for (const [name, { data, isTool }] of Object.entries(SUITES)) {
    if (isTool) continue;
    progress(`\nSuite: ${name}`);
    const words = [name, ...flags, ...(data ? ['--data', join(folder, data)] : [])];
    const { status } = spawnSync(process.execPath, [join(CHECKOUT, 'dist/bench.js'), ...words], {
      stdio: 'inherit',
    });
    if (status !== 0) failed.push(name);
  }
  if (failed.length === 0) return;
  progress(`Failed or missed a target: ${failed.join(', ')}`);
  process.exitCode = 1;
}

async function run(name: string, given: unknown): Promise<void> {
  const options = parseInput(optionsSchema, given, 'Bad option');
  return name === 'all' ? runAll(options) : runSuite(name, options);
}

const listing = Object.entries(SUITES).map(([name, { about }]) => `  ${name.padEnd(10)} ${about}`);

try {
  await new Command('bench')
    .description('Runs a benchmark, or all of them. It fails when a target is missed.')
    .addArgument(new Argument('<suite>').choices(['all', ...Object.keys(SUITES)]))
    .option('--data <path>', 'outside data, for a suite that reads some')
    .option('--size <count>', 'the number of items, instead of the usual one')
    .option('--json', 'print one JSON object as the last line')
    .option('--write', 'put the figures into docs/benchmarks.md')
    .addHelpText('after', ['\nSuites:', ...listing].join('\n'))
    .showHelpAfterError()
    .action(run)
    .parseAsync();
} catch (error) {
  if (!(error instanceof Fault)) throw error;
  progress(`bench: ${error.message}`);
  process.exitCode = 1;
}
