import { createDice } from '../dice';
import { figureTable, whole } from '../figure-table';
import {
  loadTimelines,
  storePattern,
  withServerAndStore,
  type EmbeddedMemory,
} from '../memory/loaded-server';
import { withMiniLm } from '../memory/mini-lm';
import { generatedSentences } from '../recall/generated-sentences';
import { loadPackages } from '../showcase/load-packages';
import type { SuiteOptions, SuiteResult } from '../suite';
import { latencyOf } from '../timing';
import { withInstantVoice } from './instant-voice';
import { measureChats } from './measure-chats';
import { measureTools } from './measure-tools';

const LONG_CHAT_TURNS = 500;
/** The other large sizes follow from the long chat's. */
const PER_TURN = { memories: 20, packages: 2 };
const FEW_MEMORIES = 100;
const ROUNDS = 20;
const DIMENSIONS = 384;

type Times = Partial<Record<string, number[]>>;

/** Embedding them would take minutes, and a search of this size costs the same on any vectors. */
function memoriesWithRandomVectors(count: number): EmbeddedMemory[] {
  const dice = createDice(5);
  const sentences = generatedSentences();
  return Array.from({ length: count }, (_, index) => {
    const values = Array.from({ length: DIMENSIONS }, () => dice.share() - 0.5);
    const length = Math.hypot(...values);
    return {
      text: `${dice.pick(sentences)} ${dice.pick(sentences)}`,
      occurredAt: Date.UTC(2022, 0, 1, index),
      vector: Float32Array.from(values, (value) => value / length),
    };
  });
}

function medians([small = {}, large = {}]: Times[]): Record<string, number[]> {
  return Object.fromEntries(
    Object.keys(small).map((call) => [
      call,
      [small, large].map((times) => latencyOf(times[call] ?? []).p50),
    ]),
  );
}

function rowsOf(figures: Record<string, number[]>): string[][] {
  return Object.entries(figures).map(([call, times]) => [
    call,
    ...times.map((ms) => ms.toFixed(1)),
  ]);
}

export async function run({
  size = LONG_CHAT_TURNS,
  progress,
}: SuiteOptions): Promise<SuiteResult> {
  const large = { memories: size * PER_TURN.memories, packages: size * PER_TURN.packages };
  const figures = await withInstantVoice((url) =>
    withServerAndStore(
      progress,
      async (server) => {
        const { store } = server;
        progress(`Chatting, with a history of ${size} turns…`);
        const chats = await measureChats(server, size, ROUNDS);

        const [few = '', many = ''] = await loadTimelines(
          store,
          await storePattern(server),
          [FEW_MEMORIES, large.memories].map(memoriesWithRandomVectors),
        );
        progress('Calling the MCP tools…');
        const onSmall = await measureTools(server, { project: 'small', memoriesOf: few }, ROUNDS);
        await withMiniLm(
          progress,
          (embedder) => loadPackages({ store, embedder }, large.packages, progress),
          'summaries',
        );
        const onLarge = await measureTools(server, { project: 'large', memoriesOf: many }, ROUNDS);
        return { chats: medians(chats), tools: medians([onSmall, onLarge]) };
      },
      { OPENAI_BASE_URL: url, MIEN_CHAT_MODEL: 'instant' },
    ),
  );

  return {
    json: figures,
    text: [
      figureTable(
        ['OpenAI endpoint, median ms', 'Short chat', `${whole(size)} turns`],
        rowsOf(figures.chats),
      ),
      figureTable(
        [
          'MCP tool, median ms',
          `${FEW_MEMORIES} memories, example packages`,
          `${whole(large.memories)} memories, ${whole(large.packages)} packages`,
        ],
        rowsOf(figures.tools),
      ),
    ].join(''),
  };
}
