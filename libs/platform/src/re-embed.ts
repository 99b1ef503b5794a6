import { packVector, type MemoryRow, type PackageRow, type Transaction } from '@mien/store';
import type { Platform } from './platform';
import { reviseShowcase } from './showcase/showcase-row';
import { embedInPieces, textFields } from './memories/store-memories';

/** Small, so that searches get their turn at the model in between. */
const BATCH_SIZE = 100;

/** Tells every node that stored memories of some families of forks were changed in place. */
async function announceRewrite(
  { store }: Platform,
  families: Pick<MemoryRow, 'workspaceId' | 'familyId'>[],
  session: Transaction,
): Promise<void> {
  const distinct = new Map(
    families.map(({ workspaceId, familyId }) => [familyId, { workspaceId, familyId }]),
  );
  await store.timelines.model.updateMany(
    { $or: [...distinct.values()] },
    { $inc: { memoryRevision: 1 } },
    { session },
  );
}

async function reEmbedMemories(platform: Platform, rows: MemoryRow[]): Promise<void> {
  const vectors = await embedInPieces(
    platform,
    rows.map(({ text }) => text),
  );
  const updates = rows.map(({ _id, workspaceId, text }, index) => ({
    // A text that was erased in the meantime must not get vectors of what it said.
    updateOne: {
      filter: { _id, workspaceId, text },
      update: { $set: textFields(platform, text, vectors[index] ?? []) },
    },
  }));
  await platform.store.transact(async (session) => {
    await platform.store.memories.model.bulkWrite(updates, { session });
    await announceRewrite(platform, rows, session);
  });
}

async function reEmbedPackages({ store, embedder }: Platform, rows: PackageRow[]): Promise<void> {
  const vectors = (await embedder.embed(rows.map(({ summary }) => summary))).map(packVector);
  await reviseShowcase(store, async (revision, session) => {
    const updates = rows.map(({ _id, summary }, index) => ({
      updateOne: {
        filter: { _id, summary, status: 'published' as const },
        update: { $set: { vector: vectors[index], embedder: embedder.model, revision } },
      },
    }));
    await store.packages.model.bulkWrite(updates, { session });
  });
}

/** Gives the present model's vectors to every memory and published package that lacks them. */
export async function reEmbed(platform: Platform, stopping?: AbortSignal): Promise<void> {
  const { memories, packages } = platform.store;
  const embedder = { $ne: platform.embedder.model };
  while (!stopping?.aborted) {
    const [rows, published] = await Promise.all([
      memories.find({ filter: { embedder }, limit: BATCH_SIZE }),
      packages.find({
        filter: { status: 'published', embedder },
        limit: BATCH_SIZE,
        project: { summary: 1 },
      }),
    ]);
    if (rows.length + published.length === 0) return;
    if (rows.length > 0) await reEmbedMemories(platform, rows);
    if (published.length > 0) await reEmbedPackages(platform, published);
  }
}
