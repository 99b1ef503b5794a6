import { Fault } from '@mien/faults';
import { MAX_SESSION_EVENTS } from '@mien/lens';
import { basename, extname } from 'pathe';
import { isEntry } from '../json/entry';
import type { LogSource } from '../json/log-source';
import { readJson } from '../json/read-json';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import type { LogFormat, LogReader, TaskSession } from './log-format';
import { openHands } from './openhands';
import { findResult, UNRESOLVED } from './outcome';
import type { RecordedSession } from './recording';
import { sweAgent } from './swe-agent';
import { taskOf } from './task';

export interface AgentLog {
  sessions: RecordedSession[];
  /** What each session was asked to do. These are the user's words: they stay on this machine. */
  tasks: (string | undefined)[];
  /** The folder in which each session started. These stay here too. */
  roots: (string | undefined)[];
  /** What was passed over, for the user to read. */
  notices: string[];
}

const FORMATS = [claudeCode, codex, sweAgent, openHands];

/** The lists that make a SWE-agent or OpenHands file long. */
const LISTS = ['trajectory', 'history', 'attempts'];

/** A file is foreign when none of this many entries at its start is recognised. */
const ENTRIES_SNIFFED = 1000;
const MAX_FILE_ENTRIES = 20 * MAX_SESSION_EVENTS;

/** JSON in which nothing was recognised. It may not be meant as a log at all. */
export class NoLogFault extends Fault {
  constructor(where: string) {
    super('BAD_USER_INPUT', `${where}: not a log of Claude Code, Codex, SWE-agent or OpenHands`);
  }
}

async function readSessions(
  source: LogSource,
  inHaste: boolean,
): Promise<{ tasks: TaskSession[]; notices: string[] }> {
  const notices: string[] = [];
  let known: { format: LogFormat; reader: LogReader } | undefined;
  let entries = 0;

  function read(entry: unknown, where: string, list: string | undefined): void {
    if (!isEntry(entry)) {
      throw known
        ? new Fault('BAD_USER_INPUT', `${where}: expected a JSON object`)
        : new NoLogFault(where);
    }
    if ((entries += 1) > MAX_FILE_ENTRIES) {
      const limit = MAX_FILE_ENTRIES.toLocaleString('en');
      throw new Fault('LIMIT_EXCEEDED', `${where}: a file may have ${limit} entries at most`);
    }
    const format = FORMATS.find((candidate) => candidate.recognises(entry, list));
    if (format) known ??= { format, reader: format.createReader() };
    if (known && format && format !== known.format) {
      throw new Fault(
        'BAD_USER_INPUT',
        `${where}: an entry of ${format.name} in a log of ${known.format.name}; keep each log in its own file`,
      );
    }
    if (!known && list === undefined && entries > ENTRIES_SNIFFED)
      throw new NoLogFault(`${source.name}, line 1`);
    known?.reader.read(entry, where, list);
  }

  const onNotice = (notice: string): void => void notices.push(notice);
  for await (const pieces of readJson(source, { lists: LISTS, onNotice, inHaste })) {
    for (const { value, line, list } of pieces) {
      const where = `${source.name}, line ${line}`;
      // Early OpenHands histories hold [action, observation] pairs.
      if (Array.isArray(value)) for (const entry of value) read(entry, where, list);
      else read(value, where, list);
    }
  }

  const tasks = known?.reader.finish() ?? [];
  if (tasks.length === 0) throw new NoLogFault(`${source.name}, line 1`);
  return { tasks, notices };
}

/**
 * Reads a log of Claude Code, Codex, SWE-agent or OpenHands, told apart by content.
 * `report` is an evaluation's verdict on the same run or runs.
 */
export async function readAgentLog(source: LogSource, report?: LogSource): Promise<AgentLog> {
  const { tasks, notices } = await readSessions(source, true).catch((error: unknown) => {
    // Only the slow reading of a document knows the line of a fault.
    if (error instanceof Fault && error.message.startsWith(`${source.name}, line 1:`))
      return readSessions(source, false);
    throw error;
  });

  if (report) {
    const { readOutcomeReport } = await import('./outcome-report');
    const results = await readOutcomeReport(report);
    const stem = basename(source.name, extname(source.name));
    let unreported = 0;
    for (const { session, instanceId } of tasks) {
      const isResolved = findResult(results, [instanceId, stem], tasks.length === 1);
      if (isResolved === false) session.failure ??= UNRESOLVED;
      if (isResolved === undefined) unreported += 1;
    }
    if (unreported > 0) {
      notices.push(
        `${report.name}: has no result for ${unreported} of ${tasks.length} sessions in ${source.name}`,
      );
    }
  }

  const sessions = tasks.map(({ session }) => session);
  if (sessions.every(({ events }) => events.length === 0)) {
    notices.push(`${source.name}: has no prompts or tool calls on its main thread`);
  }
  return {
    sessions,
    tasks: tasks.map(({ prompt }) => prompt && taskOf(prompt)),
    roots: tasks.map(({ root }) => root),
    notices,
  };
}
