import { expect, test } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { acrossFailover } from './database-fault';
import { afterTest, start, temporaryFolder, withClient } from './mongod/sandbox.fixture';
import { openStore } from './store';

test('reads, and writes to many rows, go on while the primary steps down', async () => {
  const { uri } = await start(temporaryFolder());
  const { characters, connection } = await openStore(uri);
  afterTest(() => connection.destroy());
  await characters.model.collection.insertOne({ _id: 'one', name: 'Mira' });
  // The driver learns of a failover from the inner parts of an error, so they must come decoded.
  await expect(characters.find({ filter: { $unknown: 1 }, limit: 1 })).rejects.toHaveProperty(
    '$clusterTime.clusterTime',
  );
  const calls = [
    async () => expect(await characters.get('one')).toMatchObject({ name: 'Mira' }),
    async () => expect(await characters.find({ filter: {}, limit: 5 })).toHaveLength(1),
    () => acrossFailover(() => characters.model.deleteMany({ name: 'Nobody' })),
  ];

  let isOver = false;
  const callers = [...calls, ...calls, ...calls].map(async (call) => {
    do await call();
    while (!isOver);
  });
  async function stepDown() {
    await sleep(200);
    await withClient(uri, (client) =>
      client.db('admin').command({ replSetStepDown: 1, force: true }),
    ).finally(() => (isOver = true));
  }
  await Promise.all([stepDown(), ...callers]);
});
