import { parseEmbeddedJson } from '../json/embedded-json';
import { isEntry, scalarText, textAt, valueAt, type Entry } from '../json/entry';
import { codexIntent, codexResult } from './codex-call';
import { contentText } from './content-text';
import { optionalText, requiredText } from './fields';
import type { LogFormat, LogReader } from './log-format';
import { Recording, type Moment } from './recording';
import type { Intent } from './tool-call';

const WRAPPERS = ['session_meta', 'response_item', 'event_msg', 'turn_context'];
const CALLS = ['function_call', 'custom_tool_call', 'local_shell_call'];
const OUTPUTS = ['function_call_output', 'custom_tool_call_output'];

/** Context that Codex sends in the user's name. */
const INJECTED = /^\s*(<(?!image)[a-z_ ]+>|# AGENTS\.md instructions|Warning: )/;
const CWD_IN_CONTEXT = /<cwd>(.+?)<\/cwd>|^Current working directory: (.+)/m;

function createReader(): LogReader {
  const recording = new Recording('codex');
  const runningByProcess = new Map<string, Intent>();
  const processByPoll = new Map<string, string>();
  let promptSource: unknown = 'message';
  let root: string | undefined;
  let cwd: string | undefined;
  let model: string | undefined;
  let prompt: string | undefined;

  function moveTo(folder: string | undefined): void {
    cwd = folder ?? cwd;
    root ??= cwd;
  }

  function readCall(item: Entry, moment: Moment): void {
    const { where } = moment;
    const callId = optionalText(item.call_id ?? item.id, 'call_id', where) ?? where;
    const namespace = optionalText(item.namespace, 'namespace', where);
    const name = optionalText(item.name, 'name', where) ?? 'local_shell';
    const json = optionalText(item.arguments, 'arguments', where);
    const input = json === undefined ? (item.input ?? item.action) : parseEmbeddedJson(json);
    const tool = namespace?.startsWith('mcp') ? `${namespace}__${name}` : name;
    if (name === 'write_stdin') processByPoll.set(callId, scalarText(valueAt(input, 'session_id')));
    recording.call(callId, codexIntent(tool, input, cwd), moment);
    recording.credit(model);
  }

  /** A long command's event belongs to the call that sees it end. */
  function readOutput(item: Entry, moment: Moment): void {
    const id = requiredText(item.call_id, 'call_id', moment.where);
    const own = recording.intentOf(id);
    if (!own) return;
    const intent = runningByProcess.get(processByPoll.get(id) ?? '') ?? own;
    const result = codexResult(item.output, intent);
    if (result.processId !== undefined) runningByProcess.set(result.processId, intent);
    recording.result(
      id,
      result,
      moment,
      result.processId === undefined ? intent : { kind: 'other' },
    );
  }

  /** Announced prompts are exact. Only rollouts without them need user messages to be sifted. */
  function readPrompt(source: unknown, text: string, moment: Moment): void {
    if (promptSource === 'message' && source !== 'message') {
      recording.forgetPrompts();
      promptSource = source;
      prompt = undefined;
    }
    if (source !== promptSource) return;
    recording.prompt(moment);
    prompt ||= text;
  }

  function readUserMessage(item: Entry, moment: Moment): void {
    const text = contentText(item.content);
    if (!INJECTED.test(text)) return readPrompt('message', text, moment);
    const folder = CWD_IN_CONTEXT.exec(text);
    moveTo(folder?.[1] ?? folder?.[2]);
  }

  function read(entry: Entry, where: string): void {
    const item = isEntry(entry.payload) ? entry.payload : entry;
    const type = textAt(item, 'type') ?? '';
    const moment = { where, timestamp: entry.timestamp };

    if (entry.type === 'session_meta' || entry.type === 'turn_context') {
      moveTo(textAt(item, 'cwd'));
      model = textAt(item, 'model') ?? model;
    } else if (CALLS.includes(type)) readCall(item, moment);
    else if (OUTPUTS.includes(type)) readOutput(item, moment);
    else if (type === 'message' && item.role === 'user') readUserMessage(item, moment);
    else if (type === 'message') recording.credit(model);
    else if (type === 'user_message' && (item.kind ?? 'plain') === 'plain')
      readPrompt(type, contentText(item.message), moment);
    else if (type === 'item_completed' && textAt(item, 'item', 'type') === 'UserMessage') {
      readPrompt(type, contentText(valueAt(item, 'item', 'content')), moment);
    } else if (type === 'web_search_call') {
      recording.call(where, { kind: 'search' }, moment);
      recording.result(where, { output: () => type, isError: item.status === 'failed' }, moment);
    }
  }

  return { read, finish: () => [{ session: recording.finish({ root }), prompt, root }] };
}

export const codex: LogFormat = {
  name: 'Codex',
  // Early rollouts have a bare header, state markers and items with no wrapper.
  recognises: (entry) =>
    (WRAPPERS.includes(entry.type as string) && isEntry(entry.payload)) ||
    entry.record_type === 'state' ||
    ('id' in entry && 'timestamp' in entry && 'instructions' in entry) ||
    (CALLS.includes(entry.type as string) && 'call_id' in entry) ||
    (entry.type === 'message' &&
      Array.isArray(entry.content) &&
      textAt(entry.content[0], 'type') === 'input_text'),
  createReader,
};
