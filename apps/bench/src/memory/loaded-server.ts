import { textFields } from '@mien/platform';
import { newId, type MemoryRow, type Store, type TimelineRow } from '@mien/store';
import { withScratchDatabase } from '../scratch-database';
import { withScratchServer, type ScratchServer } from '../scratch-server';
import type { SuiteOptions } from '../suite';
import { BATCH_SIZE, newTimeline, rememberAll } from './operations';

export interface EmbeddedMemory {
  text: string;
  occurredAt: number;
  vector: Float32Array;
}

export type LoadedServer = ScratchServer & { store: Store };

/** Lends `work` a server and its database, which can be filled without embedding anything again. */
export function withServerAndStore<Result>(
  progress: SuiteOptions['progress'],
  work: (server: LoadedServer) => Promise<Result>,
  settings: Record<string, string> = {},
): Promise<Result> {
  return withScratchDatabase(progress, (store, database) =>
    withScratchServer((server) => work({ ...server, store }), { ...settings, ...database }),
  );
}

/** A timeline and its one memory, as the server itself stores them. */
export async function storePattern({
  client,
  store,
}: LoadedServer): Promise<{ timeline: TimelineRow; memory: MemoryRow }> {
  const id = await newTimeline(client);
  const [memoryId = ''] = await rememberAll(client, id, [{ text: 'A pattern.', occurredAt: 0 }]);
  return {
    timeline: (await store.timelines.get(id)) as TimelineRow,
    memory: (await store.memories.get(memoryId)) as MemoryRow,
  };
}

/** Stores copies of the pattern with other memories, which no server has read yet. */
export async function loadTimelines(
  store: Store,
  { timeline, memory }: Awaited<ReturnType<typeof storePattern>>,
  contents: EmbeddedMemory[][],
): Promise<string[]> {
  const embedder = { model: memory.embedder };
  const ids = contents.map(newId);
  await store.timelines.model.insertMany(
    ids.map((_id) => ({ ...timeline, _id, familyId: _id })),
    { lean: true },
  );
  const placed = contents.flatMap((memories, row) =>
    memories.map((given) => ({ ...given, timelineId: ids[row] as string })),
  );
  for (let start = 0; start < placed.length; start += BATCH_SIZE) {
    const rows = placed.slice(start, start + BATCH_SIZE).map((given) => {
      const { text, vector, occurredAt, timelineId } = given;
      const _id = newId();
      const place = { _id, memoryId: _id, timelineId, familyId: timelineId };
      const content = textFields({ embedder }, text, [vector]);
      return { ...memory, ...place, ...content, occurredAt: new Date(occurredAt) };
    });
    await store.connection
      .collection<MemoryRow>(store.memories.model.collection.name)
      .insertMany(rows);
  }
  return ids;
}
