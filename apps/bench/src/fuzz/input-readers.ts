/* eslint-disable @nx/enforce-module-boundaries -- These readers are private to their libraries. */
import { checkLimits, checkNesting, PARSE_OPTIONS, schema } from '@mien/api';
import { Fault, parseInput } from '@mien/faults';
import { createRedactor, reviewLocally } from '@mien/psyche';
import { splitForEmbedding, wordingOf } from '@mien/search';
import { parseSettings } from '@mien/settings';
import { GraphQLError, parse, validate } from 'graphql';
import { notesOf } from '../../../../libs/models/src/local-perceiver/notes';
import { sentencesOf, tokensOf } from '../../../../libs/models/src/local-perceiver/wording';
import {
  chatRequestSchema,
  samplingSchema,
  withoutNulls,
} from '../../../../libs/platform/src/chats/chat-request';
import { isTranscript } from '../../../../libs/platform/src/chats/is-transcript';
import { readMessages } from '../../../../libs/platform/src/chats/read-messages';
import { withAppText } from '../../../../libs/platform/src/conversation/app-text';
import { readCursor, writeCursor } from '../../../../libs/platform/src/page';
import { eventsSchema, givenEvents } from '../../../../libs/platform/src/sessions/session-input';
import { periodsIn } from '../../../../libs/search/src/recall/periods';
import { readStatement } from '../../../../libs/search/src/recall/statement';
import { termsOf } from '../../../../libs/search/src/recall/terms';
import { withHooks } from '../../../cli/src/claude-code/hook-settings';
import { isoTime } from '../../../cli/src/iso-time';
import { TOOLS } from '../../../server/src/mcp/tools';
import { jsonIn, textReader, type Readers } from './reader';

const NOW = Date.UTC(2026, 5, 1);

export const QUERY = `query Q($n: Int = 5) { a: timelines(first: $n) { nodes { ...F } } }
  fragment F on Timeline { steps(first: 2) @skip(if: false) { nodes { number } } }`;

export const CHAT_BODY = {
  model: 'Gregor Samsa',
  user: 'ada',
  temperature: 0.5,
  stop: ['\n'],
  max_tokens: 9,
  messages: [
    { role: 'system', content: '[Start a new Chat]' },
    { role: 'assistant', content: 'Wait.' },
    { role: 'user', name: 'Ada', content: [{ type: 'text', text: 'Hello.' }] },
  ],
};

export const TOOL_ARGUMENTS = { project: 'shop', events: [{ kind: 'edit', path: 'src/a.ts' }] };

const EVENT = { kind: 'edit', outcome: 'failed', at: NOW, path: './src/a.ts' };

const SETTINGS = [
  'PORT=4747',
  'HOST=127.0.0.1',
  'MONGODB_URI=mongodb://a,b/mien',
  'OPENAI_BASE_URL=http://localhost:1/v1',
  'MIEN_ALLOWED_ORIGINS=https://a.example, http://b.example:3',
  'MIEN_CONTEXT_TOKENS=4096',
].join('\n');

const HOOKS = {
  Stop: [],
  SessionEnd: [{ hooks: [{ command: 'a' }, { command: '/mien-hook.cjs' }] }],
};

const MESSAGE =
  "Ada: Please stop joking, Dr. Lee. I don't live in Oslo any more; since 3 May 2026 I work at 図書館! What did I say last week, or two days ago?";

function query(text: string): void {
  try {
    checkNesting(text);
    const document = parse(text, PARSE_OPTIONS);
    const [error] = validate(schema, document);
    if (error) throw error;
    checkLimits({ document });
  } catch (error) {
    throw error instanceof GraphQLError ? new Fault('BAD_USER_INPUT', error.message) : error;
  }
}

function chatBody(bytes: Buffer): void {
  const given = withoutNulls(jsonIn(bytes));
  parseInput(samplingSchema, given, '');
  const { message, appText } = readMessages(parseInput(chatRequestSchema, given, '').messages);
  isTranscript(message ?? '', 'Gregor');
  withAppText('You are Gregor.', appText, 4096);
}

/** All that is read from a message or a query without a model. */
function message(text: string): void {
  for (const read of [tokensOf, termsOf, wordingOf, splitForEmbedding, readStatement]) read(text);
  periodsIn(text, NOW);
  notesOf(sentencesOf(text), true);
  reviewLocally([{ role: 'user', content: text }]);
  createRedactor([text]).retellings(MESSAGE);
}

export function inputReaders(): Readers {
  return {
    'GraphQL query': textReader(QUERY, query),
    cursor: [
      [JSON.parse(Buffer.from(writeCursor('at', 1, 'a'), 'base64url').toString())],
      (bytes) => readCursor('at', bytes.toString('base64url')),
    ],
    'events as JSON Lines': [
      [EVENT, EVENT],
      (bytes) => parseInput(eventsSchema(10), givenEvents({ eventLines: bytes.toString() }), ''),
    ],
    'OpenAI body': [[CHAT_BODY], chatBody],
    'MCP arguments': [[TOOL_ARGUMENTS], (bytes) => jsonIn(bytes, TOOLS.record_events.inputSchema)],
    'message or search': textReader(MESSAGE, message),
    settings: textReader(SETTINGS, (text) =>
      parseSettings(Object.fromEntries(text.split('\n').map((line) => line.split(/=(.*)/, 2)))),
    ),
    'typed date': textReader('2026/5/8 9:30:00 +02:00', (text) => isoTime('--since', text)),
    "Claude Code's settings": [
      [{ model: 'm', hooks: HOOKS }],
      (bytes) => JSON.parse(withHooks(bytes.toString(), 'settings.json', 'node /mien-hook.cjs')),
    ],
  };
}
