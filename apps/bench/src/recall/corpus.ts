import { Fault } from '@mien/faults';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { createDice } from '../dice';
import { readLocomo, type Conversation } from './locomo-file';
import { generatedConversation, generatedSentences } from './generated-sentences';

export interface Corpus {
  source: string;
  memories: { text: string; occurredAt: number; conversational: boolean }[];
  /** `evidence` has the positions of the memories that answer the question. */
  questions: { text: string; evidence: number[] }[];
}

const LONGEST_HALF = 60;
const FIRST_DAY = Date.UTC(2022, 0);
const TWO_YEARS = 730 * 86_400_000;

async function filesAt(path: string): Promise<string[]> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) throw new Fault('BAD_USER_INPUT', `There is no file or folder at ${path}.`);
  if (stats.isFile()) return [path];
  return (await readdir(path, { recursive: true })).sort().map((name) => join(path, name));
}

/** `data` itself, or the `locomo*.json` in that folder. */
export async function findLocomo(data: string): Promise<string | undefined> {
  return (await filesAt(data)).find((file) =>
    file === data ? !file.endsWith('.tsv') : /locomo[^/\\]*\.json$/i.test(file),
  );
}

async function firstColumn(file: string): Promise<string[]> {
  return (await readFile(file, 'utf8')).split('\n').map((line) => line.split('\t')[0] as string);
}

/** `count` distinct texts: the sentences, and then pairs of short ones. */
function stretch(sentences: string[], count: number): string[] {
  const texts = new Set(sentences.filter(Boolean));
  const halves = [...texts].filter(({ length }) => length <= LONGEST_HALF);
  if (texts.size + halves.length ** 2 / 2 < count) {
    throw new Fault('BAD_USER_INPUT', `The data has too few sentences to make ${count} memories.`);
  }
  const dice = createDice(1);
  while (texts.size < count) texts.add(`${dice.pick(halves)} ${dice.pick(halves)}`);
  return [...texts].slice(0, Math.max(0, count));
}

/**
 * Conversations with questions about them, followed by other sentences up to `size` memories. A
 * smaller corpus is the start of a larger one. `data` is a file or a folder: LoCoMo's JSON gives the
 * conversations, and the first column of TSV files the sentences. What it lacks is generated.
 */
export async function loadCorpus(size: number, data?: string): Promise<Corpus> {
  const files = data ? await filesAt(data) : [];
  const locomo = data ? await findLocomo(data) : undefined;
  const tables = files.filter((file) => file.endsWith('.tsv'));
  if (data && !locomo && tables.length === 0) {
    throw new Fault('BAD_USER_INPUT', `${data} has no locomo*.json and no *.tsv file.`);
  }
  const conversations: Conversation[] = locomo
    ? await readLocomo(locomo)
    : [generatedConversation()];
  const sentences =
    tables.length > 0 ? (await Promise.all(tables.map(firstColumn))).flat() : generatedSentences();

  const memories: Corpus['memories'] = [];
  const questions: Corpus['questions'] = [];
  for (const { turns, questions: asked } of conversations) {
    const start = memories.length;
    questions.push(
      ...asked.map(({ text, evidence }) => ({
        text,
        evidence: evidence.map((turn) => start + turn),
      })),
    );
    memories.push(...turns.map((turn) => ({ ...turn, conversational: locomo !== undefined })));
  }
  const dice = createDice(2);
  for (const text of stretch(sentences, size - memories.length)) {
    memories.push({
      text,
      occurredAt: FIRST_DAY + dice.between(0, TWO_YEARS),
      conversational: false,
    });
  }
  return {
    source: `${locomo ? "LoCoMo's" : 'generated'} questions among ${tables.length > 0 ? 'real' : 'generated'} sentences`,
    memories: memories.slice(0, size),
    questions,
  };
}
