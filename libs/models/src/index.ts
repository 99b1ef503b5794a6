export { createEmbedder, type Embedder, type EmbedderOptions } from './embedder';
export { isEmbedderDownloaded } from './embedding-model';
export * from './local-perceiver/fitting';
export { createLocalPerceiver, type LocalPerceiver } from './local-perceiver/local-perceiver';
export { createReranker, type Reranker } from './reranker/reranker';
export {
  createAnalyst,
  MIN_ANALYSIS_CONTEXT_TOKENS,
  type Analyst,
  type AnalystOptions,
} from './analyst/analyst';
export type { ModelServer } from './server/model-server';
export { createBuiltInVoice, type BuiltInVoiceOptions } from './voice/built-in-voice';
export { createServerVoice } from './voice/server-voice';
export type { SpeakRequest, Voice } from './voice/voice';
export { DEFAULT_BUILT_IN_VOICE, isBuiltInVoiceDownloaded } from './voice/voice-model';
export { createServerEmbedder } from './server/server-embedder';
export * from './story';
export * from './evaluation';
