import { createMemoryIndex, type IndexedMemory, type MemoryIndex } from '@mien/search';
import {
  unpackVector,
  type Filter,
  type MemoryRow,
  type Store,
  type TimelineRow,
} from '@mien/store';
import { setImmediate } from 'node:timers/promises';
import type { Platform } from '../platform';
import type { MemoryView } from './memory-view';

/** Vectors are read in groups, so that loading needs little spare memory. */
const VECTORS_AT_ONCE = 1000;
/** No model has this name, so a row that bears it is embedded again. */
export const NO_MODEL = 'none';

export function facetsOfMemory({ kinds = [], tags = [] }: { kinds?: string[]; tags?: string[] }): {
  kinds: string[];
  tags: string[];
} {
  return { kinds: kinds.map((kind) => `kind:${kind}`), tags: tags.map((tag) => `tag:${tag}`) };
}

/** Undefined if they are damaged, or if a server's model has changed its size but not its name. */
function soundVectors({ vectors = [] }: MemoryRow, dimensions: number): Float32Array[] | undefined {
  const bytes = dimensions * Float32Array.BYTES_PER_ELEMENT;
  if (
    vectors.some((packed) => (Buffer.isBuffer(packed) ? packed : packed.value()).length !== bytes)
  )
    return undefined;
  const unpacked = vectors.map(unpackVector);
  return unpacked.every((vector) => !vector.includes(NaN)) ? unpacked : undefined;
}

async function withVectors(
  { memories }: Store,
  rows: MemoryRow[],
  embedder: string,
  dimensions: number,
  atHand: MemoryRow[],
): Promise<IndexedMemory[]> {
  const among = (some: MemoryRow[]): Filter => ({
    workspaceId: rows[0]?.workspaceId,
    _id: { $in: some.map(({ _id }) => _id) },
  });
  const isAtHand = rows.every((row) => atHand.some(({ _id }) => _id === row._id));
  const stored = isAtHand
    ? atHand
    : await memories.find({
        filter: among(rows),
        limit: rows.length,
        project: { vectors: 1, embedder: 1 },
      });
  // A memory without this model's vectors is found by its words until it is embedded again.
  const fitting = stored.filter((row) => row.embedder === embedder);
  const vectors = new Map(fitting.map((row) => [row._id, soundVectors(row, dimensions)]));
  const damaged = fitting.filter(({ _id }) => !vectors.get(_id));
  if (damaged.length > 0) await memories.model.updateMany(among(damaged), { embedder: NO_MODEL });
  // The view's own rows say so too, or their repair would not be seen as a change.
  for (const row of rows) if (!vectors.get(row._id)) row.embedder = NO_MODEL;

  return rows.map(({ _id, memoryId, text, occurredAt, kind, tags }) => ({
    id: memoryId,
    text,
    vectors: vectors.get(_id) ?? [],
    occurredAt: occurredAt.getTime(),
    facets: Object.values(facetsOfMemory({ kinds: [kind], tags })).flat(),
    conversational: kind === 'turn' || kind === 'told',
  }));
}

/** The view's index, made if need be, with every memory as it stands. */
export async function updateIndex(
  store: Store,
  view: MemoryView,
  embedder: string,
  dimensions: number,
  atHand: MemoryRow[] = [],
): Promise<MemoryIndex> {
  if (!view.index || view.dimensions !== dimensions) {
    view.index?.close();
    view.index = createMemoryIndex({ dimensions });
    view.dimensions = dimensions;
    view.stale = new Set(view.revisions.keys());
  }
  const { index } = view;
  if (view.stale.size === 0) return index;
  const stale = [...view.stale];
  await index.remove(stale.filter((id) => !view.current.has(id)));
  for (let start = 0; start < stale.length; start += VECTORS_AT_ONCE) {
    const rows = stale
      .slice(start, start + VECTORS_AT_ONCE)
      .flatMap((id) => view.current.get(id) ?? []);
    if (rows.length > 0)
      await index.add(await withVectors(store, rows, embedder, dimensions, atHand));
  }
  view.stale.clear();
  return index;
}

/** Spares the next search from reading back the only memories that a write has committed. */
export async function indexWritten(
  { store, memoryCache, embedder }: Platform,
  { start, timeline }: { start: TimelineRow; timeline: TimelineRow },
  revisions: MemoryRow[],
): Promise<void> {
  // The caller is answered first.
  await setImmediate();
  if (!memoryCache.has(timeline)) return;
  const rows = [...new Set(revisions)].map(({ vectors: _, ...row }) => row);
  await memoryCache.use(
    timeline,
    (view) => view.index && updateIndex(store, view, embedder.model, view.dimensions, revisions),
    { after: start.stepCount, rows },
  );
}
