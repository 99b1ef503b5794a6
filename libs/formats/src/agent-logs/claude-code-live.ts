import type { AgentEvent } from '@mien/lens';
import { isEntry, scalarText, textAt, valueAt } from '../json/entry';
import { busiestModel } from './busiest-model';
import { bareIntent, claudeCodeEvent, claudeCodeIntent } from './claude-code-call';
import { claudeCodeResult, eventOf } from './claude-code-call';
import { isMainThreadMessage, isUsersText } from './claude-code-line';
import type { Intent } from './tool-call';

/** Calls that never get a result must not pile up. */
const MAX_WAITING = 100;

const HOOK_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PostToolUse',
  'PostToolUseFailure',
  'SessionEnd',
] as const;

export type HookEvent = (typeof HOOK_EVENTS)[number];

/** What Claude Code gives a hook. Its texts are for `hookEvent` alone. */
export interface HookCall {
  name: HookEvent;
  sessionId: string;
  cwd: string | undefined;
  transcriptPath: string | undefined;
  model: string | undefined;
  input: unknown;
}

/** A call is seen by its hook and in the transcript. The id says that the two are one. */
export interface SeenEvent {
  callId?: string;
  event: AgentEvent;
}

/** What is carried from one stretch of a growing transcript to the next. Plain JSON. */
export interface Following {
  waiting: [callId: string, intent: Intent][];
  models: [model: string, turns: number][];
}

export const NOTHING_FOLLOWED: Following = { waiting: [], models: [] };

/** Undefined for what is not of the main thread of a session, such as a subagent's call. */
export function readHookCall(input: unknown): HookCall | undefined {
  const name = HOOK_EVENTS.find((known) => known === textAt(input, 'hook_event_name'));
  const sessionId = textAt(input, 'session_id');
  if (!name || !sessionId || textAt(input, 'agent_id')) return undefined;
  // A hook names the size of the context too, as in `claude-opus-4-6[1m]`. A transcript does not.
  const model = textAt(input, 'model')?.replace(/\[\w+\]$/, '');
  return {
    name,
    sessionId,
    cwd: textAt(input, 'cwd'),
    transcriptPath: textAt(input, 'transcript_path'),
    model: model && busiestModel([[model, 1]]),
    input,
  };
}

/** `cwd` is the folder before the call. The hook's own is the one that a `cd` led to. */
export function hookEvent(
  { name, input }: HookCall,
  { root, cwd, at }: { root?: string; cwd?: string; at: number },
): SeenEvent | undefined {
  if (name === 'UserPromptSubmit' && isUsersText(textAt(input, 'prompt') ?? ''))
    return { event: { kind: 'prompt', outcome: 'ok', at } };
  const toolName = textAt(input, 'tool_name');
  if (!toolName) return undefined;
  const event = claudeCodeEvent({
    toolName,
    toolInput: valueAt(input, 'tool_input'),
    response: valueAt(input, 'tool_response'),
    error: name === 'PostToolUseFailure' ? (textAt(input, 'error') ?? '') : undefined,
    cwd,
    projectRoot: root,
  });
  return { callId: textAt(input, 'tool_use_id'), event: { ...event, at } };
}

/**
 * The calls that ended in some new lines of a transcript. No hook tells of a call that was refused,
 * such as an edit whose text is not in the file. Lines from before `since` are a resumed history.
 */
export function followTranscript(
  before: Following,
  lines: Iterable<unknown>,
  { root, since }: { root?: string; since: number },
): { following: Following; seen: SeenEvent[] } {
  const waiting = new Map(before.waiting);
  const models = new Map(before.models);
  const seen: SeenEvent[] = [];

  for (const line of lines) {
    const at = Date.parse(textAt(line, 'timestamp') ?? '');
    if (!isEntry(line) || !isMainThreadMessage(line) || !(at >= since)) continue;
    const model = textAt(line, 'message', 'model');
    if (model) models.set(model, (models.get(model) ?? 0) + 1);

    const content = valueAt(line, 'message', 'content');
    for (const block of Array.isArray(content) ? content.filter(isEntry) : []) {
      if (block.type === 'tool_use') {
        const intent = claudeCodeIntent(scalarText(block.name), block.input, textAt(line, 'cwd'));
        waiting.set(scalarText(block.id), bareIntent(intent, root));
      } else if (block.type === 'tool_result') {
        const callId = scalarText(block.tool_use_id);
        const intent = waiting.get(callId);
        waiting.delete(callId);
        const result = claudeCodeResult(block.content, block.is_error === true);
        if (intent) seen.push({ callId, event: { ...eventOf(intent, result), at } });
      }
    }
  }
  return { following: { waiting: [...waiting].slice(-MAX_WAITING), models: [...models] }, seen };
}
