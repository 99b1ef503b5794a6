import { isDownloaded } from './model-files';

/** The 8-bit weights find as much as the 32-bit ones, twice as fast, at a quarter the size. */
export const EMBEDDING_MODEL = {
  title: 'embedding model',
  repository: 'Xenova/all-MiniLM-L6-v2',
  dtype: 'q8',
  weights: 'onnx/model_quantized.onnx',
} as const;

export function isEmbedderDownloaded(cache: string): boolean {
  return isDownloaded(cache, EMBEDDING_MODEL);
}
