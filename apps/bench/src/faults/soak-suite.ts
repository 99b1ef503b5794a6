import { setTimeout as sleep } from 'node:timers/promises';
import { createDice } from '../dice';
import { whole } from '../figure-table';
import { withScratchServer } from '../scratch-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { FLAT, flatnessOf } from './flatness';
import { startLoad } from './mixed-load';

const MINUTES = 20;
const SAMPLES_A_MINUTE = 12;
const LOAD = { users: 100, pauseMs: 100 };
/** Small, so that it fills early and any later growth is something else. */
const CACHE_MB = 16;

/** `size` is in minutes. */
export function run({ size = MINUTES, progress }: SuiteOptions): Promise<SuiteResult> {
  return withScratchServer(
    async ({ client, memory }) => {
      const load = await startLoad(() => client, createDice(1), LOAD);
      const samples: number[] = [];
      while (samples.length < size * SAMPLES_A_MINUTE) {
        await sleep(60_000 / SAMPLES_A_MINUTE);
        samples.push((await memory()).now);
        if (samples.length % SAMPLES_A_MINUTE === 0)
          progress(`${load.calls} calls, ${samples.at(-1)?.toFixed(0)} MB`);
      }
      await load.stop();

      const { quarters, growth, isFlat } = flatnessOf(samples);
      const leakBytes = ((FLAT - 1) * (quarters[1] ?? NaN) * 1e6) / (load.calls / 2);
      return {
        json: { minutes: size, calls: load.calls, quartersMb: quarters, growth },
        text:
          `${whole(load.calls)} calls in ${size} minutes. The mean resident memory in each quarter was ` +
          `${quarters.map(whole).join(', ')} MB. A leak of ${whole(leakBytes)} bytes a call would miss the target.`,
        missed: [
          ...(isFlat ? [] : [`Memory grew ${growth.toFixed(2)} times.`]),
          ...new Set(load.errors),
        ],
      };
    },
    { MIEN_MEMORY_CACHE_MB: String(CACHE_MB) },
  );
}
