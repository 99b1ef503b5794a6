import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { withScratchServer } from '../scratch-server';
import { percentile } from '../timing';

const WARM_STARTS = 3;
/** V8 gives back the memory that a start took some seconds after it. */
const SETTLING_MS = 15_000;

export interface StartFigures {
  firstMs: number;
  warmMs: number;
  serverMb: number;
  mongodMb: number;
}

function mongodMemory(home: string): number {
  const id = readFileSync(join(home, 'database/data/mongod.lock'), 'utf8').trim();
  return (Number(execFileSync('ps', ['-o', 'rss=', '-p', id]).toString()) * 1024) / 1e6;
}

/** The first start makes the database in `home`, and seeds it. */
export async function measureStart(home: string): Promise<StartFigures> {
  const settings = { MIEN_HOME: home };
  function timeStart(): Promise<number> {
    const start = performance.now();
    return withScratchServer(async () => performance.now() - start, settings);
  }
  const firstMs = await timeStart();
  const warm: number[] = [];
  while (warm.length < WARM_STARTS) warm.push(await timeStart());
  return withScratchServer(async ({ memory }) => {
    await setTimeout(SETTLING_MS);
    const serverMb = (await memory()).now;
    return { firstMs, warmMs: percentile(warm, 0.5), serverMb, mongodMb: mongodMemory(home) };
  }, settings);
}
