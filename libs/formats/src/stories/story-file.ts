import type { Story } from './story';

export const STORY_FILE_VERSION = 1;

/** A story as Mien exports it, with all that was worked out or edited. */
export function storyFileText(story: Story): string {
  return JSON.stringify({ format: 'mien-story', version: STORY_FILE_VERSION, ...story });
}
