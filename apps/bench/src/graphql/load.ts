import { Pool } from 'undici';
import { createDice, type Dice } from '../dice';
import { percentile } from '../timing';

export const CONNECTIONS = 16;
export const WRITE_SHARE = 0.05;

export interface Call {
  key: string;
  query: string;
  variables: object;
}

/** Resolves with an answer's data, and rejects if it has errors. */
export type Send = <Data>(call: Call) => Promise<Data>;

/** One client. It may remember its last answer, to ask for the next page. */
export interface Visitor {
  read(): Promise<unknown>;
  write(): Promise<unknown>;
}

export interface Workload {
  visit(send: Send, dice: Dice): Visitor;
}

export interface Round {
  perSecond: number;
  p50: number;
  p99: number;
}

/** A lean client, since it shares the cores with what it measures. */
export function connectTo(url: string): { send: Send; close(): Promise<void> } {
  const pool = new Pool(url, { connections: CONNECTIONS });
  return {
    async send<Data>({ key, ...operation }: Call) {
      const { body } = await pool.request({
        method: 'POST',
        path: '/graphql',
        headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
        body: JSON.stringify(operation),
      });
      const { data, errors } = (await body.json()) as { data: Data; errors?: unknown };
      if (errors) throw new Error(`${url} answered ${JSON.stringify(errors)}`);
      return data;
    },
    close: () => pool.close(),
  };
}

/** Keeps every connection busy for a time. One seed gives each side the same requests. */
export async function runRound(
  send: Send,
  workload: Workload,
  { seed, seconds }: { seed: number; seconds: number },
): Promise<Round> {
  const times: number[] = [];
  const start = performance.now();
  await Promise.all(
    Array.from({ length: CONNECTIONS }, async (_, connection) => {
      const dice = createDice(seed * CONNECTIONS + connection);
      const { read, write } = workload.visit(send, dice);
      for (let sent = start; sent - start < seconds * 1000; sent = performance.now()) {
        await (dice.chance(WRITE_SHARE) ? write() : read());
        times.push(performance.now() - sent);
      }
    }),
  );
  return {
    perSecond: (times.length * 1000) / (performance.now() - start),
    p50: percentile(times, 0.5),
    p99: percentile(times, 0.99),
  };
}
