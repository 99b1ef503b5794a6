import { scalarText, textAt, valueAt, type Entry } from '../json/entry';
import { contentText } from './content-text';
import { commandIntent, foreignToolKind } from './tool-call';
import type { CallKind, CallResult, Intent } from './tool-call';

const KINDS: [CallKind, RegExp][] = [
  ['read', /^(read|browse|browse_interactive|browser_\w+)$/],
  ['search', /^(grep|glob)$/],
  ['edit', /^(edit|write|apply_patch|str_replace_editor|file_editor)$/],
  ['delegate', /^(delegate|task)$/],
];

/** Before it had editor actions, OpenHands read and edited through these Python functions. */
const SKILLS: [CallKind, RegExp][] = [
  ['read', /\b(open_file|goto_line|scroll_up|scroll_down)\(|file_editor\(.*command'?[:=] ?'view'/],
  ['search', /\b(search_dir|search_file|find_file)\(/],
  ['edit', /\b(file_editor|create_file|edit_file\w*|insert_content_at_line|append_file)\(/],
];
const SKILL_PATH =
  /\bpath'?[:=] ?'([^']+)'|\b(?!find|search)\w+_(?:file|replace|line)\(\s*['"]([^'"]+)/;
const REFUSAL =
  /^\s*(ERROR:|\[Your proposed edit has introduced|\[No exact match found|-+\s+\w+Error\b)/;

/** `name` is a classic action's name or an SDK tool's. */
export function openHandsIntent(name: string, input: unknown, folder: string | undefined): Intent {
  const command = textAt(input, 'command') ?? '';
  if (/^(run|terminal|execute_bash)$/.test(name)) {
    const isKeys = command === '' || scalarText(valueAt(input, 'is_input')) === 'true';
    return isKeys ? { kind: 'other' } : commandIntent(command, folder);
  }
  if (name === 'run_ipython') {
    const code = (textAt(input, 'code') ?? '').slice(0, 1000);
    const kind = SKILLS.find(([, pattern]) => pattern.test(code))?.[0];
    const path = kind && SKILL_PATH.exec(code);
    return { kind: kind ?? 'verify', path: path?.[1] ?? path?.[2], folder };
  }
  const kind = command === 'view' ? 'read' : KINDS.find(([, pattern]) => pattern.test(name))?.[0];
  if (!kind) return { kind: foreignToolKind(textAt(input, 'name') ?? name) };
  return { kind, path: kind === 'search' ? undefined : textAt(input, 'path'), folder };
}

/** `details` is a classic observation's `extras`, or an SDK observation. */
export function openHandsResult(type: string, content: unknown, details: Entry): CallResult {
  const text = contentText(content);
  const output = (): string => text;
  const exitCode = Number(
    scalarText(details.exit_code ?? valueAt(details, 'metadata', 'exit_code')) || NaN,
  );
  if (Number.isInteger(exitCode)) return { output, exitCode };

  const isMarked = /error|reject/i.test(type) || Boolean(details.is_error ?? details.error);
  if (isMarked || REFUSAL.test(text)) return { output, isError: true };
  return { output, isError: type === 'run_ipython' ? undefined : false };
}
