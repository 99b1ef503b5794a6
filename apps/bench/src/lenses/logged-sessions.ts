import { Fault } from '@mien/faults';
import {
  isOutcomeReport,
  readAgentLog,
  reportNameOf,
  type LogSource,
  type RecordedSession,
} from '@mien/formats';
import {
  behaviourOf,
  CODING_PROFILE,
  distilEvents,
  recordOf,
  type Behaviour,
  type ExperiencePackage,
} from '@mien/lens';
import { createReadStream, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

export interface LoggedSession extends RecordedSession {
  name: string;
  task: string | undefined;
  behaviour: Behaviour;
  workedMs: number;
  /** Null when the gates reject it. */
  experiencePackage: ExperiencePackage | null;
}

const sourceOf = (name: string): LogSource => ({ name, bytes: () => createReadStream(name) });

/** Every session in the logs of a folder, once each. */
export async function readSessions(
  folder: string | undefined,
  progress: (message: string) => void,
): Promise<LoggedSession[]> {
  if (!folder || !existsSync(folder))
    throw new Fault('BAD_USER_INPUT', 'Give a folder of agent logs with --data.');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const sessions = new Map<string, LoggedSession>();
  for (const name of names.filter((one) => /\.(jsonl?|traj)$/i.test(one))) {
    const path = join(folder, name);
    if (await isOutcomeReport(sourceOf(path))) continue;
    const report = reportNameOf(path);
    const log = await readAgentLog(
      sourceOf(path),
      existsSync(report) ? sourceOf(report) : undefined,
    ).catch((error: unknown) => {
      if (!(error instanceof Fault)) throw error;
      progress(`Passed over: ${error.message}`);
    });
    if (!log) continue;
    for (const [index, session] of log.sessions.entries()) {
      if (session.events.length === 0) continue;
      const record = recordOf(CODING_PROFILE, session.events);
      // A copy would hand a session its own lens.
      sessions.set(JSON.stringify(session.events), {
        ...session,
        name,
        task: log.tasks[index],
        behaviour: behaviourOf(CODING_PROFILE, record),
        workedMs: record.last?.workedMs ?? 0,
        experiencePackage: distilEvents(CODING_PROFILE, session.events, session).experiencePackage,
      });
    }
  }
  return [...sessions.values()];
}
