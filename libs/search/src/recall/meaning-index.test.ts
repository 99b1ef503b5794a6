import { expect, test } from '@jest/globals';
import { loadHnsw, type Hnsw } from '../hnsw';
import { clusteredEntries } from '../vectors.fixture';
import type { Entry } from './entry';
import { createMeaningIndex } from './meaning-index';

function fill(hnsw: Hnsw | undefined) {
  const index = createMeaningIndex(64, () => hnsw, { scanLimit: 20, graphFrom: 50 });
  const entries = clusteredEntries(100, 64).map(
    ({ id, vector }) => ({ id, vectors: [vector] }) as Entry,
  );
  entries.forEach(index.add);
  while (index.awaitingGraph() > 0) index.growGraph();
  return { index, entry: entries[40]!, vector: entries[40]!.vectors[0]!.slice() };
}

test('a large index answers without hnswlib-node', () => {
  const { index, entry, vector } = fill(undefined);
  expect(index.nearest(vector, 1)).toEqual([entry]);
});

const Native = loadHnsw();

test('a search may ask for more than the graph has nodes', () => {
  expect(fill(Native).index.nearest(fill(undefined).vector, 1000).length).toBeGreaterThan(1);
});

(Native ? test : test.skip)("a removed vector is overwritten, in the graph's memory too", () => {
  const graphs: InstanceType<Hnsw>[] = [];
  const { index, entry, vector } = fill(
    new Proxy(Native!, {
      construct: (_, [space, size]) => graphs[graphs.push(new Native!(space, size)) - 1]!,
    }),
  );
  expect([...graphs[0]!.getPoint(40)]).toEqual([...vector]);
  index.remove(entry);
  expect([...graphs[0]!.getPoint(40), ...entry.vectors[0]!]).toEqual(Array(128).fill(0));
});
