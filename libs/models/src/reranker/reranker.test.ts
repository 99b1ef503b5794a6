import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SHARED_CACHE, startModelHub } from '../model-hub.fixture';
import { createReranker } from './reranker';

const QUERY = 'How many people live in Berlin?';
const TEXTS = [
  'Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.',
  'Berlin is well known for its museums.',
];

const reranker = createReranker({ cache: SHARED_CACHE, progress: () => {} });
beforeAll(() => reranker.score(QUERY, ['download the model']), 600_000);
afterAll(() => reranker.close());

test("scores agree with the logits on the model's card", async () => {
  const published = [8.607138, -4.320078].map((logit) => 1 / (1 + Math.exp(-logit / 4)));
  expect(await reranker.score(QUERY, TEXTS)).toEqual(
    published.map((score) => expect.closeTo(score, 1.5)),
  );
});

test('a text scores the same alone and among others', async () => {
  const alone = await Promise.all(TEXTS.map((text) => reranker.score(QUERY, [text])));
  expect(await reranker.score(QUERY, TEXTS)).toEqual(alone.flat());
});

test('any text gets a score from 0 to 1', async () => {
  const texts = ['', '図書館 🙂', 'word '.repeat(3000)];
  const scores = [
    ...(await reranker.score('', texts)),
    ...(await reranker.score(texts[2]!, ['word'])),
  ];
  expect(scores.map((score) => score >= 0 && score <= 1)).toEqual([true, true, true, true]);
});

test('once downloaded it needs no hub, and before that a failure names the hub', async () => {
  const hub = await startModelHub();
  hub.behaviour = 'refuse';
  const empty = await mkdtemp(join(tmpdir(), 'mien-reranker-'));
  const [warm, cold] = [SHARED_CACHE, empty].map((cache) =>
    createReranker({ cache, hub: hub.url, progress: () => {} }),
  );
  try {
    expect(await warm!.score(QUERY, TEXTS)).toEqual(await reranker.score(QUERY, TEXTS));
    expect(hub.requests).toBe(0);
    await expect(cold!.score(QUERY, TEXTS)).rejects.toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining(hub.url),
    });
  } finally {
    await Promise.all([warm!.close(), cold!.close(), rm(empty, { recursive: true })]);
    hub.close();
  }
});
