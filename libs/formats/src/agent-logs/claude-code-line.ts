import type { Entry } from '../json/entry';
import { contentText } from './content-text';

/** Text that Claude Code itself writes in the user's name. */
const INJECTED =
  /^\s*(<(system-reminder|local-command-\w+|bash-\w+|task-notification|teammate-message|user-prompt-submit-hook|ide_\w+)[ >]|<command-name>|\[Request interrupted by user|Caveat: The messages below|This session is being continued from)/;

export const isMessage = ({ type }: Entry): boolean => type === 'user' || type === 'assistant';

export function isMainThreadMessage(entry: Entry): boolean {
  return isMessage(entry) && !entry.isSidechain && !entry.parent_tool_use_id;
}

export function isUsersText(text: string): boolean {
  return !INJECTED.test(text);
}

export function isPrompt(entry: Entry, content: string | Entry[]): boolean {
  if (entry.type !== 'user' || entry.isMeta || entry.isCompactSummary) return false;
  if (typeof content === 'string') return isUsersText(content);
  return (
    content.every(({ type }) => type !== 'tool_result') &&
    content.some((block) => isUsersText(contentText([block])))
  );
}

export function ownWords(content: string | Entry[]): string {
  if (typeof content === 'string') return content;
  return contentText(content.filter((block) => isUsersText(contentText([block]))));
}
