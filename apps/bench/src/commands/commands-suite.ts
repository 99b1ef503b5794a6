import { figureTable, whole } from '../figure-table';
import { withScratchFolder, withScratchServer } from '../scratch-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { measureCommands } from './measure-commands';
import { readGeneratedLogs, readRealLogs, type Reading } from './measure-reading';
import { measureStart } from './measure-start';

const ROUNDS = 30;
const GENERATED_BYTES = 10e6;
const MAX_TIMES_BARE_NODE = 3;
const MAX_TIMES_PARSING = 2;

const timesParsing = ({ readMs, parseMs }: Reading): number => readMs / parseMs;

async function measureReading({ data, progress }: SuiteOptions): Promise<Reading[]> {
  progress('Reading logs');
  const readings: Reading[] = [];
  if (data) for await (const reading of readRealLogs(data)) readings.push(reading);
  await withScratchFolder(async (folder) => {
    for await (const reading of readGeneratedLogs(folder, GENERATED_BYTES)) readings.push(reading);
  });
  return readings;
}

/** `size` is how often each command runs. */
export async function run(options: SuiteOptions): Promise<SuiteResult> {
  const { size = ROUNDS, progress } = options;
  progress('Starting the server');
  const start = await withScratchFolder(measureStart);
  progress('Running commands');
  const { bareMs, commands } = await withScratchFolder((folder) =>
    withScratchServer((server) => measureCommands(server, folder, size)),
  );
  const readings = await measureReading(options);

  const text = [
    `Bare Node starts in ${whole(bareMs)} ms. The commands below the hook talk to a server, and have no target.`,
    figureTable(
      ['Command', 'ms', 'Times bare Node'],
      commands.map(({ command, ms, timesBareNode }) => [
        command,
        whole(ms),
        timesBareNode.toFixed(1),
      ]),
    ),
    figureTable(
      ['Logs', 'MB', 'Calls', 'Parsing alone, ms', 'Reading, ms', 'Times parsing'],
      readings.map((reading) => [
        reading.logs,
        reading.megabytes.toFixed(1),
        whole(reading.calls),
        reading.parseMs.toFixed(1),
        reading.readMs.toFixed(1),
        timesParsing(reading).toFixed(2),
      ]),
    ),
    figureTable(
      ['The server', 'Figure'],
      [
        ['First start, with the downloads in the cache', `${(start.firstMs / 1000).toFixed(1)} s`],
        ['Later starts', `${(start.warmMs / 1000).toFixed(1)} s`],
        ['Idle memory, before a model is loaded', `${whole(start.serverMb)} MB`],
        ['Idle memory of mongod', `${whole(start.mongodMb)} MB`],
      ],
    ),
  ].join('\n');
  const missed = [
    ...commands
      .filter(({ hasTarget, timesBareNode }) => hasTarget && timesBareNode > MAX_TIMES_BARE_NODE)
      .map(({ command }) => `${command} takes more than ${MAX_TIMES_BARE_NODE} times bare Node.`),
    ...readings
      .filter((reading) => timesParsing(reading) > MAX_TIMES_PARSING)
      .map(({ logs }) => `${logs}: reading takes more than ${MAX_TIMES_PARSING} times parsing.`),
  ];
  return { json: { bareMs, commands, readings, start }, text, missed };
}
