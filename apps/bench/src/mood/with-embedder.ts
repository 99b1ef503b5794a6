import { Fault } from '@mien/faults';
import type { Embedder } from '@mien/models';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { withMiniLm } from '../memory/mini-lm';
import type { SuiteOptions } from '../suite';
import type { Embed } from './fit-networks';

const FILES = [
  'goemotions-train.tsv',
  'goemotions-dev.tsv',
  'labels.txt',
  'sentiment_dict.json',
  'emobank.csv',
];

/** Runs work on the emotion data with MiniLM, and closes the model afterwards. */
export async function withEmbedder<Result>(
  { data, progress }: SuiteOptions,
  work: (means: { folder: string; embedder: Embedder; embed: Embed }) => Promise<Result>,
): Promise<Result> {
  if (!data || !FILES.every((file) => existsSync(join(data, file))))
    throw new Fault('BAD_USER_INPUT', `--data must name a folder that holds ${FILES.join(', ')}.`);
  return withMiniLm(progress, (cached, embedder) => {
    const embed: Embed = async (rows) => {
      progress(`Embedding ${rows.length} texts`);
      const vectors = await cached.embed(rows.map(({ text }) => text));
      return rows.map((row, index) => ({ ...row, vector: vectors[index] as Float32Array }));
    };
    return work({ folder: data, embedder, embed });
  });
}
