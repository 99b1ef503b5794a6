export { CONVOKIT_SIDE_FILES } from './convokit';
export type { StoryFormat } from './draft';
export { checkLimit, checkStoryLimits, STORY_LIMITS } from './limits';
export * from './read-story';
export * from './speaker-names';
export * from './story';
export { speakerSchema, storyTitleSchema } from './read-story-file';
export { storyFileText } from './story-file';
export * from './witnessed-lines';
