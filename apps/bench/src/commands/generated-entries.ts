// Each agent's entries for one call, with the fields that it really writes around them.
import { PROJECT, type GeneratedCall } from './generated-calls';

const SESSION_ID = '6f1c2a9e-52b7-4d0e-9a31-7c84e05d3b16';
const MODEL = 'model-1';
const THOUGHT = 'The next step follows from the last result.';

const uuidOf = (id: number, part: number): string =>
  `${id.toString(16).padStart(7, '0')}${part}${SESSION_ID.slice(8)}`;

function tokensOf({ id, output }: GeneratedCall): object {
  return { input_tokens: output.length, cached_input_tokens: 40 * id, output_tokens: id % 300 };
}

function claudeCode(call: GeneratedCall): object[] {
  const { kind, path, command, output: content, failed, calledAt, answeredAt, prompt } = call;
  const id = `toolu_${call.id}`;
  const entry = (part: number, role: string, timestamp: string, message: object): object => ({
    parentUuid: uuidOf(call.id, 0),
    isSidechain: false,
    userType: 'external',
    cwd: PROJECT,
    sessionId: SESSION_ID,
    version: '2.1.0',
    gitBranch: 'main',
    type: role,
    message: { role, ...message },
    uuid: uuidOf(call.id, part),
    timestamp,
  });
  const name = { read: 'Read', edit: 'Edit', search: 'Grep', check: 'Bash' }[kind];
  const input = { Bash: { command }, Grep: { pattern: 'total' } }[name] ?? { file_path: path };
  const use = { type: 'tool_use', id, name, input };
  const result = { type: 'tool_result', tool_use_id: id, content, is_error: failed };
  return [
    ...(prompt ? [entry(1, 'user', calledAt, { content: prompt })] : []),
    entry(2, 'assistant', calledAt, { model: MODEL, content: [use], usage: tokensOf(call) }),
    entry(3, 'user', answeredAt, { content: [result] }),
  ];
}

function codex(call: GeneratedCall): object[] {
  const { id, command, output, failed, calledAt, answeredAt, prompt } = call;
  const call_id = `call_${id}`;
  const entry = (type: string, payload: object, timestamp = calledAt): object => ({
    timestamp,
    type,
    payload,
  });
  const input = JSON.stringify({ command: ['bash', '-lc', command], workdir: PROJECT });
  const metadata = { exit_code: Number(failed), duration_seconds: 0.1 };
  const result = JSON.stringify({ output, metadata });
  const usage = { total_token_usage: tokensOf(call), last_token_usage: tokensOf(call) };
  return [
    entry('turn_context', { cwd: PROJECT, approval_policy: 'on-request', model: MODEL }),
    ...(prompt ? [entry('event_msg', { type: 'user_message', message: prompt })] : []),
    entry('event_msg', { type: 'token_count', info: usage }),
    entry('response_item', { type: 'function_call', name: 'shell', arguments: input, call_id }),
    entry('response_item', { type: 'function_call_output', call_id, output: result }, answeredAt),
  ];
}

function openHands(call: GeneratedCall): object[] {
  const { kind, path, command, output: content, failed, calledAt, answeredAt, prompt } = call;
  const id = 3 * call.id;
  const [action, args, extras] =
    kind === 'read' || kind === 'edit'
      ? [kind, { path }, { path }]
      : ['run', { command }, { metadata: { exit_code: Number(failed), working_dir: PROJECT } }];
  const tool_call_id = `call_${call.id}`;
  const called = { id: tool_call_id, function: { name: action, arguments: JSON.stringify(args) } };
  const choices = [{ message: { role: 'assistant', content: THOUGHT, tool_calls: [called] } }];
  const model_response = { model: MODEL, choices, usage: tokensOf(call) };
  const agent = { source: 'agent', tool_call_metadata: { tool_call_id, model_response } };
  const said = { source: 'user', action: 'message', args: { content: prompt } };
  const observed = { cause: id + 1, observation: action, content, extras };
  return [
    ...(prompt ? [{ id, timestamp: calledAt, ...said }] : []),
    { id: id + 1, timestamp: calledAt, ...agent, action, args },
    { id: id + 2, timestamp: answeredAt, ...agent, ...observed },
  ];
}

function sweAgent({ kind, path, command, output: observation }: GeneratedCall): object[] {
  const action = {
    read: `str_replace_editor view ${path}`,
    edit: `str_replace_editor str_replace ${path} --old_str total --new_str sum`,
    search: command,
    check: command,
  }[kind];
  const state = { open_file: 'n/a', working_dir: PROJECT };
  return [{ action, observation, response: `${THOUGHT}\n${action}`, thought: THOUGHT, state }];
}

export const ENTRIES = {
  'claude-code': claudeCode,
  codex,
  'swe-agent': sweAgent,
  openhands: openHands,
};
