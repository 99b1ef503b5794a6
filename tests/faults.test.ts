import { expect, test } from '@jest/globals';
import { tmpdir } from 'node:os';
import { apiAt } from './support/api';
import { launch } from './support/cli';
import { newCompanion, say, useModelServer } from './support/conversation';
import { databaseOf } from './support/native';
import { newTimeline, readTimeline, record } from './support/operations';
import { watch } from './support/socket';
import { FIRST_START_MS, useServer } from './support/test-server';
import { until } from './support/until';

const model = useModelServer();
const settings = () => ({ OPENAI_BASE_URL: model.baseUrl, MIEN_CHAT_MODEL: 'voice' });
const server = useServer(settings);

const turnsOf = async (id: string) =>
  (await readTimeline(server.owner, id, 'turns(first: 50) { nodes { text reply } }')).turns.nodes;

test('a subscription misses no step when the change stream ends and cannot be resumed', async () => {
  const { owner, platform } = server;
  const id = await newTimeline(owner);
  const { data, errors } = watch(
    owner,
    `subscription { stepCommitted(timelineId: "${id}", afterStep: 0) { number } }`,
  );
  const write = async () => (await record(owner, id, [{ kind: 'edit' }])).step.number;
  const hears = (step: number) => until(() => data.length >= step);
  await hears(await write());
  await hears(await write());

  // Renaming its collection invalidates a stream. The next step falls before another is opened.
  const database = databaseOf(platform.store.connection);
  await database.renameCollection('steps', 'aside');
  await database.renameCollection('aside', 'steps');
  await hears(await write());
  await hears(await write());
  expect([data.map(({ stepCommitted }) => stepCommitted.number), errors]).toEqual([
    [1, 2, 3, 4, 5],
    [],
  ]);
});

test('a server that is stopped finishes the turns that it runs, over HTTP and over a socket', async () => {
  const { owner } = server;
  const peer = await server.startPeer(settings());
  const api = apiAt(peer.url, owner.key);
  const ids = [await newCompanion(owner), await newCompanion(owner)];
  let speak = (): void => undefined;
  model.always('reply', { text: 'Farewell.', delay: new Promise<void>((go) => (speak = go)) });
  const asked = say(api, ids[0]!, 'Goodbye.');
  const streamed = watch(
    api,
    `subscription { takeTurn(input: { timelineId: "${ids[1]}", text: "Goodbye." }) { ... on Turn { reply } } }`,
  );
  await until(() => model.requestsFor('reply').length === 2);

  const stopped = peer.stop();
  await until(() => fetch(`${peer.url}/healthz`).then(({ ok }) => !ok, Boolean));
  speak();
  expect(await asked).toMatchObject({ reply: 'Farewell.' });
  await stopped;
  expect(streamed.data.at(-1)).toEqual({ takeTurn: { reply: 'Farewell.' } });
  for (const id of ids)
    expect(await turnsOf(id)).toEqual([{ text: 'Goodbye.', reply: 'Farewell.' }]);
});

test(
  'kills of the server and of mongod under load lose nothing, double nothing and leave no half step',
  async () => {
    const words = ['dist/bench.js', 'faults', '--size', '2', '--json'];
    const { stdout } = await launch(process.execPath, words, { MIEN_HOME: tmpdir() }).ended;
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({
      kills: 2,
      lost: 0,
      doubled: 0,
      halfWritten: 0,
      unsound: 0,
      missed: [],
    });
    expect(result.acknowledged).toBeGreaterThan(2);
  },
  FIRST_START_MS,
);
