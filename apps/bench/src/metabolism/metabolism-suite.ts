import { mean, sum } from '@mien/lens';
import { figureTable } from '../figure-table';
import { spreadOf } from '../spread';
import type { SuiteOptions, SuiteResult } from '../suite';
import { DAYS, simulate, TOP } from './simulate';

const AGENTS = 1000;
const RUNS = 10;

/** Quality is even between 0 and 1, so this is the best quarter. */
const HIGH_QUALITY = 0.75;

type Run = ReturnType<typeof simulate>;

function rangeOf(values: number[], digits = 0): string {
  const { least, most } = spreadOf(values);
  return `${least.toFixed(digits)} to ${most.toFixed(digits)}`;
}

function fateOf(newcomers: (Run['stranger'] & Partial<Run['rival']>)[]): string {
  const days = newcomers.flatMap(({ daysToTop }) => daysToTop ?? []);
  const expired = newcomers.filter(({ rank }) => rank === null).length;
  const atTop = newcomers.filter(({ rank }) => rank !== null && rank <= TOP).length;
  const arrival =
    days.length > 0
      ? `Reaches the top ten in ${days.length}, after ${rangeOf(days)} days`
      : `Ends in the top ten in ${atTop}`;
  return `${arrival}; expires in ${expired}`;
}

function describe(runs: Run[]): string {
  const each = <Figure>(of: (run: Run) => Figure): Figure[] => runs.map(of);
  const expired = sum(each(({ unused }) => unused.expired));
  const bestRank = Math.min(...each((run) => run.selfAdoptedBestRank));
  return figureTable(
    ['Packages', `Over ${RUNS} runs`],
    [
      [
        'The final top ten',
        `Mean quality ${rangeOf(
          each((run) => run.topQuality),
          2,
        )}`,
      ],
      ['The rival', fateOf(each((run) => run.rival))],
      ['The stranger', fateOf(each((run) => run.stranger))],
      [
        'Those that nobody used',
        `${expired} of ${sum(each(({ unused }) => unused.packages))} expire`,
      ],
      ['The self-adopted one', `Never above rank ${bestRank}`],
    ],
  );
}

export async function run({ size = AGENTS, progress }: SuiteOptions): Promise<SuiteResult> {
  const runs = Array.from({ length: RUNS }, (_, index) => {
    progress(`Simulating ${DAYS} days, run ${index + 1} of ${RUNS}`);
    return simulate((index + 1) * 7919, size);
  });
  const arrived = runs.filter(({ rival }) => rival.daysToTop !== null).length;
  const missed = [
    mean(runs.map(({ topQuality }) => topQuality)) < HIGH_QUALITY &&
      'the top ten are not of high quality.',
    arrived * 2 <= RUNS && `the late rival reached the top ten in only ${arrived} of ${RUNS} runs.`,
    runs.some(({ unused }) => unused.expired < Math.max(1, unused.packages)) &&
      'an unused package did not expire.',
    runs.some(({ selfAdoptedBestRank }) => selfAdoptedBestRank <= TOP) &&
      'the self-adopted package reached the top ten.',
  ].filter((line) => line !== false);
  return { json: { agents: size, days: DAYS, runs }, text: describe(runs), missed };
}
