import { parseEmbeddedJson } from '../json/embedded-json';
import { scalarText, textAt, valueAt } from '../json/entry';
import { patchedFile } from '../shell/classify-command';
import { contentText } from './content-text';
import { locate } from './project';
import { commandIntent, foreignToolKind } from './tool-call';
import type { CallKind, CallResult, Intent } from './tool-call';

export interface CodexResult extends CallResult {
  /** Set when the command is still running; `write_stdin` calls with this id will see it end. */
  processId?: string;
}

const SHELL_TOOLS = ['shell', 'shell_command', 'exec_command', 'local_shell', 'container.exec'];
const KINDS = new Map<string, CallKind>([
  ['read_file', 'read'],
  ['list_dir', 'read'],
  ['view_image', 'read'],
  ['read_mcp_resource', 'read'],
  ['grep_files', 'search'],
  ['spawn_agent', 'delegate'],
]);

const JSON_EXIT_CODE = /"metadata":\s*\{[^{}]*"exit_code":\s*(-?\d+)[^{}]*\}\s*\}\s*$/;
const HEADER = /^(?:(?:Exit code|Chunk ID|Wall time|Command|Script)\b.*\n)(?:.*\n){0,5}?Output:\n?/;
const SANDBOX_EXIT = /^failed in sandbox.*exit code: (\d+), stdout: ([^]*), stderr: ([^]*)/;
const TOOL_ERROR =
  /^(err: |error:|aborted|unsupported |unable to |failed to |tool call (error|failed)|\w+ failed\b)/i;

/** `input` is the parsed arguments of a function, or the raw text given to a custom tool. */
export function codexIntent(name: string, input: unknown, cwd: string | undefined): Intent {
  const workdir = textAt(input, 'workdir') ?? textAt(input, 'working_directory');
  const folder = workdir === undefined || workdir === cwd ? cwd : locate(workdir, cwd);

  if (SHELL_TOOLS.includes(name)) {
    const command = valueAt(input, 'command') ?? valueAt(input, 'cmd');
    return commandIntent(
      Array.isArray(command) ? command.map(scalarText) : contentText(command),
      folder,
    );
  }
  if (name === 'apply_patch') {
    return {
      kind: 'edit',
      path: patchedFile(textAt(input, 'input') ?? contentText(input)),
      folder,
    };
  }
  if (name === 'exec' && typeof input === 'string') return scriptIntent(input, folder);
  return {
    kind: KINDS.get(name) ?? foreignToolKind(name),
    path: textAt(input, 'file_path'),
    folder,
  };
}

/** In code mode one call is a JavaScript program that calls the tools. Its first one counts. */
function scriptIntent(script: string, folder: string | undefined): Intent {
  if (script.includes('tools.apply_patch(')) {
    return { kind: 'edit', path: patchedFile(script.replaceAll('\\n', '\n')), folder };
  }
  const literal = /\b(?:cmd|command)"?:\s*("(?:[^"\\\n]|\\.){0,4000}")/.exec(script)?.[1];
  const command = literal && parseEmbeddedJson(literal);
  if (typeof command !== 'string') return { kind: 'other' };
  const intent = commandIntent(command, folder);
  if (intent.command) intent.command.hidesExitCode = intent.kind === 'verify';
  return intent;
}

export function codexResult(raw: unknown, intent: Intent): CodexResult {
  const text = textAt(raw, 'content') ?? contentText(raw);

  const exitCode = text.startsWith('{') && JSON_EXIT_CODE.exec(text.slice(-200))?.[1];
  if (exitCode) {
    const output = (): string => textAt(parseEmbeddedJson(text), 'output') ?? text;
    return { output, exitCode: Number(exitCode) };
  }

  const header = HEADER.exec(text)?.[0];
  if (header) {
    const code = /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
    return {
      output: () => text.slice(header.length),
      exitCode: code === undefined ? undefined : Number(code),
      isError: header.startsWith('Script failed'),
      processId: /^Process running with session ID (\d+)/m.exec(header)?.[1],
    };
  }

  const sandbox = SANDBOX_EXIT.exec(text);
  if (sandbox) return { output: () => `${sandbox[3]}${sandbox[2]}`, exitCode: Number(sandbox[1]) };

  // A command or a patch that ran always reports its status. Bare text says why it did not run.
  const needsStatus = intent.command !== undefined || intent.kind === 'edit';
  const isError = needsStatus ? !/^(Success\.|Done!)/.test(text) : TOOL_ERROR.test(text);
  return { output: () => text, isError: isError || valueAt(raw, 'success') === false };
}
