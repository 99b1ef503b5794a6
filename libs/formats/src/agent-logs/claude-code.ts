import { isEntry, type Entry } from '../json/entry';
import { claudeCodeIntent, claudeCodeResult } from './claude-code-call';
import { isMainThreadMessage, isMessage, isPrompt, ownWords } from './claude-code-line';
import { badField, optionalText, requiredText } from './fields';
import type { LogFormat, LogReader } from './log-format';
import { Recording, type Moment } from './recording';

function contentOf({ content }: Entry, where: string): string | Entry[] {
  if (typeof content === 'string' || (Array.isArray(content) && content.every(isEntry)))
    return content;
  throw badField(content, 'message.content', where, 'text or a list of blocks');
}

function isMarkedError(block: Entry, where: string): boolean {
  const mark = block.is_error ?? false;
  if (typeof mark === 'boolean') return mark;
  throw badField(mark, 'is_error', where, 'true or false');
}

function createReader(): LogReader {
  const recording = new Recording('claude-code');
  // Resuming a session can write its earlier lines again.
  const promptIds = new Set<string>();
  const callIds = new Set<string>();
  let root: string | undefined;
  let prompt: string | undefined;

  function readPrompt(entry: Entry, content: string | Entry[], moment: Moment): void {
    const uuid = optionalText(entry.uuid, 'uuid', moment.where);
    if (uuid && promptIds.has(uuid)) return;
    if (uuid) promptIds.add(uuid);
    recording.prompt(moment);
    prompt ||= ownWords(content);
  }

  function readCall(block: Entry, cwd: string | undefined, moment: Moment): void {
    const id = requiredText(block.id, 'id', moment.where);
    const name = requiredText(block.name, 'name', moment.where);
    if (callIds.has(id)) return;
    callIds.add(id);
    recording.call(id, claudeCodeIntent(name, block.input, cwd), moment);
  }

  function read(entry: Entry, where: string): void {
    if (!isMainThreadMessage(entry)) return;
    const { message } = entry;
    if (!isEntry(message)) throw badField(message, 'message', where, 'an object');
    const content = contentOf(message, where);
    const cwd = optionalText(entry.cwd, 'cwd', where);
    const moment = { where, timestamp: entry.timestamp };
    root ??= cwd;
    recording.credit(optionalText(message.model, 'message.model', where));

    if (isPrompt(entry, content)) readPrompt(entry, content, moment);
    if (typeof content === 'string') return;
    for (const block of content) {
      if (block.type === 'tool_use') readCall(block, cwd, moment);
      else if (block.type === 'tool_result') {
        const id = requiredText(block.tool_use_id, 'tool_use_id', where);
        recording.result(id, claudeCodeResult(block.content, isMarkedError(block, where)), moment);
      }
    }
  }

  return { read, finish: () => [{ session: recording.finish({ root }), prompt, root }] };
}

export const claudeCode: LogFormat = {
  name: 'Claude Code',
  recognises: (entry) =>
    (isMessage(entry) && isEntry(entry.message) && 'content' in entry.message) ||
    entry.type === 'file-history-snapshot' ||
    (entry.type === 'summary' && 'leafUuid' in entry),
  createReader,
};
