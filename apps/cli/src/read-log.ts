import { Fault } from '@mien/faults';
import { readAgentLog, reportNameOf, type AgentLog, type RecordedSession } from '@mien/formats';
import { existsSync } from 'node:fs';
import { logSource } from './read-file';
import { tell } from './report';

/** Reads a log with the report beside it, and tells the user what was passed over. */
export async function readLog(path: string): Promise<AgentLog> {
  const report = reportNameOf(path);
  const log = await readAgentLog(
    logSource(path),
    existsSync(report) ? logSource(report) : undefined,
  );
  log.notices.forEach(tell);
  return log;
}

export async function readOneSession(path: string): Promise<RecordedSession> {
  const [session, ...others] = (await readLog(path)).sessions;
  if (session?.events.length && others.length === 0) return session;
  throw new Fault('BAD_USER_INPUT', `${path}: this is not an agent log with exactly one session.`);
}
