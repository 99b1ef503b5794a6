import { Fault, type TextFile } from '@mien/faults';
import { basename, dirname } from 'pathe';
import { unwrapJson } from '../json/unwrap-json';
import { assemble, shortTitle } from './assemble';
import { describeLack } from './columns';
import { CONVOKIT_SIDE_FILES } from './convokit';
import { hasSpeech, type Draft, type StoryFormat } from './draft';
import { readJsonStory } from './json';
import { checkLimit, checkStoryLimits, STORY_LIMITS } from './limits';
import { readScript } from './script';
import { titleOf } from './series';
import type { Story } from './story';
import { findHeader, isComplete } from './table-header';
import { isStoryFile, syntaxOf } from './syntax';

/** The lines around a block of Markdown, which stay on text that was pasted. */
const FENCE = /^```\w*$/gm;

export interface ReadStory {
  story: Story;
  /** That of the first file. */
  format: StoryFormat;
  /** What was passed over or assumed, for the user to read. */
  notices: string[];
}

/** A text in which nothing was recognised. It may not be meant as a story at all. */
export class NoScriptFault extends Fault {
  constructor(name: string) {
    super(
      'BAD_USER_INPUT',
      `${name}, line 1: no speakers: expected lines such as "NAME: words", or a table with a speaker and a text column.`,
    );
  }
}

async function readText({ name, text }: TextFile): Promise<Draft> {
  const header = findHeader(text);
  if (header && isComplete(header)) return (await import('./csv')).readCsv(name, text, header);
  const script = readScript(name, text);
  if (script) return script;
  if (!header) throw new NoScriptFault(name);
  const { line, columns, names } = header;
  throw new Fault(
    'BAD_USER_INPUT',
    `${name}, line ${line}: ${describeLack(columns, names, 'column')}`,
  );
}

async function readDrafts(file: TextFile, sideFiles: TextFile[]): Promise<Draft[]> {
  const { name, text } = file;
  if (!/\S/.test(text)) throw new Fault('BAD_USER_INPUT', `${name}: the file is empty.`);
  if (isStoryFile(text))
    throw new Fault(
      'BAD_USER_INPUT',
      `${name}: an exported story is whole, and cannot be part of a series.`,
    );
  if (syntaxOf(text) === 'xml') return (await import('./tei')).readTei(name, text);
  const json = unwrapJson(text);
  const draft = await (syntaxOf(json) === 'json'
    ? readJsonStory({ name, text: json }, sideFiles)
    : readText({ name, text: text.replace(FENCE, '') }));
  if (draft.episodes.some(({ scenes }) => scenes.some(hasSpeech))) return [draft];
  throw new Fault(
    'BAD_USER_INPUT',
    `${draft.episodes[0]?.where ?? name}: no speakers: from here on, no line has both a speaker and a text.`,
  );
}

async function readFiles(files: TextFile[]): Promise<ReadStory> {
  const [first] = files;
  if (first && files.length === 1 && isStoryFile(first.text)) {
    const { readStoryFile } = await import('./read-story-file');
    return { story: readStoryFile(first), format: 'mien-story', notices: [] };
  }

  const corpora = files.filter(({ name }) => /^utterances\.jsonl?$/.test(basename(name)));
  const folders = new Set(corpora.map(({ name }) => dirname(name)));
  const sideFiles = files.filter(
    ({ name }) => folders.has(dirname(name)) && CONVOKIT_SIDE_FILES.includes(basename(name)),
  );
  const drafts: Draft[] = [];
  for (const file of files.filter((one) => !sideFiles.includes(one))) {
    const beside = sideFiles.filter(({ name }) => dirname(name) === dirname(file.name));
    for (const draft of await readDrafts(file, beside)) drafts.push(draft);
    const lines = drafts.reduce((total, { lineCount }) => total + lineCount, 0);
    checkLimit(`The series up to ${file.name}`, lines, STORY_LIMITS.lines, 'lines');
  }
  const [opening] = drafts;
  if (!opening) throw new Fault('BAD_USER_INPUT', 'A story needs at least one file.');
  return {
    ...assemble(drafts, shortTitle(titleOf(opening)) || 'Untitled'),
    format: opening.format,
  };
}

/**
 * Reads one story from JSON Lines, CSV, ConvoKit, TEI or a plain script, told apart by content.
 * Several files are a series, in the order given.
 */
export async function readStory(
  files: TextFile[],
  { title }: { title?: string } = {},
): Promise<ReadStory> {
  const where = files.length === 1 ? (files[0]?.name ?? '') : 'The series';
  const length = files.reduce((total, { text }) => total + text.length, 0);
  checkLimit(where, files.length, STORY_LIMITS.files, 'files');
  checkLimit(where, length, STORY_LIMITS.filesLength, 'characters');
  const read = await readFiles(
    files.map(({ name, text }) => ({
      name,
      text: text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'),
    })),
  );
  checkStoryLimits(read.story, where);
  return { ...read, story: { ...read.story, title: shortTitle(title) || read.story.title } };
}
