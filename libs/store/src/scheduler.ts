import { MongoBackend } from '@agendajs/mongo-backend';
import { Agenda } from 'agenda';
import { databaseOf } from './collections';
import { acrossFailover } from './database-fault';
import type { Store } from './store';

export interface Job {
  name: string;
  everyMs: number;
  /** Must be safe to run twice: a job whose node died is taken up again. */
  run: (stopping: AbortSignal) => Promise<void>;
}

/** How long a dead node's lock holds a job up. */
const LOCK_LIFETIME_MS = 5 * 60_000;

/**
 * Runs each job on one node at a time. Resolves to the function that stops it. After each run
 * Agenda leaves a timer of some minutes behind, so a program must end with `process.exit`.
 */
export async function startScheduler(
  { connection }: Store,
  jobs: Job[],
  onError: (error: unknown) => void,
): Promise<() => Promise<void>> {
  const mongo = databaseOf(connection);
  const agenda = new Agenda({
    backend: new MongoBackend({ mongo, collection: 'jobs' }),
    defaultLockLifetime: LOCK_LIFETIME_MS,
  });
  agenda.on('error', onError).on('fail', onError);
  const stopping = new AbortController();
  await agenda.ready;

  // Nodes that start together would otherwise each insert the job.
  const rows = mongo.collection('jobs');
  await acrossFailover(() => rows.createIndex({ name: 1, type: 1 }, { unique: true }));
  for (const { name, everyMs, run } of jobs) {
    agenda.define(name, async (running) => {
      // Or another node would take up a long run while it still goes on.
      const renewal = setInterval(() => void running.touch().catch(onError), LOCK_LIFETIME_MS / 5);
      await run(stopping.signal).finally(() => clearInterval(renewal));
    });
    // `agenda.every` would also clear the lock of a job that another node is running.
    const job = agenda.create(name).repeatEvery(everyMs);
    await job.unique({ type: job.attrs.type }, { insertOnly: true }).save();
    await rows.updateOne({ name }, { $set: { repeatInterval: everyMs } });
  }
  await agenda.start();

  return async () => {
    stopping.abort();
    // A scan that is under way may meet the closed connection.
    agenda.off('error', onError).on('error', () => undefined);
    await agenda.drain({ closeConnection: false });
  };
}
