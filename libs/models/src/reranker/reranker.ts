import { createModelThread, type LocalModelOptions } from '../model-thread';

/** The 8-bit file is made on first use, from the weights that the model's authors publish. */
const RERANKING_MODEL = {
  title: 'reranking model',
  repository: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  dtype: 'q8',
  weights: 'onnx/model_quantized.onnx',
} as const;

export interface Reranker {
  /**
   * How well each English text answers the query, from 0 to 1, whatever the other texts are. Only
   * the first 512 tokens of the query and a text together count.
   */
  score(query: string, texts: string[]): Promise<number[]>;
  /** Rejects unfinished calls. Await it first: `process.exit` during a call aborts. */
  close(): Promise<void>;
}

/** Runs a cross-encoder in a worker thread. */
export function createReranker(options: LocalModelOptions): Reranker {
  const thread = createModelThread('reranker', RERANKING_MODEL, options);
  return {
    score: async (query, texts) =>
      texts.length === 0 ? [] : thread.run<number[]>('score', { query, texts }),
    close: thread.close,
  };
}
