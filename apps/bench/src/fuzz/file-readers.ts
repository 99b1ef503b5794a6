import {
  claudeCodeEvent,
  compileLorebook,
  expandMacros,
  fileKindOf,
  fireLore,
  followTranscript,
  hookEvent,
  NOTHING_FOLLOWED,
  readAgentLog,
  readCardFile,
  readHookCall,
  readStory,
  writeCardCharx,
  writeCardPng,
} from '@mien/formats';
import {
  CODING_PROFILE,
  distilEvents,
  emotionProfileSchema,
  eventLinesSchema,
  packageFileSchema,
  sessionScriptSchema,
  writePackageFile,
} from '@mien/lens';
import { personalityInputSchema } from '@mien/psyche';
import { scenarioFileSchema } from '@mien/tuning';
import { Readable } from 'node:stream';
import type { z } from 'zod';
import { bytesOf } from './mutate';
import { jsonIn, type Readers } from './reader';
import * as samples from './samples';

const name = 'file';
const macros = { char: 'Keeper', user: 'Pilot', seeds: { timeline: 't', turn: 1 } };

const log = (bytes: Buffer): unknown => readAgentLog({ name, bytes: () => Readable.from([bytes]) });
const story = (bytes: Buffer): unknown => readStory([{ name, text: bytes.toString() }]);
const json =
  (schema: z.ZodType) =>
  (bytes: Buffer): unknown =>
    jsonIn(bytes, schema);

async function card(bytes: Buffer): Promise<void> {
  const book = (await readCardFile({ name, bytes })).card.character_book;
  if (book)
    fireLore(compileLorebook(book), {
      messages: ['The tide is low at sea.'],
      replies: 1,
      greeting: 0,
      macros,
      tokens: 500,
      mayTell: () => true,
    });
}

function hook(bytes: Buffer): unknown {
  const call = readHookCall(jsonIn(bytes));
  return call && hookEvent(call, { root: '/app', at: 0 });
}

function transcript(bytes: Buffer): unknown {
  const lines = bytes
    .toString()
    .trim()
    .split('\n')
    .map((line) => jsonIn(Buffer.from(line)));
  return followTranscript(NOTHING_FOLLOWED, lines, { root: '/app', since: 0 });
}

export async function fileReaders(): Promise<Readers> {
  const bundle = await readCardFile({ name, bytes: bytesOf(samples.CARD) });
  const { experiencePackage } = distilEvents(
    CODING_PROFILE,
    eventLinesSchema.parse([{ repeat: 5, lines: ['edit a.ts', 'verify'] }]),
    {},
  );
  return {
    'Claude Code log': [samples.CLAUDE_CODE, log],
    'Codex log': [samples.CODEX, log],
    'SWE-agent log': [samples.SWE_AGENT, log],
    'OpenHands log': [samples.OPENHANDS, log],
    'hook call': [samples.HOOK_CALL, hook],
    'transcript that a hook follows': [samples.CLAUDE_CODE, transcript],
    'shell command': [
      samples.SHELL,
      (bytes) =>
        claudeCodeEvent({
          toolName: 'Bash',
          toolInput: { command: bytes.toString() },
          cwd: '/app',
        }),
    ],
    script: [samples.SCRIPT, story],
    'story as CSV': [samples.CSV, story],
    'story as JSON Lines': [samples.STORY_LINES, story],
    ConvoKit: [samples.CONVOKIT, story],
    TEI: [samples.TEI, story],
    'card as JSON': [samples.CARD, card],
    'card as PNG': [Buffer.from(writeCardPng(bundle, samples.PIXEL).bytes), card],
    'card as CHARX': [Buffer.from(writeCardCharx(bundle).bytes), card],
    lorebook: [samples.LOREBOOK, card],
    'SillyTavern chat': [samples.CHAT, card],
    elizaOS: [samples.ELIZA, card],
    Letta: [samples.LETTA, card],
    macros: [samples.MACROS, (bytes) => expandMacros(bytes.toString(), macros)],
    'kind of file': [samples.STORY_LINES, fileKindOf],
    package: [
      [JSON.parse(experiencePackage ? writePackageFile(experiencePackage) : '')],
      json(packageFileSchema),
    ],
    'emotion profile': [[CODING_PROFILE], json(emotionProfileSchema)],
    'session script': [samples.SESSION_SCRIPT, json(sessionScriptSchema)],
    personality: [samples.PERSONALITY, json(personalityInputSchema)],
    scenarios: [samples.SCENARIOS, json(scenarioFileSchema(CODING_PROFILE))],
  };
}
