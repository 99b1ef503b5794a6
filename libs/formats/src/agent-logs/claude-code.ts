import { parseInput } from '@mien/faults';
import { z } from 'zod';
import { isEntry, type Entry } from '../json/entry';
import { claudeCodeIntent, claudeCodeResult } from './claude-code-call';
import { isMainThreadMessage, isMessage, isPrompt, ownWords } from './claude-code-line';
import type { LogFormat, LogReader } from './log-format';
import { Recording } from './recording';

const messageLine = z.object({
  uuid: z.string().nullish(),
  timestamp: z.string().nullish(),
  cwd: z.string().optional(),
  message: z.object({
    model: z.string().nullish(),
    content: z.union([z.string(), z.array(z.custom<Entry>(isEntry))], {
      error: 'must be text or a list of blocks',
    }),
  }),
});
const toolUse = z.object({ id: z.string(), name: z.string(), input: z.unknown().optional() });
const toolResult = z.object({
  tool_use_id: z.string(),
  content: z.unknown().optional(),
  is_error: z.boolean().nullish(),
});

function createReader(): LogReader {
  const recording = new Recording('claude-code');
  // Resuming a session can write its earlier lines again.
  const promptIds = new Set<string>();
  const callIds = new Set<string>();
  let root: string | undefined;
  let prompt: string | undefined;

  function read(entry: Entry, where: string): void {
    if (!isMainThreadMessage(entry)) return;
    const { uuid, timestamp, cwd, message } = parseInput(messageLine, entry, where);
    const moment = { where, timestamp };
    root ??= cwd;
    recording.credit(message.model);

    if (isPrompt(entry, message.content) && !promptIds.has(uuid ?? '')) {
      if (uuid) promptIds.add(uuid);
      recording.prompt(moment);
      prompt ||= ownWords(message.content);
    }
    if (typeof message.content === 'string') return;
    for (const block of message.content) {
      if (block.type === 'tool_use') {
        const { id, name, input } = parseInput(toolUse, block, where);
        if (!callIds.has(id)) recording.call(id, claudeCodeIntent(name, input, cwd), moment);
        callIds.add(id);
      } else if (block.type === 'tool_result') {
        const { tool_use_id: id, content, is_error } = parseInput(toolResult, block, where);
        recording.result(id, claudeCodeResult(content, is_error ?? false), moment);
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
