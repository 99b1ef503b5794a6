import { createEmbedder, type Embedder } from '@mien/models';
import { readSettings } from '@mien/settings';
import { join } from 'node:path';
import type { SuiteOptions } from '../suite';
import { cacheVectors, type CachedEmbedder } from '../vector-cache';

/** Lends `work` MiniLM, with the vectors that earlier runs have `kept`, and also bare. */
export async function withMiniLm<Result>(
  progress: SuiteOptions['progress'],
  work: (embedder: CachedEmbedder, model: Embedder) => Promise<Result>,
  kept: 'sentences' | 'summaries' = 'sentences',
): Promise<Result> {
  const cache = readSettings().MIEN_CACHE;
  const model = createEmbedder({ cache, progress });
  try {
    return await work(await cacheVectors(model, join(cache, 'bench', `${kept}.vectors`)), model);
  } finally {
    await model.close();
  }
}
