import { graphql } from '@mien/client';
import { Fault } from '@mien/faults';
import { fingerprint } from '@mien/lens';
import { isLoopback, readSettings, type Settings } from '@mien/settings';
import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { connectionFile, readConnection, type Connection } from '../claude-code/connection';
import { HOOK_PROGRAM, withHooks, withoutHooks } from '../claude-code/hook-settings';
import { hookClient } from '../claude-code/hook-client';
import { replaceFile } from '../claude-code/replace-file';
import { connect } from '../connect';
import type { Report } from '../report';

const CHECK_PATIENCE_MS = 5000;

/** It needs the rights of a hook, and changes nothing. */
const EMPTY_REPORT = graphql(`
  mutation {
    reportRun(input: { runId: "check" }) {
      priorBlock
    }
  }
`);

interface Options {
  settings?: string;
}

function settingsFile({ settings }: Options): string {
  const folder = process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
  return resolve(settings ?? join(folder, 'settings.json'));
}

/** Each settings file has its own connection, so that two accounts can use two servers. */
function hookFolder({ MIEN_HOME }: Settings, file: string): string {
  return join(MIEN_HOME, 'claude-code', fingerprint([file]).slice(0, 8));
}

/** Claude Code runs hooks in a POSIX shell, which on Windows is Git's. */
function quoted(path: string): string {
  return `'${path.replaceAll(sep, '/').replaceAll("'", "'\\''")}'`;
}

/** Works out the change to a settings file. Null when there is none. */
function editedText(file: string, edit: (json: string) => string): string | null {
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  if (!isUtf8(bytes))
    throw new Fault('BAD_USER_INPUT', `${file}: not UTF-8 text. Nothing was changed.`);
  const text = bytes.toString();
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  const json = text.trim() ? text.slice(mark.length) : '{}\n';
  const edited = edit(json);
  return edited === json ? null : mark + edited;
}

function connectionOf(settings: Settings): Connection {
  const { MIEN_HOME: home, MIEN_URL, MIEN_KEY, MIEN_OWNER_KEY } = settings;
  const isLocal = !MIEN_URL || isLoopback(new URL(MIEN_URL).hostname);
  const key = isLocal ? (MIEN_KEY ?? MIEN_OWNER_KEY) : connect(settings).key;
  return { home, url: MIEN_URL, key };
}

/** Hooks fail in silence, so this is where a wrong address or key is told. */
function findTrouble(folder: string): Promise<string | null> {
  return hookClient(readConnection(folder), CHECK_PATIENCE_MS)
    .request(EMPTY_REPORT, {})
    .then(
      () => null,
      (error: Error) => error.message,
    );
}

export async function connectAgent(_agent: string, options: Options): Promise<Report> {
  const settings = readSettings();
  const file = settingsFile(options);
  const folder = hookFolder(settings, file);
  const program = createRequire(import.meta.url).resolve(`#dist/${HOOK_PROGRAM}`);
  const command = [process.execPath, program, folder].map(quoted).join(' ');
  const text = editedText(file, (json) => withHooks(json, file, command));

  replaceFile(connectionFile(folder), JSON.stringify(connectionOf(settings)));
  if (text !== null) replaceFile(file, text);
  const trouble = await findTrouble(folder);
  const server = settings.MIEN_URL ?? 'the local server ("mien serve")';
  return {
    json: { settings: file, changed: text !== null, command, folder, trouble },
    text: [
      text === null ? `${file} already has Mien's hooks.` : `Added Mien's hooks to ${file}.`,
      `Claude Code's sessions report to ${server}.`,
      ...(trouble ? [`That does not work yet, so their events will wait: ${trouble}`] : []),
    ].join('\n'),
  };
}

export async function disconnectAgent(_agent: string, options: Options): Promise<Report> {
  const folder = hookFolder(readSettings(), settingsFile(options));
  const file = settingsFile(options);
  const text = editedText(file, (json) => withoutHooks(json, file));
  if (text !== null) replaceFile(file, text);
  rmSync(folder, { recursive: true, force: true });
  return {
    json: { settings: file, changed: text !== null },
    text: text === null ? `${file} has no hooks of Mien's.` : `Removed Mien's hooks from ${file}.`,
  };
}
