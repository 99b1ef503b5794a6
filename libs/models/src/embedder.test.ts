import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { mkdtemp, rm, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { createEmbedder, type Embedder } from './embedder';
import { EMBEDDING_MODEL, isEmbedderDownloaded } from './embedding-model';
import { folderOf } from './model-files';
import { SHARED_CACHE, startModelHub } from './model-hub.fixture';
import { unavailable } from './outcomes.fixture';

const dot = (first: Float32Array, second: Float32Array) =>
  first.reduce((sum, value, axis) => sum + value * second[axis]!, 0);

let newestWorker: Worker;
subscribe('worker_threads', (message) => (newestWorker = (message as { worker: Worker }).worker));

const shared = createEmbedder({ cache: SHARED_CACHE, progress: () => {} });
beforeAll(() => shared.embed(['download the model']), 600_000);
afterAll(() => shared.close());

describe('vectors', () => {
  test('lie close for texts of like meaning', async () => {
    const [query, like, unlike] = await shared.embed([
      'stays calm when the build breaks',
      'Patient work that fixed a failing compilation',
      'A recipe for lemon cake',
    ]);
    expect(dot(query!, like!)).toBeGreaterThan(dot(query!, unlike!) + 0.15);
  });

  test('have unit length for any text', async () => {
    const texts = ['', ' ', '図書館 🙂', '\ud800\0', 'word '.repeat(20_000)];
    const vectors = await shared.embed(texts);
    expect(vectors.map(({ length }) => length)).toEqual(texts.map(() => 384));
    for (const vector of vectors) expect(dot(vector, vector)).toBeCloseTo(1, 4);
  });

  test('are the same alone and in a batch', async () => {
    const texts = ['Short.', 'A much longer sentence, which a batch would pad the others to.', 'x'];
    const alone = await Promise.all(texts.map((text) => shared.embed([text])));
    expect(await shared.embed(texts)).toEqual(alone.flat());
  });

  test('for a query do not wait for a long batch', async () => {
    const batch = shared.embed(Array(100).fill('one of many')).then(() => 'batch');
    const query = shared.embed(['urgent']).then(() => 'query');
    expect(await Promise.race([batch, query])).toBe('query');
    await batch;
  });
});

describe('with an empty cache', () => {
  let hub: Awaited<ReturnType<typeof startModelHub>>;
  let cache: string;
  let messages: string[];
  const opened: Embedder[] = [];

  function open(progress = (message: string) => void messages.push(message)) {
    opened.push(createEmbedder({ cache, hub: hub.url, progress }));
    return opened.at(-1)!;
  }

  async function expectToWork(embedder: Embedder) {
    expect(await embedder.embed(['hello'])).toEqual(await shared.embed(['hello']));
  }

  /** Starts a call, and returns once its download hangs halfway. */
  async function stallDownload() {
    hub.behaviour = 'stall';
    const underWay = new EventTarget();
    const embedder = open((message) => {
      if (message.includes('%')) underWay.dispatchEvent(new Event('progress'));
    });
    const failure = embedder.embed(['hello']).catch((error) => error);
    await once(underWay, 'progress');
    return { embedder, failure };
  }

  beforeEach(async () => {
    hub = await startModelHub();
    cache = await mkdtemp(join(tmpdir(), 'mien-models-'));
    messages = [];
  });

  afterEach(async () => {
    await Promise.all(opened.splice(0).map((embedder) => embedder.close()));
    hub.close();
    await rm(cache, { recursive: true });
  });

  test('the first use downloads with a few lines of progress, and later ones need no hub', async () => {
    const embedder = open();
    expect(await embedder.embed([])).toEqual([]);
    expect([hub.requests, isEmbedderDownloaded(cache)]).toEqual([0, false]);

    await expectToWork(embedder);
    expect(isEmbedderDownloaded(cache)).toBe(true);
    expect(messages).toHaveLength(5);
    expect(messages.at(-1)).toContain('100%');

    hub.requests = 0;
    await expectToWork(open());
    expect([hub.requests, messages.length]).toEqual([0, 5]);
  });

  test.each(['refuse', 'cut'] as const)('a download is tried again after: %s', async (failure) => {
    const embedder = open();
    hub.behaviour = failure;
    await expect(embedder.embed(['hello'])).rejects.toMatchObject(unavailable(hub.url));
    expect(isEmbedderDownloaded(cache)).toBe(false);

    hub.behaviour = 'serve';
    await expectToWork(embedder);
  });

  test('two downloads at once both succeed', async () => {
    await Promise.all([open(), open()].map(expectToWork));
    await expectToWork(open());
  });

  test('a worker that dies while downloading is replaced', async () => {
    const { embedder, failure } = await stallDownload();
    await newestWorker.terminate();
    expect(await failure).toMatchObject({ code: 'UNAVAILABLE' });
    expect(isEmbedderDownloaded(cache)).toBe(false);

    hub.behaviour = 'serve';
    await expectToWork(embedder);
  });

  test('a worker that dies while idle is replaced', async () => {
    const embedder = open();
    await expectToWork(embedder);
    await newestWorker.terminate();
    await expectToWork(embedder);
  });

  test('closing gives up a stalled download', async () => {
    const { embedder, failure } = await stallDownload();
    await embedder.close();
    expect(await failure).toMatchObject(unavailable('closed'));
  });

  test('closing rejects running and later calls', async () => {
    const embedder = open();
    await expectToWork(embedder);
    const failure = embedder.embed(Array(10_000).fill('hello')).catch((error) => error);
    await embedder.embed(['the batch is under way']);
    await embedder.close();
    expect(await failure).toMatchObject(unavailable('closed'));
    await expect(embedder.embed(['hello'])).rejects.toMatchObject(unavailable('closed'));
  });

  test('damaged weights get a fault that names the folder to delete', async () => {
    await expectToWork(open());
    await truncate(join(folderOf(cache, EMBEDDING_MODEL), EMBEDDING_MODEL.weights), 1000);
    const embedder = open();
    await expect(embedder.embed(['hello'])).rejects.toMatchObject(
      unavailable(`delete ${folderOf(cache, EMBEDDING_MODEL)}`),
    );

    await rm(folderOf(cache, EMBEDDING_MODEL), { recursive: true });
    await expectToWork(embedder);
  });

  test('a cache that cannot be written gets a fault that names it', async () => {
    await writeFile(join(cache, 'models'), 'a file in the way');
    await expect(open().embed(['hello'])).rejects.toMatchObject(unavailable(cache));
  });
});
