import { graphql } from '@mien/client';
import { Fault } from '@mien/faults';
import { authenticate, checkBackup, checkExport, type Platform } from '@mien/platform';
import { readArchive, type ArchiveSource } from '@mien/store';
import { Readable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { LoadedServer } from '../memory/loaded-server';
import { CHAT_BODY, QUERY, TOOL_ARGUMENTS } from './input-readers';
import { bytesOf } from './mutate';
import { textReader, type Readers } from './reader';

type Line = [collection: string, row: Record<string, unknown>];

const WORKSPACE = graphql(`
  mutation {
    createWorkspace(name: "Fuzz") {
      secret
    }
  }
`);
const SESSION = graphql(`
  mutation ($events: [AgentEventInput!]!) {
    importSession(input: { events: $events }) {
      timeline {
        id
      }
    }
  }
`);
const REMEMBER = graphql(`
  mutation ($timelineId: ID!) {
    remember(timelineId: $timelineId, text: "The cart is flaky.") {
      id
    }
  }
`);

/** No reader looks into these, and they would take most of the damage and the time. */
const BULK = {
  state: { bookkeeping: {} },
  snapshot: {},
  changes: [],
  vectors: [],
  parameters: {},
  personality: {},
};

function slim(
  [header, ...rest]: unknown[],
  keeps: (line: Line) => boolean = () => true,
): unknown[] {
  const lines = (rest.slice(0, -1) as Line[])
    .filter(keeps)
    .map(([collection, row]) => [
      collection,
      { ...row, ...Object.fromEntries(Object.entries(BULK).filter(([field]) => field in row)) },
    ]);
  return [header, ...lines, { end: lines.length }];
}

const sourceOf =
  (bytes: Buffer): ArchiveSource =>
  () =>
    Readable.from([bytes]);

/** `whole` ones go through the server, and into its database if they pass. */
export async function serverReaders({
  url,
  key,
  client,
  store,
}: LoadedServer): Promise<{ alone: Readers; whole: Readers }> {
  async function call(path: string, body?: Buffer, secret = key): Promise<Buffer> {
    const response = await fetch(url + path, {
      method: body ? 'POST' : 'GET',
      body: body && new Uint8Array(body),
      headers: {
        authorization: `Bearer ${secret}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
    });
    const answer = Buffer.from(await response.arrayBuffer());
    if (response.status === 500 || answer.includes('Something went wrong'))
      throw new Error(answer.toString());
    if (response.ok) return answer;
    throw new Fault('BAD_USER_INPUT', answer.toString());
  }
  async function download(path: string): Promise<unknown[]> {
    const lines = gunzipSync(await call(path))
      .toString()
      .trim()
      .split('\n');
    return lines.map((line) => JSON.parse(line));
  }

  const events = Array.from({ length: 12 }, (_, index) => ({
    kind: index % 2 ? 'verify' : 'edit',
    memoryId: 'a'.repeat(24),
  }));
  const timelineId = (await client.request(SESSION, { events })).importSession.timeline.id;
  await client.request(REMEMBER, { timelineId });
  const exported = await download(`/export?timeline=${timelineId}`);
  const backup = slim(
    await download('/backup'),
    ([collection, { _id }]) => /^(workspaces|showcase)$/.test(collection) || _id === timelineId,
  );
  const readWhole = (bytes: Buffer): Promise<unknown> => checkBackup({ store }, sourceOf(bytes));
  const embedder = { model: 'unused' };
  const platform = { store, now: Date.now, embedder, perceptionEmbedder: embedder } as Platform;
  const toolCall = { name: 'record_events', arguments: TOOL_ARGUMENTS };

  return {
    alone: {
      export: [
        slim(exported),
        (bytes) => checkExport({ store }, readArchive(sourceOf(bytes), { format: 'mien-export' })),
      ],
      backup: [backup, readWhole],
      'backup, gzipped': [gzipSync(bytesOf(backup)), readWhole],
      key: textReader(`Bearer ${key}`, (header) => authenticate(platform, header)),
    },
    whole: {
      'POST /import': [
        exported,
        async (bytes) =>
          call('/import', bytes, (await client.request(WORKSPACE, {})).createWorkspace.secret),
      ],
      'POST /graphql': [
        [{ query: QUERY, operationName: 'Q', variables: { n: 2 } }],
        (bytes) => call('/graphql', bytes),
      ],
      'POST /v1/chat/completions': [[CHAT_BODY], (bytes) => call('/v1/chat/completions', bytes)],
      'POST /mcp': [
        [{ jsonrpc: '2.0', id: 1, method: 'tools/call', params: toolCall }],
        (bytes) => call('/mcp', bytes),
      ],
    },
  };
}
