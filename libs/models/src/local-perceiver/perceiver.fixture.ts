import { afterAll, beforeAll } from '@jest/globals';
import { DEFAULT_PARAMETERS, PLAIN_PERSONALITY, startPsyche, type Personality } from '@mien/psyche';
import { createEmbedder } from '../embedder';
import { SHARED_CACHE } from '../model-hub.fixture';
import { createLocalPerceiver } from './local-perceiver';

export const psycheWith = (parts: Partial<Personality> = {}) =>
  startPsyche(DEFAULT_PARAMETERS, { ...PLAIN_PERSONALITY, ...parts });

/** The perceiver on the real MiniLM, for the length of a test file. */
export function realPerceiver() {
  const embedder = createEmbedder({ cache: SHARED_CACHE, progress: () => {} });
  const perceiver = createLocalPerceiver(embedder);
  const vectors = new Map<string, Float32Array>();
  beforeAll(() => embedder.embed(['download the model']), 600_000);
  afterAll(() => embedder.close());

  async function perceive(text: string, psyche = psycheWith()) {
    if (!vectors.has(text)) vectors.set(text, (await embedder.embed([text]))[0]!);
    return perceiver.perceive({
      text,
      vector: vectors.get(text)!,
      characterName: 'Gregor',
      psyche,
    });
  }

  /** A character as a user creates it, with one belief under the key `it`. */
  async function believing(statement: string, value = 0.5) {
    const sense = await perceiver.readBelief(statement);
    return psycheWith({
      beliefs: [{ name: 'it', statement, value, links: [], rebounds: true, ...sense }],
    });
  }

  return { embedder, perceiver, perceive, believing };
}
