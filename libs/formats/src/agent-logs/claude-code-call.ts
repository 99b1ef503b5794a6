import type { AgentEvent } from '@mien/lens';
import { isEntry, textAt, valueAt } from '../json/entry';
import { contentText } from './content-text';
import { locate, projectPath } from './project';
import { commandIntent, foreignToolKind, judge } from './tool-call';
import type { CallKind, CallResult, Intent } from './tool-call';

/** A finished call, with the fields of a PostToolUse or PostToolUseFailure hook. */
export interface ClaudeCodeCall {
  toolName: string;
  toolInput: unknown;
  /** The hook's `tool_response`, or the content of a `tool_result`. */
  response?: unknown;
  /** The hook's `error`. Set only when the call failed. */
  error?: string;
  cwd?: string;
  /** The folder in which the session started. The default is `cwd`. */
  projectRoot?: string;
}

const TOOLS: Partial<Record<CallKind, string[]>> = {
  read: ['Read', 'View', 'NotebookRead', 'LS', 'WebFetch', 'ReadMcpResourceTool'],
  search: ['Grep', 'GrepTool', 'Glob', 'GlobTool', 'WebSearch', 'LSP'],
  edit: ['Edit', 'MultiEdit', 'Write', 'Replace', 'NotebookEdit'],
  delegate: ['Task', 'Agent', 'dispatch_agent'],
};
const KINDS = new Map(
  Object.entries(TOOLS).flatMap(([kind, names]) => names.map((name) => [name, kind as CallKind])),
);

/** What Claude Code adds to a command's output, or writes in place of none. */
const SHELL_REMARKS = /^(Shell cwd was reset to .*|\(\w+ completed with no output\))$/gm;

export function claudeCodeIntent(name: string, input: unknown, folder?: string): Intent {
  if (name === 'Bash' || name === 'PowerShell') {
    if (valueAt(input, 'run_in_background') === true) return { kind: 'other' };
    return commandIntent(textAt(input, 'command') ?? '', folder);
  }
  const kind = KINDS.get(name);
  if (!kind) return { kind: foreignToolKind(name) };
  return { kind, path: textAt(input, 'file_path') ?? textAt(input, 'notebook_path'), folder };
}

/** Hooks get a tool's structured result where the log has the text that was made from it. */
function responseText(response: unknown): string {
  if (!isEntry(response)) return contentText(response);
  const { stdout, stderr, content, numFiles } = response;
  if (typeof stdout === 'string') return `${stdout}\n${contentText(stderr)}`;
  return contentText(content) || (numFiles === 0 ? '' : 'a result');
}

export function claudeCodeResult(response: unknown, isError: boolean): CallResult {
  const output = (): string => responseText(response).replace(SHELL_REMARKS, '');
  if (!isError) return { output, isError };

  // An error with no code and no text is taken for a command that exited with 1 in silence.
  const text = output();
  const exit = /^(?:Error: )?Exit code (\d+)|^(?:Error)?\s*$/.exec(text);
  return {
    output: () => text.slice(exit?.[0].length),
    exitCode: exit ? Number(exit[1] ?? 1) : undefined,
    isError,
  };
}

/** An intent that is safe to store: its only text is a path inside the project. */
export function bareIntent({ kind, path, folder, command }: Intent, root?: string): Intent {
  return {
    kind,
    path: path && projectPath(locate(path, folder), root),
    command: command && { ...command, path: undefined },
  };
}

export function eventOf(bare: Intent, result: CallResult): AgentEvent {
  const { kind, path } = bare;
  return { kind, outcome: judge(bare, result).outcome, ...(path && { path }) };
}

/** The event, without its time, that reading the same call from the session's log would give. */
export function claudeCodeEvent(call: ClaudeCodeCall): AgentEvent {
  const { toolName, toolInput, response, error, cwd, projectRoot = cwd } = call;
  return eventOf(
    bareIntent(claudeCodeIntent(toolName, toolInput, cwd), projectRoot),
    claudeCodeResult(error ?? response, error !== undefined),
  );
}
