import type { Analyst, Embedder, LocalPerceiver, Reranker, Voice } from '@mien/models';
import type { KeyRow, StepFeed, Store } from '@mien/store';
import type { MemoryCache } from './memories/memory-cache';
import type { ShowcaseCatalogue } from './showcase/showcase-catalogue';
import type { ShowcaseIndex } from './showcase/showcase-index';

/** The parts that use cases work with. */
export interface Platform {
  store: Store;
  /** For memories and summaries. */
  embedder: Embedder;
  /** MiniLM, which the local perceiver was fitted on. Unless another model is set, the two are one. */
  perceptionEmbedder: Embedder;
  reranker: Reranker;
  memoryCache: MemoryCache;
  showcaseIndex: ShowcaseIndex;
  catalogue: ShowcaseCatalogue;
  stepFeed: StepFeed;
  perceiver: LocalPerceiver;
  /** Null when no analysis model is set. */
  analyst: Analyst | null;
  voice: Voice;
  /** The context of the model that gets the prompt: the voice's, or the caller's own. */
  contextTokens: { voice: number; caller: number };
  /** Whether any character's dials drift. */
  drift: boolean;
  /** Runs work that nobody need wait for. Its errors go to the log, and a shutdown waits for it. */
  inBackground(work: () => Promise<unknown>): Promise<void>;
  /** Aborts when the server begins to stop, so that work in the background can leave off. */
  stopping: AbortSignal;
  /** Milliseconds since 1970. */
  now(): number;
}

/** The platform, and the key on whose behalf a use case runs. */
export interface Caller extends Platform {
  key: KeyRow;
  /** Aborts when the caller has gone away. */
  signal?: AbortSignal;
}
