import { graphql, type Client } from '@mien/client';
import { NoLogFault, toImportInput, type AgentLog, type RecordedSession } from '@mien/formats';
import { CODING_PROFILE, distilEvents, sum, type Rejection } from '@mien/lens';
import type { Settings } from '@mien/settings';
import { SESSION } from '../fragments';
import { nameProject } from '../name-project';
import { describePackage, examinePackage, type PackageFindings } from '../package-findings';
import type { FileSample } from '../read-file';
import { readLog } from '../read-log';
import type { Report } from '../report';
import type { Imported, ImportOptions } from './file-kind';
import { unknownKind } from './file-kinds';

const IMPORT_SESSION = graphql(
  `
    mutation ($input: ImportSessionInput!) {
      importSession(input: $input) {
        alreadyImported
        timeline {
          id
        }
        session {
          ...FinishedSession
        }
      }
    }
  `,
  [SESSION],
);

type SessionFindings = Omit<RecordedSession, 'events'> & {
  events: number;
  rejection: Rejection | null;
} & (PackageFindings | { lens: null; priorBlock: null });

/** JSON of no other kind comes here, so what is no log either is unknown. */
function readSampled({ path }: FileSample): Promise<AgentLog> {
  return readLog(path).catch((error: unknown) => {
    throw error instanceof NoLogFault ? unknownKind(path) : error;
  });
}

function examineSession({ events, ...session }: RecordedSession): SessionFindings {
  const { experiencePackage, rejection } = distilEvents(CODING_PROFILE, events, session);
  const distilled = experiencePackage
    ? examinePackage(experiencePackage)
    : { lens: null, priorBlock: null };
  return { ...session, events: events.length, ...distilled, rejection };
}

function describeSession(session: SessionFindings): string {
  const { agent, model, project, toolCalls, failedCalls, rejection } = session;
  const verdict = session.lens ? describePackage(session) : `No lens   ${rejection?.message}`;
  return [
    `Session   ${[agent, model, project].filter(Boolean).join(', ')}`,
    `Calls     ${toolCalls}, of which ${failedCalls} failed`,
    verdict,
  ].join('\n');
}

/** Of a file with several sessions, the top level has the totals and the first lens. */
export async function inspect(sample: FileSample): Promise<Report> {
  const { sessions: recorded, notices } = await readSampled(sample);
  const sessions = recorded.map(examineSession);
  return {
    json: {
      kind: 'agent-log',
      ...(sessions.find(({ lens }) => lens) ?? sessions[0]),
      toolCalls: sum(sessions.map(({ toolCalls }) => toolCalls)),
      failedCalls: sum(sessions.map(({ failedCalls }) => failedCalls)),
      ...(sessions.length > 1 && { sessions }),
      notices,
    },
    text: sessions.map(describeSession).join('\n\n'),
  };
}

async function importSession(
  client: Client,
  recorded: RecordedSession,
  timelineId?: string,
): Promise<Imported> {
  const { events, toolCalls, failedCalls } = recorded;
  if (events.length === 0) return { status: 'skipped', detail: 'The session has no events.' };
  const input = { ...toImportInput(recorded), timelineId };
  const { alreadyImported, timeline, session } = (await client.request(IMPORT_SESSION, { input }))
    .importSession;
  return {
    status: alreadyImported ? 'unchanged' : 'imported',
    kind: 'agent-log',
    timelineId: timeline.id,
    id: session.package?.id,
    packageId: session.package?.id,
    toolCalls,
    failedCalls,
    detail: session.package?.summary ?? `No lens. ${session.rejection?.message}`,
  };
}

export async function* importFile(
  client: Client,
  sample: FileSample,
  { timeline }: ImportOptions,
  { MIEN_HOME }: Settings,
): AsyncGenerator<Imported> {
  // V8 would let the heap grow to four times what is live, which for a long log is much.
  (await import('node:v8')).setFlagsFromString('--heap-growing-percent=10');
  const { sessions, roots } = await readSampled(sample);
  for (const [index, session] of sessions.entries()) {
    const project = nameProject(MIEN_HOME, roots[index]) ?? session.project;
    yield importSession(client, { ...session, project }, timeline);
  }
}
