import type { Client, VariablesOf } from '@mien/client';
import { Fault } from '@mien/faults';
import { mean } from '@mien/lens';
import { SIGNALS, type Signal } from '@mien/search';
import { figureTable } from '../figure-table';
import { withMiniLm } from '../memory/mini-lm';
import { newTimeline, RECALL, rememberAll } from '../memory/operations';
import { findLocomo } from '../recall/corpus';
import { readLocomo, type Conversation } from '../recall/locomo-file';
import { withScratchServer } from '../scratch-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { latencyOf, timed } from '../timing';
import type { CachedEmbedder } from '../vector-cache';
import { bestPositions, cosines, createBm25 } from './baselines';

const TOP = 10;
const TARGETS = { Mien: 0.75, 'Mien, deep': 0.8 };

const WAYS: [string, Pick<VariablesOf<typeof RECALL>, 'deep' | 'without'>][] = [
  ['Mien', {}],
  ['Mien, deep', { deep: true }],
  ...SIGNALS.map((signal): (typeof WAYS)[number] => [
    `Mien without ${signal}`,
    { without: [signal.toUpperCase() as Uppercase<Signal>] },
  ]),
];

/** One question, asked one way. `found` is the share of its evidence among the hits. */
interface Answer {
  way: string;
  category: number;
  found: number;
  ms?: number;
}

function shareFound<Item>(evidence: Item[], hits: Item[]): number {
  return evidence.filter((item) => hits.includes(item)).length / evidence.length;
}

async function askMien(client: Client, { turns, questions }: Conversation): Promise<Answer[]> {
  const id = await newTimeline(client);
  const ids = await rememberAll(client, id, turns);
  const asOf = new Date(Math.max(...turns.map(({ occurredAt }) => occurredAt))).toISOString();
  const answers: Answer[] = [];
  for (const { text: query, category, evidence } of questions) {
    for (const [way, options] of WAYS) {
      const { result, ms } = await timed(() =>
        client.request(RECALL, { id, query, asOf, ...options }),
      );
      const hits = result.timeline?.recall.map(({ memory }) => memory.id) ?? [];
      const wanted = evidence.map((position) => ids[position]);
      answers.push({ way, category, ms, found: shareFound(wanted, hits) });
    }
  }
  return answers;
}

async function askBaselines(
  { embed }: CachedEmbedder,
  { turns, questions }: Conversation,
): Promise<Answer[]> {
  const texts = turns.map(({ text }) => text);
  const bm25 = createBm25(texts);
  const vectors = await embed(texts);
  const asked = await embed(questions.map(({ text }) => text));
  return questions.flatMap(({ text, category, evidence }, row) =>
    Object.entries({
      'BM25 with stemming': bm25(text),
      'MiniLM alone': cosines(asked[row] as Float32Array, vectors),
    }).map(([way, scores]) => ({
      way,
      category,
      found: shareFound(evidence, bestPositions(scores, TOP)),
    })),
  );
}

function report(answers: Answer[]): SuiteResult {
  const categories = [...new Set(answers.map(({ category }) => category))].sort();
  const byCategory = (all: Answer[]): Answer[][] =>
    categories.map((wanted) => all.filter(({ category }) => category === wanted));
  const recallOf = (some: Answer[]): number => mean(some.map(({ found }) => found));
  const of = (wanted: string): Answer[] => answers.filter(({ way }) => way === wanted);
  const medianMs = (way: string): number => latencyOf(of(way).flatMap(({ ms }) => ms ?? [])).p50;
  const overall = (way: string): number => recallOf(of(way));

  const ways = [...new Set(answers.map(({ way }) => way))].map((way) => ({
    way,
    recall: overall(way),
    byCategory: byCategory(of(way)).map(recallOf),
    p50: medianMs(way),
  }));
  const adds = SIGNALS.map((signal): [Signal, number] => [
    signal,
    overall('Mien') - overall(`Mien without ${signal}`),
  ]);
  const counts = [of('Mien'), ...byCategory(of('Mien'))].map(({ length }) => length);
  const table = figureTable(
    [`Evidence recall@${TOP}`, 'All', ...categories.map((name) => `Category ${name}`)],
    [
      ['Questions', ...counts.map(String)],
      ...ways.map(({ way, recall, byCategory: parts }) => [
        way,
        ...[recall, ...parts].map((share) => share.toFixed(3)),
      ]),
    ],
  );
  const deepCost = medianMs('Mien, deep') / medianMs('Mien');
  const text = `${table}\nA \`deep\` call takes ${deepCost.toFixed(0)} times as long as a plain one.`;
  const ratios = {
    bm25: overall('Mien') / overall('BM25 with stemming'),
    minilm: overall('Mien') / overall('MiniLM alone'),
  };
  const missed = Object.entries(TARGETS)
    .filter(([way, target]) => overall(way) < target)
    .map(([way, target]) => `a recall of ${target} for "${way}"`);
  const json = { ratios, questions: counts[0], categories, ways, adds: Object.fromEntries(adds) };
  return { json, text, missed };
}

/** Each conversation is a timeline, and each turn a memory. `size` limits the questions about each. */
export async function run({ data, size, progress }: SuiteOptions): Promise<SuiteResult> {
  const file = data && (await findLocomo(data));
  if (!file)
    throw new Fault(
      'BAD_USER_INPUT',
      "Name a file in LoCoMo's format, or a folder with a locomo*.json, with --data.",
    );
  const conversations = (await readLocomo(file))
    .map(({ turns, questions }) => ({ turns, questions: questions.slice(0, size) }))
    .filter(({ questions }) => questions.length > 0);
  if (conversations.length === 0)
    throw new Fault('BAD_USER_INPUT', `${data} has no question that points to a turn.`);

  const answers: Answer[] = [];
  await withMiniLm(progress, async (embedder) => {
    for (const conversation of conversations)
      answers.push(...(await askBaselines(embedder, conversation)));
  });
  await withScratchServer(async ({ client }) => {
    for (const [done, conversation] of conversations.entries()) {
      progress(`Conversation ${done + 1} of ${conversations.length}…`);
      answers.push(...(await askMien(client, conversation)));
    }
  });
  return report(answers);
}
