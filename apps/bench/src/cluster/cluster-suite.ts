import { createClient } from '@mien/client';
import { sum } from '@mien/lens';
import type { mongo } from 'mongoose';
import { setTimeout as sleep } from 'node:timers/promises';
import { createDice } from '../dice';
import { auditAt, auditTable, harmsOf, type Audit } from '../faults/audit';
import { startLoad } from '../faults/mixed-load';
import { whole } from '../figure-table';
import { withScratchServer } from '../scratch-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { TOPOLOGIES, withLocalCluster, type LocalCluster } from './local-cluster';
import { ONE_SERVER_TESTS, runTests, type TestFigures } from './run-tests';

const LOAD_MS = 15_000;

interface LoadFigures {
  found: Audit;
  /** On a sharded cluster: the operations that went to one shard, and to more. */
  targets: number[] | false;
  missed: string[];
}

const stepDown = ({ admin }: LocalCluster): Promise<unknown> =>
  admin.command({ replSetStepDown: 15 });

/** How many operations went to one shard, and how many to more. */
async function countTargets(admin: mongo.Db): Promise<[one: number, more: number]> {
  const { numHostsTargeted } = (await admin.command({ serverStatus: 1 })).shardingStatistics;
  const kinds: Record<string, number>[] = Object.values(numHostsTargeted);
  const total = (...names: string[]): number =>
    sum(kinds.flatMap((kind) => names.map((name) => kind[name] ?? 0)));
  return [total('oneShard', 'unsharded'), total('manyShards', 'allShards')];
}

/** Mixed load through two servers in turn, with a failover in its middle where there can be one. */
function loadTwoServers(cluster: LocalCluster, isSharded: boolean): Promise<LoadFigures> {
  const shared = { MONGODB_URI: `${cluster.uri}load`, MIEN_OWNER_KEY: 'the-owner-key-of-both' };
  return withScratchServer(
    (one) =>
      withScratchServer(async (other) => {
        const clients = [one, other].map(({ url }) =>
          createClient({ url, key: shared.MIEN_OWNER_KEY }),
        );
        const dice = createDice(1);
        const load = await startLoad(() => dice.pick(clients), dice);
        const before = isSharded && (await countTargets(cluster.admin));
        await sleep(LOAD_MS);
        if (!isSharded) await stepDown(cluster);
        await sleep(LOAD_MS);
        await load.stop();
        const targets =
          before &&
          (await countTargets(cluster.admin)).map((total, index) => total - (before[index] ?? 0));
        const found = await auditAt(shared.MONGODB_URI, load);
        return { found, targets, missed: harmsOf(found, load) };
      }, shared),
    shared,
  );
}

/** `data` narrows the run to test files, as in `history|memory`, or also to a cluster, as in `shards:history`. */
export async function run({ data = '', progress }: SuiteOptions): Promise<SuiteResult> {
  const [files = '', kind = ''] = data.split(':').reverse();
  const trials: ({ topology: string; tests: TestFigures } & LoadFigures)[] = [];
  for (const topology of TOPOLOGIES.filter((name) => name.includes(kind))) {
    await withLocalCluster(topology, progress, async (cluster) => {
      const isSharded = topology === 'two shards';
      const load = await loadTwoServers(cluster, isSharded);
      const failOver = isSharded ? undefined : () => stepDown(cluster);
      trials.push({ topology, ...load, tests: await runTests(cluster.uri, files, failOver) });
    });
  }
  const sentences = trials.map(({ topology, targets, tests: { passed, failed, failovers } }) => {
    const total = whole(passed + failed.length);
    const course = targets
      ? `${whole(targets[0] ?? NaN)} of the load's ${whole(sum(targets))} operations reached one shard`
      : `the primary stepped down once under the load and once a minute during the tests (${failovers} in all)`;
    return `On the ${topology}, ${whole(passed)} of ${total} tests passed, and ${course}.`;
  });
  const left = ONE_SERVER_TESTS.map(({ reason }) => `- ${reason}`);
  return {
    json: { trials },
    text: [
      auditTable(Object.fromEntries(trials.map(({ topology, found }) => [topology, found]))),
      sentences.join(' '),
      '\nThese tests are left out:\n',
      ...left,
    ].join('\n'),
    missed: trials.flatMap(({ topology, missed, tests }) =>
      [...missed, ...tests.failed.map((name) => `"${name}" failed.`)].map(
        (line) => `On the ${topology}: ${line}`,
      ),
    ),
  };
}
