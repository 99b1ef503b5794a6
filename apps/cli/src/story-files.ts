import { Fault, type TextFile } from '@mien/faults';
import {
  checkLimit,
  CONVOKIT_SIDE_FILES,
  readStory,
  STORY_LIMITS,
  type ReadStory,
} from '@mien/formats';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { corpusIn, isFolder } from './corpus-folder';
import { checkReadable } from './read-file';
import { tell } from './report';

const STORY_EXTENSION = /\.(jsonl?|csv|tsv|xml|tei|txt|md)$/i;
const NOT_A_PART = /^(\.|readme|licen[cs]e)/i;

/** A folder's files in the order of their names, with `2` before `10`. */
function partsOf(path: string): string[] {
  const corpus = corpusIn(path) ?? (/^utterances\.jsonl?$/.test(basename(path)) ? path : undefined);
  if (corpus) {
    const sideFiles = CONVOKIT_SIDE_FILES.map((name) => join(dirname(corpus), name));
    return [corpus, ...sideFiles.filter((file) => existsSync(file))];
  }
  if (!isFolder(path)) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter(
    (name) => STORY_EXTENSION.test(name) && !NOT_A_PART.test(basename(name)),
  );
  if (names.length === 0)
    throw new Fault('BAD_USER_INPUT', `${path}: the folder has no story files.`);
  return names
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => join(path, name));
}

function readTextFile(name: string): TextFile {
  const bytes = readFileSync(name);
  try {
    return { name, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch {
    throw new Fault(
      'BAD_USER_INPUT',
      `${name}: this is not text in UTF-8. Save it with that encoding.`,
    );
  }
}

/** Reads files and folders as one story, and tells the user what was passed over or assumed. */
export async function readStoryAt(paths: string[], title?: string): Promise<ReadStory> {
  const parts = paths.flatMap(partsOf);
  const files: TextFile[] = [];
  let bytes = 0;
  for (const path of parts) {
    checkReadable(path);
    checkLimit(path, (bytes += statSync(path).size), STORY_LIMITS.filesLength, 'bytes');
    files.push(readTextFile(path));
  }
  const read = await readStory(files, { title });
  read.notices.forEach(tell);
  return read;
}
