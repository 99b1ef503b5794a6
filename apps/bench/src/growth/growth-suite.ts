import { join } from 'node:path';
import { figureTable, whole } from '../figure-table';
import { withServerAndStore, type LoadedServer } from '../memory/loaded-server';
import { startMien, type Usage } from '../mien-process';
import { withScratchFolder } from '../scratch-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { limitOf, TENFOLD, type Costs, type Growth } from './limit';
import { mongodCpuMs } from './mongod-time';
import { SUBJECTS, type Made, type Subject, type Trial } from './subjects';

const BATCHES = 3;
const RUNS = 5;
/** The smallest differences that can be told from chance. */
const NOISE = { once: 100, often: 5, megabytes: 15 };

interface Measure {
  subject: string;
  name: string;
  growth: Growth;
  noise: number;
  costs: number[];
}

/** Takes a subject through its three sizes, on a server that does nothing else. */
async function measure(
  server: LoadedServer,
  folder: string,
  [subject, { usual, live }]: [string, Subject],
): Promise<Measure[]> {
  let measures = new Map<string, Measure>();
  function note(name: string, growth: Growth, noise: number, cost: number): void {
    const { costs = [] } = measures.get(name) ?? {};
    measures.set(name, { subject, name, growth, noise, costs: [...costs, cost] });
  }

  let commandsMs = 0;
  /** Processor time, which other work on the machine disturbs little. */
  const spentMs = async (): Promise<number> =>
    commandsMs + (await server.memory()).cpuMs + (await mongodCpuMs(server.store));

  // The first round only warms the server up.
  for (const [round, size] of [1, 2, usual, TENFOLD * usual].entries()) {
    if (round === 1) measures = new Map();
    let commandPeak = 0;
    const trial: Trial = {
      ...server,
      size,
      file: (name) => join(folder, `${subject}-${size}-${name}`),
      async mien(...words) {
        const command = startMien(words, server.settings);
        const output = await command.output;
        const { peak, cpuMs } = (await command.ended) as Usage;
        commandPeak = Math.max(commandPeak, peak);
        commandsMs += cpuMs;
        return output as Made;
      },
      async once(name, growth, job) {
        const before = await spentMs();
        const result = await job();
        // What it leaves for the background counts too.
        if (size >= usual) await server.idle();
        note(`${name}, ms`, growth, NOISE.once, (await spentMs()) - before);
        return result;
      },
      async often(name, growth, job) {
        const times: number[] = [];
        while (times.length < BATCHES) {
          const before = await spentMs();
          for (let run = 0; run < RUNS; run++) await job();
          times.push(((await spentMs()) - before) / RUNS);
        }
        note(`${name}, ms`, growth, NOISE.often, Math.min(...times));
      },
    };
    await live(trial);
    note("The server's peak, MB", 'linear', NOISE.megabytes, (await server.memory()).peak);
    if (commandPeak > 0) note("The command's peak, MB", 'linear', NOISE.megabytes, commandPeak);
  }
  return [...measures.values()];
}

/** `data` narrows the subjects by a pattern for their names. */
export async function run({ data: only = '', progress }: SuiteOptions): Promise<SuiteResult> {
  const subjects = Object.entries(SUBJECTS).filter(([name]) => new RegExp(only, 'i').test(name));
  const measures: Measure[] = [];
  for (const entry of subjects) {
    progress(`Growing: ${entry[0]}`);
    const measured = await withScratchFolder((folder) =>
      withServerAndStore(progress, (server) => measure(server, folder, entry)),
    );
    for (const { name, costs } of measured) progress(`  ${name}: ${costs.map(whole).join(' → ')}`);
    measures.push(...measured);
  }
  const rows = measures.map(({ subject, name, growth, noise, costs }) => ({
    name: `${subject}: ${name.charAt(0).toLowerCase()}${name.slice(1)}`,
    growth,
    costs,
    limit: limitOf(costs as Costs, growth, noise),
  }));
  const sizes = subjects.map(
    ([name, { usual, unit }]) => `${name.toLowerCase()}, ${whole(usual)} ${unit}`,
  );
  const table = figureTable(
    ['Cost', 'The job is', 'Next to nothing', 'Usual', 'Ten times', 'At most'],
    rows.map(({ name, growth, costs, limit }) => [name, growth, ...[...costs, limit].map(whole)]),
  );
  return {
    json: { rows },
    text: `Times are the processor's, in the command, the server and mongod together. The usual sizes are: ${sizes.join('; ')}.\n${table}`,
    missed: rows
      .filter(({ costs, limit }) => !((costs[2] ?? NaN) <= limit))
      .map(({ name }) => `"${name}" grows faster than its job.`),
  };
}
