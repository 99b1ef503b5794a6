// Entries hold little more than Mien reads. Real ones have far more to parse, which favours Mien.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createDice } from '../dice';
import { generateCalls, PROJECT, type GeneratedCall } from './generated-calls';

function claudeCode(call: GeneratedCall): object[] {
  const { kind, path, command, output: content, failed, timestamp, prompt } = call;
  const id = `call_${call.id}`;
  const entry = (role: string, content: unknown): object => ({
    type: role,
    timestamp,
    cwd: PROJECT,
    message: { role, content },
  });
  const name = { read: 'Read', edit: 'Edit', search: 'Grep', check: 'Bash' }[kind];
  const input = { Bash: { command }, Grep: { pattern: 'total' } }[name] ?? { file_path: path };
  return [
    ...(prompt ? [entry('user', prompt)] : []),
    entry('assistant', [{ type: 'tool_use', id, name, input }]),
    entry('user', [{ type: 'tool_result', tool_use_id: id, content, is_error: failed }]),
  ];
}

function codex({ id, command, output, failed, timestamp, prompt }: GeneratedCall): object[] {
  const call_id = `call_${id}`;
  const entry = (type: string, payload: object): object => ({ timestamp, type, payload });
  const input = { command: ['bash', '-lc', command], workdir: PROJECT };
  const result = { output, metadata: { exit_code: Number(failed), duration_seconds: 0.1 } };
  return [
    ...(prompt
      ? [
          entry('turn_context', { cwd: PROJECT }),
          entry('event_msg', { type: 'user_message', message: prompt }),
        ]
      : []),
    entry('response_item', {
      type: 'function_call',
      name: 'shell',
      arguments: JSON.stringify(input),
      call_id,
    }),
    entry('response_item', {
      type: 'function_call_output',
      call_id,
      output: JSON.stringify(result),
    }),
  ];
}

function openHands(call: GeneratedCall): object[] {
  const { kind, path, command, output: content, failed, timestamp, prompt } = call;
  const id = 3 * call.id;
  const [action, args, extras] =
    kind === 'read' || kind === 'edit'
      ? [kind, { path }, { path }]
      : ['run', { command }, { metadata: { exit_code: Number(failed), working_dir: PROJECT } }];
  return [
    ...(prompt
      ? [{ id, timestamp, source: 'user', action: 'message', args: { content: prompt } }]
      : []),
    { id: id + 1, timestamp, source: 'agent', action, args },
    { id: id + 2, timestamp, source: 'agent', cause: id + 1, observation: action, content, extras },
  ];
}

function sweAgent({ kind, path, command, output: observation }: GeneratedCall): object[] {
  const action = {
    read: `str_replace_editor view ${path}`,
    edit: `str_replace_editor str_replace ${path} --old_str total --new_str sum`,
    search: command,
    check: command,
  }[kind];
  return [{ action, observation, thought: 'Next.', state: { working_dir: PROJECT } }];
}

const ENTRIES = { 'claude-code': claudeCode, codex, 'swe-agent': sweAgent, openhands: openHands };

export type Agent = keyof typeof ENTRIES;
export const AGENTS = Object.keys(ENTRIES) as Agent[];

/** Writes one session of at least `bytes`, and returns how many calls it has. */
export async function writeLog(
  path: string,
  bytes: number,
  medianOutput: number,
  agent: Agent = 'claude-code',
): Promise<number> {
  const isDocument = agent === 'swe-agent';
  let calls = 0;

  function* texts(): Generator<string> {
    let written = 0;
    if (isDocument) yield '{\n"trajectory": [\n';
    for (const call of generateCalls(createDice(medianOutput), medianOutput)) {
      if (written >= bytes && call.prompt) break;
      const lines = ENTRIES[agent](call).map((entry) =>
        JSON.stringify(entry, null, isDocument ? 2 : 0),
      );
      const text = `${isDocument && calls > 0 ? ',' : ''}${lines.join('\n')}\n`;
      written += Buffer.byteLength(text);
      calls += 1;
      yield text;
    }
    if (isDocument) yield '],\n"environment": "shop",\n"info": {}\n}\n';
  }

  await pipeline(texts, createWriteStream(path));
  return calls;
}
