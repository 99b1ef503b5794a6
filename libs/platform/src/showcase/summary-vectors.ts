import { unpackVector, type PackageRow } from '@mien/store';
import { LRUCache } from 'lru-cache';
import type { Platform } from '../platform';

/** By model and text. Only words that Mien made, or that a package holds, are put here. */
const known = new LRUCache<string, Float32Array>({ max: 5000 });

/** Embeds texts that come up again and again. */
export async function embedOften({ embedder }: Platform, texts: string[]): Promise<Float32Array[]> {
  const keyOf = (text: string): string => `${embedder.model}\n${text}`;
  const vectors = new Map(texts.map((text) => [text, known.get(keyOf(text))]));
  const missing = [...vectors.keys()].filter((text) => !vectors.get(text));
  (await embedder.embed(missing)).forEach((vector, index) => {
    const text = missing[index] ?? '';
    vectors.set(text, vector);
    known.set(keyOf(text), vector);
  });
  return texts.flatMap((text) => vectors.get(text) ?? []);
}

export function storedVector(
  { embedder }: Pick<Platform, 'embedder'>,
  row: PackageRow,
): Float32Array | undefined {
  return row.vector && row.embedder === embedder.model ? unpackVector(row.vector) : undefined;
}

/** The vector of each package's summary. Only published packages store theirs. */
export async function summaryVectors(
  platform: Platform,
  rows: Pick<PackageRow, '_id' | 'summary'>[],
): Promise<Map<string, Float32Array>> {
  const stored = await platform.store.packages.find({
    filter: { _id: { $in: rows.map(({ _id }) => _id) } },
    limit: Math.max(1, rows.length),
    project: { vector: 1, embedder: 1 },
  });
  const vectors = new Map<string, Float32Array>();
  const note = (id = '', vector?: Float32Array): unknown => vector && vectors.set(id, vector);
  for (const row of stored) note(row._id, storedVector(platform, row));
  const others = rows.filter(({ _id }) => !vectors.has(_id));
  const made = await embedOften(
    platform,
    others.map(({ summary }) => summary),
  );
  made.forEach((vector, index) => note(others[index]?._id, vector));
  return vectors;
}
