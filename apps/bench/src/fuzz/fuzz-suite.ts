import { Fault } from '@mien/faults';
import { createDice } from '../dice';
import { figureTable, whole } from '../figure-table';
import { withInstantVoice } from '../instant-voice';
import { withServerAndStore, type LoadedServer } from '../memory/loaded-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { answerReaders } from './answer-readers';
import { fileReaders } from './file-readers';
import { inputReaders } from './input-readers';
import { bytesOf, mutate } from './mutate';
import type { Reader, Readers } from './reader';
import { serverReaders } from './server-readers';

const INPUTS = 100_000;
/** A whole call takes a hundred times as long as its reader. */
const ROUTE_SHARE = 0.01;
/** Of processor time, for an input of a few kilobytes. */
const HANG_MS = 1000;

interface Figures {
  read: number;
  refused: number;
  crashed: number;
  slowestMs: number;
  /** One input for each error that was no fault. */
  crashes: Record<string, string>;
}

async function fuzz([sample, read]: Reader, inputs: number): Promise<Figures> {
  // A sample that is refused as it stands would try nothing.
  await read(bytesOf(sample));
  const dice = createDice(inputs);
  const figures: Figures = { read: 0, refused: 0, crashed: 0, slowestMs: 0, crashes: {} };
  for (let count = 0; count < inputs; count++) {
    const bytes = mutate(dice, sample);
    const start = process.cpuUsage();
    try {
      await read(bytes);
      figures.read += 1;
    } catch (error) {
      figures[error instanceof Fault ? 'refused' : 'crashed'] += 1;
      if (!(error instanceof Fault))
        figures.crashes[String(error).slice(0, 100)] ??= bytes.toString();
    }
    figures.slowestMs = Math.max(
      figures.slowestMs,
      Math.round(process.cpuUsage(start).user / 1000),
    );
  }
  return figures;
}

interface Trial extends Figures {
  name: string;
  inputs: number;
}

function report(trials: Trial[]): SuiteResult {
  return {
    json: { readers: Object.fromEntries(trials.map(({ name, ...figures }) => [name, figures])) },
    text: figureTable(
      ['Reader', 'Inputs', 'Read', 'Refused', 'Crashed', 'Slowest ms'],
      trials.map(({ name, inputs, read, refused, crashed, slowestMs }) => [
        name,
        ...[inputs, read, refused, crashed, slowestMs].map(whole),
      ]),
    ),
    missed: trials.flatMap(({ name, crashes, slowestMs }) => [
      ...Object.keys(crashes).map((error) => `${name} threw \`${error}\`. --json has the input.`),
      ...(slowestMs > HANG_MS ? [`${name} took ${slowestMs} ms for one input.`] : []),
    ]),
  };
}

/** `data` narrows the readers by a pattern for their names. */
export function run({
  size = INPUTS,
  data: only = '',
  progress,
}: SuiteOptions): Promise<SuiteResult> {
  async function fuzzAll(readers: Readers, inputs: number): Promise<Trial[]> {
    const trials: Trial[] = [];
    for (const [name, reader] of Object.entries(readers)) {
      if (!new RegExp(only, 'i').test(name)) continue;
      progress(`Damaging: ${name}`);
      trials.push({ name, inputs, ...(await fuzz(reader, inputs)) });
    }
    return trials;
  }
  async function fuzzWith(server: LoadedServer): Promise<SuiteResult> {
    const { alone, whole: routes } = await serverReaders(server);
    const readers = { ...(await fileReaders()), ...answerReaders(), ...inputReaders(), ...alone };
    return report([
      ...(await fuzzAll(readers, size)),
      ...(await fuzzAll(routes, Math.ceil(size * ROUTE_SHARE))),
    ]);
  }
  return withInstantVoice(
    () => 'Wait.',
    (settings) => withServerAndStore(progress, fuzzWith, settings),
  );
}
