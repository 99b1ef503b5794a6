import { readHookCall, type HookEvent } from '@mien/formats';
import { join } from 'node:path';
import { readConnection } from './connection';
import { deliverRuns } from './deliver-run';
import { readJournal } from './journal';
import { hookClient } from './hook-client';
import { noteHookCall, type Circumstances } from './note-hook-call';
import { sweepJournals } from './sweep-journals';

export interface HookSetting extends Circumstances {
  /** Holds the connection and the journals. */
  folder: string;
  /** How long the server is waited for. */
  patienceMs: number;
}

export interface HookResult {
  /** For Claude Code, which adds the text to the agent's context. */
  output?: { hookSpecificOutput: { hookEventName: HookEvent; additionalContext: string } };
  /** Why something is still to be sent. */
  trouble?: string;
}

/** Notes a hook's call in its session's journal, and sends the server all that it lacks. */
export async function takeHookCall(input: unknown, setting: HookSetting): Promise<HookResult> {
  const call = readHookCall(input);
  if (!call) return {};
  const { folder, patienceMs, now } = setting;
  const connection = readConnection(folder);
  const journal = join(folder, `${call.sessionId.replace(/[^\w-]/g, '_').slice(0, 100)}.jsonl`);
  noteHookCall(journal, call, setting, connection.home);

  const client = hookClient(connection, patienceMs);
  const { notes, trouble } = await deliverRuns(client, journal, readJournal(journal));
  if (call.name === 'UserPromptSubmit') await sweepJournals(client, folder, now);
  const hookSpecificOutput = { hookEventName: call.name, additionalContext: notes.join('\n\n') };
  return { trouble, ...(notes.length > 0 && { output: { hookSpecificOutput } }) };
}
