import { Fault } from '@mien/faults';
import { fileKindOf, isOutcomeReport } from '@mien/formats';
import { readSettings } from '@mien/settings';
import { readdirSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { connect } from '../connect';
import { corpusIn, isFolder } from '../corpus-folder';
import type { Imported, ImportOptions } from '../file-kinds/file-kind';
import { FILE_KINDS, loadReader } from '../file-kinds/file-kinds';
import { logSource, sampleFile } from '../read-file';
import { isExpected, tell, type Report } from '../report';
import { table } from '../table';

/** After one of these, every further file would fail the same way. */
const FATAL_CODES = ['UNREACHABLE', 'UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND'];

const EXTENSIONS = new Set(
  Object.values(FILE_KINDS).flatMap(({ extensions }) => extensions.map((end) => `.${end}`)),
);

function filesIn(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((name) =>
    EXTENSIONS.has(extname(name).toLowerCase()),
  );
  if (names.length === 0)
    throw new Fault(
      'BAD_USER_INPUT',
      `${path}: the folder has no file that ends in ${[...EXTENSIONS].join(', ')}.`,
    );
  const files = names.sort().map((name) => join(path, name));
  return files.filter((file) => (corpusIn(dirname(file)) ?? file) === file);
}

/** Of all cards' kinds, only chats are JSON Lines. A file that cannot be read fails in its turn. */
function isChat(file: string): boolean {
  try {
    return /\.jsonl$/i.test(file) && fileKindOf(sampleFile(file).bytes) === 'card';
  } catch {
    return false;
  }
}

/** A chat needs its character, whose card may come after it. */
function chatsLast(files: string[]): string[] {
  const chats = new Set(files.filter(isChat));
  return [...files.filter((file) => !chats.has(file)), ...chats];
}

/** Each thing is imported whole or not at all. A bad file does not stop the others. */
export async function importFiles(paths: string[], options: ImportOptions): Promise<Report> {
  const settings = readSettings();
  const client = connect(settings);
  const files = chatsLast(paths.flatMap(filesIn));
  const results: (Imported & { file: string })[] = [];

  for (const [index, file] of files.entries()) {
    if (files.length > 1) tell(`[${index + 1}/${files.length}] ${file}`);
    try {
      const sample = sampleFile(file);
      const reader = await loadReader(sample);
      for await (const result of reader.importFile(client, sample, options, settings))
        results.push({ file, ...result });
    } catch (error) {
      if (!isExpected(error) || FATAL_CODES.includes(error.code)) throw error;
      if (files.length > 1 && (await isOutcomeReport(logSource(file)))) {
        results.push({
          file,
          status: 'skipped',
          detail: 'An outcome report, which is read with its log.',
        });
      } else {
        tell(`mien: ${error.message}`);
        results.push({ file, status: 'failed', detail: error.message });
      }
    }
  }

  return {
    json: results,
    ids: results.flatMap(({ id }) => id ?? []),
    text: table(results, {
      file: ({ file }) => files.indexOf(file) + 1,
      status: ({ status }) => status,
      kind: ({ kind }) => kind,
      timeline: ({ timelineId }) => timelineId,
      id: ({ id }) => id,
      detail: ({ status, detail }) => (status === 'failed' ? 'See above.' : detail),
    }),
    failed: results.some(({ status }) => status === 'failed'),
  };
}
