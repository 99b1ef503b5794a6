export * from './access/authenticate';
export * from './access/keys';
export * from './access/owner-key';
export * from './access/permit';
export * from './access/secrets';
export * from './access/sign-in';
export * from './access/spoilers';
export * from './access/workspaces';
export * from './agents';
export * from './cards';
export * from './chats';
export * from './evolution';
export * from './stories';
export * from './transfer';
export * from './characters/characters';
export * from './characters/seed-characters';
export * from './conversation/replies';
export * from './conversation/review-drift';
export * from './conversation/scene';
export * from './conversation/sleep';
export * from './conversation/stream-turn';
export * from './conversation/take-turn';
export * from './conversation/transcript';
export * from './embed-one';
export * from './erasure/erase-timelines';
export * from './erasure/forget';
export * from './memories/list-memories';
export * from './memories/memory-cache';
export * from './memories/recall';
export * from './memories/remember';
export { textFields } from './memories/store-memories';
export * from './re-embed';
export { SIGNALS, type Signal } from '@mien/search';
export * from './timelines/edit-state';
export * from './timelines/undo-step';
export * from './timelines/why';
export * from './jobs';

export * from './lenses/calibrate-lens';
export * from './lenses/compare-lenses';
export * from './lenses/lineage';
export * from './lenses/propose';
export * from './lenses/recommend';
export * from './lenses/revert-lens';
export * from './lenses/start-from-species';
export * from './lenses/translate-lens';
export * from './lenses/swap-lens';
export * from './packages/packages';
export * from './lanes';
export * from './operating';
export * from './page';
export * from './platform';
export * from './profiles/profiles';
export * from './sessions/close-idle-sessions';
export * from './sessions/end-session';
export * from './sessions/import-session';
export * from './sessions/record-events';
export * from './sessions/start-session';
export * from './showcase/atlas';
export * from './showcase/browse';
export { surveyIfLarge } from './showcase/survey';
export * from './test-models';
export * from './showcase/listed-package';
export * from './showcase/publish';
export type { ShowcaseOrder } from './showcase/published';
export * from './showcase/record-use';
export * from './showcase/showcase-catalogue';
export * from './showcase/run-metabolism';
export * from './showcase/seed-examples';
export * from './showcase/showcase-index';
export * from './showcase/showcase-row';
export * from './stable-id';
export * from './timelines/fork-timeline';
export * from './timelines/history';
export * from './timelines/timelines';
export * from './timelines/watch-timeline';
export * from './timelines/write-timeline';
export type {
  CharacterRow,
  KeyRow,
  MemoryKind,
  MemoryRow,
  PackageRow,
  PackageStatus,
  ProfileRow,
  Role,
  StepRow,
  StoredSpecies,
  TimelineRow,
  WorkspaceRow,
} from '@mien/store';
export { databaseFault, MEMORY_KINDS, PACKAGE_STATUSES, ROLES, unpackMoments } from '@mien/store';
