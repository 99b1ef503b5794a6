import { Fault } from '@mien/faults';
import { z } from 'zod';
import type { Embedder } from '../embedder';
import { serverFault } from './server-fault';
import { clientOf, type ModelServer } from './model-server';

/** OpenAI takes 2,048 texts a call, and Hugging Face's server 32 by default. */
const TEXTS_PER_CALL = 32;
const TIMEOUT_MS = 60_000;
/** A server may refuse a text that is past its model's limit. Only queries are ever this long. */
const START_OF_TEXT = /^.{0,1000}/su;

const answerSchema = z.object({
  data: z.array(z.object({ index: z.int(), embedding: z.array(z.number()).min(1) })),
});

function unitVector(values: number[]): Float32Array {
  const length = Math.hypot(...values) || 1;
  return Float32Array.from(values, (value) => value / length);
}

export function readVectors(answer: unknown, texts: number, server: ModelServer): Float32Array[] {
  const data = answerSchema.safeParse(answer).data?.data;
  if (data?.length !== texts || new Set(data.map(({ embedding }) => embedding.length)).size > 1) {
    throw new Fault(
      'UNAVAILABLE',
      `The model "${server.model}" did not answer with one vector of the same size for each text.`,
    );
  }
  return data
    .sort((one, other) => one.index - other.index)
    .map(({ embedding }) => unitVector(embedding));
}

/** Embeds through the `/embeddings` route of an OpenAI-compatible server. */
export function createServerEmbedder(server: ModelServer): Embedder {
  const client = clientOf(server);

  async function embedBatch(texts: string[]): Promise<Float32Array[]> {
    const input = texts.map((text) => START_OF_TEXT.exec(text)?.[0] ?? text);
    const answer = await client.embeddings
      // Not every server knows base64, which the SDK would ask for.
      .create({ model: server.model, input, encoding_format: 'float' }, { timeout: TIMEOUT_MS })
      .catch((error: unknown) => {
        throw serverFault(error, server, 'embedding');
      });
    return readVectors(answer, input.length, server);
  }

  return {
    model: `server:${server.model}`,
    async embed(texts) {
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += TEXTS_PER_CALL) {
        vectors.push(...(await embedBatch(texts.slice(start, start + TEXTS_PER_CALL))));
      }
      return vectors;
    },
    close: async () => undefined,
  };
}
