import type { Outcome } from '@mien/lens';
import { classifyCommand, type CommandClass } from '../shell/classify-command';
import type { ShellKind } from '../shell/programs';
import { mentionsError, showsFailure, startsWithShellError } from '../shell/failure-markers';

export type CallKind = ShellKind | 'delegate' | 'memory_read' | 'memory_write' | 'other';

/** What a call set out to do. It keeps none of the call's text but the path. */
export interface Intent {
  kind: CallKind;
  /** Absolute, or relative to `folder`. */
  path?: string;
  /** The working directory of the call. */
  folder?: string;
  command?: CommandClass;
}

/** What came back, in terms common to all agents. */
export interface CallResult {
  /** Asked for only when it can change the verdict. */
  output: () => string;
  exitCode?: number;
  /** The agent's own mark. With neither this nor an exit code, the output decides. */
  isError?: boolean;
}

export interface Verdict {
  outcome: Outcome;
  /** False for a failure that the log does not mark as one, such as `pytest | tail`. */
  isFailedCall: boolean;
}

const FAILED: Verdict = { outcome: 'failed', isFailedCall: true };
const HIDDEN_FAILURE: Verdict = { outcome: 'failed', isFailedCall: false };
const OK: Verdict = { outcome: 'ok', isFailedCall: false };
const EMPTY: Verdict = { outcome: 'empty', isFailedCall: false };

/** `grep` exits with 1 when nothing matches, and `xargs` turns that into 123. */
const NO_MATCH_EXIT_CODES = [1, 123];
const NOTHING_FOUND = /^\s*($|No (matches|files|results) found|Found 0 )/;

const MEMORY_TOOL = /memor|engram|mem0|recall|remember/i;
const MEMORY_WRITE =
  /(^|[_-])(add|create|store|save|write|remember|update|edit|delete|forget|push)/i;

export function commandIntent(source: string | readonly string[], folder?: string): Intent {
  const command = classifyCommand(source);
  return { kind: command.kind, path: command.path, folder, command };
}

/** The kind of a tool that no agent ships, named `tool` or `mcp__server__tool`. */
export function foreignToolKind(name: string): CallKind {
  if (!MEMORY_TOOL.test(name)) return 'other';
  return MEMORY_WRITE.test(name.split('__').at(-1) ?? '') ? 'memory_write' : 'memory_read';
}

function matchedNothing({ kind, command }: Intent, { exitCode = 0, output }: CallResult): boolean {
  if (!command?.mayMatchNothing || !NO_MATCH_EXIT_CODES.includes(exitCode)) return false;
  return kind === 'search' ? !startsWithShellError(output()) : output().trim() === '';
}

export function judge(intent: Intent, result: CallResult): Verdict {
  const { kind, command } = intent;
  const { exitCode, isError, output } = result;

  if (matchedNothing(intent, result)) return kind === 'search' ? EMPTY : OK;
  if (isError || exitCode) return FAILED;

  const isUnmarked = isError === undefined && exitCode === undefined;
  if (isUnmarked) {
    const showsError = kind === 'verify' || kind === 'shell' ? showsFailure : startsWithShellError;
    if (showsError(output())) return FAILED;
  }
  if (kind === 'verify' && (isUnmarked || command?.hidesExitCode)) {
    const text = output();
    if ((!isUnmarked && showsFailure(text)) || mentionsError(text)) return HIDDEN_FAILURE;
  }
  return kind === 'search' && !command?.isQuiet && NOTHING_FOUND.test(output()) ? EMPTY : OK;
}
