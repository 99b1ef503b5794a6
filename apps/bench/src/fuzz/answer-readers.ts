/* eslint-disable @nx/enforce-module-boundaries -- These readers are private to their libraries. */
import { CONVERSATION_PROFILE } from '@mien/lens';
import {
  auditQuestion,
  characterQuestion,
  lineQuestion,
  profileQuestion,
  proposalQuestion,
  sceneQuestions,
  type Question,
} from '@mien/models';
import { CALM, DEFAULT_PARAMETERS, startPsyche } from '@mien/psyche';
import { EMPTY_TREE, judge, tracksOf, withEvidence } from '@mien/story';
import { text as readAll } from 'node:stream/consumers';
import { APIError } from 'openai';
import type { z } from 'zod';
import { ANALYSIS, readAnalysis } from '../../../../libs/models/src/analyst/analysis-answer';
import { readReview, REVIEW } from '../../../../libs/models/src/analyst/drift-review';
import { groundInMessage } from '../../../../libs/models/src/analyst/grounding';
import {
  readCompletion,
  readCompletionStream,
} from '../../../../libs/models/src/server/completion';
import { readVectors } from '../../../../libs/models/src/server/server-embedder';
import { serverFault } from '../../../../libs/models/src/server/server-fault';
import { suggestPersonality } from '../../../../libs/platform/src/characters/personality';
import { afterThinking, withoutThinking } from '../../../../libs/models/src/thinking';
import { streamOf } from '../instant-voice';
import { jsonIn, textReader, type Reader, type Readers } from './reader';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const CONTEXT_TOKENS = 4096;
const SERVER = { model: 'small', apiKey: 'secret' };

/** An answer with a value in every field. */
function exampleOf({ type, enum: words, items, properties = {} }: JsonSchema): unknown {
  if (words) return words[0];
  if (type === 'array') return [exampleOf(items as JsonSchema)];
  if (type === 'string') return 'Bob moved to Lima.';
  if (type !== 'object') return type === 'integer' ? 1 : 0.5;
  const fields = Object.entries(properties as Record<string, JsonSchema>);
  return Object.fromEntries(fields.map(([name, field]) => [name, exampleOf(field)]));
}

function answerReader<Answer>(
  { schema, read }: { schema?: object; read(text: string): Answer },
  use: (answer: Answer) => unknown = () => undefined,
): Reader {
  return [[exampleOf(schema as JsonSchema)], (bytes) => use(read(afterThinking(bytes.toString())))];
}

/** As in a call, a body that is not a completion becomes a fault. A bug does not. */
async function asCall(read: () => unknown): Promise<unknown> {
  try {
    return await read();
  } catch (error) {
    const isBug = error instanceof TypeError || error instanceof RangeError;
    throw isBug ? error : serverFault(error, SERVER);
  }
}

async function* piecesOf(bytes: Buffer): AsyncGenerator<string> {
  for await (const { text } of readCompletionStream(new Response(new Uint8Array(bytes))))
    yield text;
}

export function answerReaders(): Readers {
  const portrait = { ...EMPTY_TREE, name: 'Ann', emotion: CALM };
  const entry = { id: '1.1', text: 'She left.', significance: 'high' as const, episode: 1 };
  const archive = withEvidence([], [{ ...entry, fields: ['personality'] }]);
  const tracks = tracksOf(DEFAULT_PARAMETERS, archive, 1);
  const hearing = { parameters: DEFAULT_PARAMETERS, tracks, episode: 1, cast: [] };
  const lines = ['Bob: I moved to Lima.', 'Ann: So.'];
  const judged = (question: ReturnType<typeof proposalQuestion>): Reader =>
    answerReader(question, (proposals) => judge(hearing, portrait, proposals));
  const psyche = startPsyche(DEFAULT_PARAMETERS, suggestPersonality('', CONVERSATION_PROFILE));
  const input = {
    text: 'I moved to Lima.',
    characterName: 'Ann',
    description: '',
    psyche,
    history: [],
  };
  const [scene] = sceneQuestions({ portrait, lines }, CONTEXT_TOKENS);

  return {
    "a model's completion": [
      [{ choices: [{ message: { content: 'Wait.', reasoning: 'Hm.' }, finish_reason: 'stop' }] }],
      (bytes) => asCall(() => readCompletion(bytes.toString())),
    ],
    "a model's stream": [
      Buffer.from(streamOf(['<thi', 'nk>Hm.</think> Wait', '.'])),
      (bytes) => asCall(() => readAll(withoutThinking(piecesOf(bytes)))),
    ],
    "a model's vectors": [
      [{ data: [1, 0].map((index) => ({ index, embedding: [0.5, -1] })) }],
      (bytes) => readVectors(jsonIn(bytes), 2, SERVER),
    ],
    "a model's error": textReader('No way to http://a:b@10.0.0.1:80/v1 with secret', (message) =>
      serverFault(new APIError(500, { message }, '', undefined), SERVER),
    ),
    "a model's analysis": answerReader(
      { schema: ANALYSIS.schema, read: (text) => readAnalysis(text, psyche) },
      ({ perception }) => groundInMessage(perception, input),
    ),
    "a model's drift review": answerReader({ schema: REVIEW.schema, read: readReview }),
    "a model's profile": answerReader(profileQuestion('Ann', { lines }, CONTEXT_TOKENS)),
    "a model's scene": answerReader(scene as Question<unknown>),
    "a model's proposals": judged(proposalQuestion(portrait, hearing, CONTEXT_TOKENS)),
    "a model's audit": judged(auditQuestion(portrait, hearing, CONTEXT_TOKENS)),
    "a model's grade": answerReader(characterQuestion('Calm.', 'Wait.')),
    "a model's line": textReader(
      '"**Ann:** Wait."\n\nBob: No.',
      lineQuestion('Ann', lines, {}).read,
    ),
  };
}
