import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createDice } from '../dice';
import { withScratchFolder } from '../scratch-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { auditTable } from './audit';
import { underLoad } from './under-load';

const KILLS = 100;
/** Each kill comes up to this long after writing has resumed. */
const CALM_MS = 800;

export function run({ size = KILLS, progress }: SuiteOptions): Promise<SuiteResult> {
  return withScratchFolder(async (home) => {
    const dice = createDice(2);
    const { found, missed } = await underLoad(home, progress, async (victims) => {
      for (let kill = 1; kill <= size; kill++) {
        await victims.load.nextWrite();
        await sleep(dice.between(0, CALM_MS));
        if (kill % 10 === 0)
          progress(`Kill ${kill} of ${size}, after ${victims.load.writes.length} writes`);
        if (kill % 2 === 1) {
          await victims.server.stop('SIGKILL');
          await victims.restartServer();
        } else {
          const lock = readFileSync(join(home, 'database/data/mongod.lock'), 'utf8');
          process.kill(parseInt(lock), 'SIGKILL');
          await victims.restartDatabase();
        }
      }
    });
    const text = auditTable({ [`After ${size} kills`]: found });
    return { json: { kills: size, ...found }, text, missed };
  });
}
