// Schemas lie apart from the rules, so that a command which only distils need not load zod.
export * from './agent-state';
export * from './axes';
export * from './dot';
export * from './fingerprint';
export * from './numbers';
export * from './package/experience-package';
export * from './package/flags';
export * from './package/lens';
export * from './package/lens-schema';
export * from './package/package-file';
export {
  factsOf,
  levelsOf,
  renderPriorBlock,
  type ArcLevel,
  type PriorBlock,
  type PriorBlockFacts,
} from './package/prior-block';
export * from './package/summary';
export * from './profile/emotion-profile';
export * from './profile/profile-hash';
export * from './profile/shipped-profiles';
export * from './project-path';
export * from './receptor/event';
export * from './receptor/event-schema';
export * from './receptor/perceive';
export * from './receptor/reading';
export * from './receptor/receptor';
export * from './receptor/signals';
export * from './receptor/thresholds';
export * from './session/distil';
export * from './session/gates';
export * from './session/session-record';
export * from './session/session-script';
export * from './session/task-watch';
export * from './session/work-context';
export * from './session/work-context-schema';
export * from './showcase/facets';
export * from './showcase/metabolism';
export * from './showcase/showcase-clock';
export * from './showcase/signature';
export * from './tally';
export * from './word-schemas';
export { oneLine } from './words';
