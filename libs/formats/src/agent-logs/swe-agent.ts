import { parseEmbeddedJson } from '../json/embedded-json';
import { textAt, valueAt, type Entry } from '../json/entry';
import { simpleCommands } from '../shell/simple-commands';
import { contentText } from './content-text';
import { optionalText, requiredText } from './fields';
import type { LogFormat, LogReader, TaskSession } from './log-format';
import { Recording } from './recording';
import { commandIntent, type CallKind, type Intent } from './tool-call';

const COMMANDS: [CallKind, RegExp][] = [
  [
    'read',
    /^(open|goto|scroll_up|scroll_down|filemap|view_image|set_cursors|str_replace_editor\s+view)(\s|$)/,
  ],
  ['search', /^(find_file|search_dir|search_file)(\s|$)/],
  ['edit', /^(create|edit|insert|append|str_replace_editor)(\s|$)/],
  ['other', /^(submit|skip|exit|exit_forfeit)(\s|$)/],
];

/** Early versions record why the run stopped as if it were an action. */
const STOP_REASON = /^exit_(cost|context|error|api|format)$/;

/** How SWE-agent's editors and search commands begin when they refuse. */
const REFUSAL =
  /^\s*(Your proposed edit has introduced|Your edit was not applied|Your search and replace strings are the same|Search text must not be empty|No replacement was performed|No file open|The (path|parent directory) .+ (does not exist|is not an absolute|is a directory)|File already exists|(File|Directory) .+ not found|Invalid `|Parameter `|The `view_range`|Unrecognized command|No edit history|Ran into |usage: |Error: )/i;
const NOT_RUN =
  /^\s*(The command '[^]*' was cancelled because|EXECUTION TIMED OUT|COMMAND FAILED TO EXECUTE)/;
const NO_OUTPUT = 'Your command ran successfully and did not produce any output.';
const SHOWN_FILE = /^\[File: (.+?) \(\d+ lines total\)\]/m;

const FAILURES: [RegExp, string][] = [
  [/cost/, 'the run reached its cost limit'],
  [/context/, 'the run filled the context window'],
  [/format/, 'the model kept answering in the wrong format'],
  [/time/, 'the run reached its time limit'],
  [/forfeit|skipped/, 'the agent gave up'],
];

/** Older versions store these objects as JSON text. */
const unpack = (value: unknown): unknown =>
  typeof value === 'string' ? parseEmbeddedJson(value) : value;

function intentOf(action: string, observation: string, state: unknown): Intent {
  const folder = textAt(state, 'working_dir');
  const kind = COMMANDS.find(([, pattern]) => pattern.test(action))?.[0];
  if (!kind) return commandIntent(action, folder);
  if (kind !== 'read' && kind !== 'edit') return { kind };

  const [name, first, second] = simpleCommands(action.split('\n', 1).join())[0]?.words ?? [];
  if (name === 'str_replace_editor') return { kind, path: second, folder };
  if (/^(open|create|filemap|view_image)$/.test(name ?? '')) return { kind, path: first, folder };
  const openFile = SHOWN_FILE.exec(observation)?.[1] ?? textAt(state, 'open_file');
  return { kind, path: openFile === 'n/a' ? undefined : openFile, folder };
}

function failureOf(info: unknown): string | undefined {
  const status = textAt(info, 'exit_status');
  if (!status) return undefined;
  if (status !== 'submitted') {
    return FAILURES.find(([pattern]) => pattern.test(status))?.[1] ?? 'the run was cut short';
  }
  const patch = valueAt(info, 'submission');
  return patch === null || patch === '' ? 'the run submitted no patch' : undefined;
}

function createReader(): LogReader {
  const sessions: TaskSession[] = [];
  let recording = new Recording('swe-agent');
  let root: string | undefined;
  let prompt: string | undefined;
  let steps = 0;

  function readStep(entry: Entry, where: string): void {
    const step = `${where}: step ${(steps += 1)}`;
    const action = entry.action === null ? '' : requiredText(entry.action, 'action', step).trim();
    const observation = optionalText(entry.observation, 'observation', step) ?? '';
    const state = unpack(entry.state);
    root ??= textAt(state, 'working_dir');
    if (steps === 1) recording.prompt({ where });
    if (!action || STOP_REASON.test(action)) return;

    const intent = intentOf(action, observation, state);
    const isError =
      NOT_RUN.test(observation) || (intent.command ? undefined : REFUSAL.test(observation));
    const output = (): string => observation.replace(NO_OUTPUT, '');
    recording.call(String(steps), intent, { where });
    recording.result(String(steps), { output, isError }, { where });
  }

  function readRun(run: Entry): void {
    const config = unpack(run.replay_config);
    const model = textAt(config, 'agent', 'model', 'name');
    if (model !== 'replay') recording.credit(model);

    const instanceId = textAt(config, 'problem_statement', 'id');
    const taskRepository = /^[^/]+?__[^/]+?(?=-i?\d+$|\.[0-9a-f]{8}\.)/.exec(instanceId ?? '')?.[0];
    const repository = textAt(config, 'env', 'repo', 'github_url') ?? taskRepository;
    const session = recording.finish({ root, repository, failure: failureOf(run.info) });
    sessions.push({ session, instanceId, prompt });
    recording = new Recording('swe-agent');
    root = prompt = undefined;
    steps = 0;
  }

  return {
    read(entry, where, list) {
      if (list === 'trajectory') readStep(entry, where);
      else if (list === 'history' && entry.role === 'user' && !entry.is_demo)
        prompt ||= contentText(entry.content);
      else if (list === undefined && 'trajectory' in entry) readRun(entry);
    },
    finish: () => sessions,
  };
}

export const sweAgent: LogFormat = {
  name: 'SWE-agent',
  recognises: (entry, list) =>
    list === 'trajectory'
      ? 'action' in entry &&
        'observation' in entry &&
        ('thought' in entry || typeof entry.observation === 'string')
      : list === undefined &&
        Array.isArray(entry.trajectory) &&
        'info' in entry &&
        'environment' in entry,
  createReader,
};
