import { createClient, graphql } from '@mien/client';
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { figureTable } from '../figure-table';
import { startMien } from '../mien-process';
import { withScratchFolder, withScratchServer, type ScratchServer } from '../scratch-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { replayLog } from './replay-log';

/** So that a busy machine cannot make a hook leave before its session has ended. */
const PATIENT = { MIEN_HOOK_TIMEOUT_MS: '60000' };

const NEW_WORKSPACE = graphql(`
  mutation {
    createWorkspace(name: "Hooks") {
      secret
    }
  }
`);

const SESSIONS = graphql(`
  query {
    timelines {
      nodes {
        sessions {
          nodes {
            events
            package {
              id
            }
            rejection {
              message
            }
          }
        }
      }
    }
  }
`);

async function mien(words: string[], settings: Record<string, string>): Promise<unknown> {
  const { output, ended } = startMien(words, settings);
  return (await Promise.all([output, ended]))[0];
}

/** Hooks that report to a new workspace, where no session starts with a lens. */
async function connect(
  server: ScratchServer,
  folder: string,
): Promise<{ command: string; key: string; settings: Record<string, string> }> {
  const key = (await server.client.request(NEW_WORKSPACE, {})).createWorkspace.secret;
  const settings = { ...server.settings, MIEN_KEY: key };
  const file = join(folder, `${randomUUID()}.json`);
  const connected = await mien(['connect', 'claude-code', '--settings', file], settings);
  return { command: (connected as { command: string }).command, key, settings };
}

/** A package's id is a hash of its lens and Prior Block. */
async function compare(
  server: ScratchServer,
  folder: string,
  log: string,
  transcript?: string,
): Promise<{ events: number; hasLens: boolean; isSame: boolean }> {
  const { command, key, settings } = await connect(server, folder);
  await replayLog(log, command, { transcript, env: PATIENT });
  await mien(['import', log], settings);
  const { timelines } = await createClient({ url: server.url, key }).request(SESSIONS, {});
  const [one, other] = timelines.nodes.flatMap(({ sessions }) => sessions.nodes);
  const isSame = one !== undefined && JSON.stringify(one) === JSON.stringify(other);
  return { events: one?.events ?? 0, hasLens: Boolean(one?.package), isSame };
}

export function run({ data, progress }: SuiteOptions): Promise<SuiteResult> {
  const shipped = createRequire(import.meta.url).resolve('#seeds/logs/checkout-bug.jsonl');
  const logFolder = resolve(data ?? dirname(shipped));
  const logs = readdirSync(logFolder).filter((name) => name.endsWith('.jsonl'));

  return withScratchFolder((folder) =>
    withScratchServer(async (server) => {
      const replays = [];
      for (const name of logs) {
        progress(`Replaying ${name}`);
        const log = join(logFolder, name);
        const live = await compare(server, folder, log, join(folder, name));
        const { isSame: isSameWithoutTranscript } = await compare(server, folder, log);
        replays.push({ log: basename(name, '.jsonl'), ...live, isSameWithoutTranscript });
      }

      const word = (isSo: boolean): string => (isSo ? 'yes' : 'no');
      const table = figureTable(
        ['log', 'events', 'gives a lens', 'same as imported', 'also with no transcript'],
        replays.map(({ log, events, hasLens, isSame, isSameWithoutTranscript }) => [
          log,
          String(events),
          ...[hasLens, isSame, isSameWithoutTranscript].map(word),
        ]),
      );
      const missed = replays.flatMap(({ log, isSame }) =>
        isSame ? [] : `${log} differs from its import.`,
      );
      return { json: { replays }, text: table, missed };
    }),
  );
}
