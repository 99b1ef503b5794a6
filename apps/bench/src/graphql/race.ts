import { deepStrictEqual } from 'node:assert';
import { createDice } from '../dice';
import type { SuiteOptions } from '../suite';
import { percentile } from '../timing';
import { runRound, type Round, type Send, type Workload } from './load';

const WARM_UP_SECONDS = 15;
export const ROUND_SECONDS = 4;
export const ROUNDS = 5;
const COMPARED_READS = 200;

export type Sides<Value> = Record<'mien' | 'stock', Value>;

/** Cursors are each side's own, and a weight follows the clock. */
function lasting(answer: unknown): unknown {
  return JSON.parse(JSON.stringify(answer), (field, value: unknown) =>
    field === 'endCursor' || field === 'weight' ? typeof value : value,
  );
}

/** Both sides must give the same answers, also just after a write on either. */
async function compareAnswers(sides: Sides<Send>, workload: Workload): Promise<void> {
  const [mien, stock] = [sides.mien, sides.stock].map((send) =>
    workload.visit(send, createDice(0)),
  );
  const writers = [sides.mien, sides.stock].map((send) => workload.visit(send, createDice(0)));
  for (let read = 0; read < COMPARED_READS; read++) {
    await writers[read % 2]?.write();
    deepStrictEqual(lasting(await mien?.read()), lasting(await stock?.read()));
  }
}

function medianOf(rounds: Round[]): Round {
  const median = (figure: keyof Round): number =>
    percentile(
      rounds.map((round) => round[figure]),
      0.5,
    );
  return { perSecond: median('perSecond'), p50: median('p50'), p99: median('p99') };
}

/** The sides take turns, so that both meet the same machine. Each figure is a median of the rounds. */
export async function race(
  sides: Sides<Send>,
  workload: Workload,
  progress: SuiteOptions['progress'],
): Promise<Sides<Round>> {
  const rounds: Sides<Round[]> = { mien: [], stock: [] };
  for (let seed = 0; seed <= ROUNDS; seed++) {
    for (const side of ['stock', 'mien'] as const) {
      const seconds = seed === 0 ? WARM_UP_SECONDS : ROUND_SECONDS;
      const round = await runRound(sides[side], workload, { seed, seconds });
      progress(`${side}: ${Math.round(round.perSecond)} a second, p99 ${Math.round(round.p99)} ms`);
      if (seed > 0) rounds[side].push(round);
    }
  }
  await compareAnswers(sides, workload);
  return { mien: medianOf(rounds.mien), stock: medianOf(rounds.stock) };
}
