import { textAt } from '../json/entry';

/** The text of message content, which is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content.flatMap((block) => textAt(block, 'text') ?? []).join('\n');
}
