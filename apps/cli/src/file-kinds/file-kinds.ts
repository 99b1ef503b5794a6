import { Fault } from '@mien/faults';
import { fileKindOf, type FileKind } from '@mien/formats';
import type { FileSample } from '../read-file';
import type { FileReader } from './file-kind';

interface KindOfFile {
  description: string;
  /** The files of a folder that may be of this kind. Only content decides whether they are. */
  extensions: string[];
  load(): Promise<FileReader>;
}

export const FILE_KINDS: Record<FileKind, KindOfFile> = {
  'agent-log': {
    description: 'agent logs (Claude Code, Codex, SWE-agent, OpenHands)',
    extensions: ['jsonl', 'json', 'traj'],
    load: () => import('./agent-log'),
  },
  story: {
    description:
      'stories (JSON Lines, CSV, ConvoKit, TEI drama, scripts with lines such as "NAME: words")',
    extensions: ['jsonl', 'json', 'csv', 'tsv', 'xml'],
    load: () => import('./story'),
  },
  card: {
    description:
      'characters (cards as JSON, PNG or CHARX, elizaOS, Letta), lorebooks and SillyTavern chats',
    extensions: ['json', 'jsonl', 'png', 'charx', 'af'],
    load: () => import('./card'),
  },
  package: {
    description: 'experience packages',
    extensions: ['json'],
    load: () => import('./package'),
  },
  'emotion-profile': {
    description: 'emotion profiles',
    extensions: ['json'],
    load: () => import('./emotion-profile'),
  },
  export: {
    description: "Mien's own exports",
    extensions: ['gz', 'jsonl'],
    load: () => import('./export'),
  },
};

export function unknownKind(path: string, finding = 'not a kind of file that Mien knows'): Fault {
  const kinds = Object.values(FILE_KINDS).map(({ description }) => `\n  ${description}`);
  return new Fault('BAD_USER_INPUT', `${path}, line 1: ${finding}. Mien reads:${kinds.join('')}`);
}

export function loadReader({ path, bytes, text }: FileSample): Promise<FileReader> {
  const kind = fileKindOf(bytes);
  if (kind) return FILE_KINDS[kind].load();
  if (!text.trim()) throw new Fault('BAD_USER_INPUT', `${path}: the file is empty.`);
  throw unknownKind(path, 'not text in UTF-8, a PNG or a CHARX');
}
