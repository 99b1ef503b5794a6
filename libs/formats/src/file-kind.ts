import { MAX_JSON_FILE_LENGTH } from '@mien/faults';
import { parse } from 'jsonc-parser';
import { containerOf, jsonKindOf } from './cards';
import { parseEmbeddedJson } from './json/embedded-json';
import { isEntry, type Entry } from './json/entry';
import { unwrapJson } from './json/unwrap-json';
import { isStoryEntry } from './stories/json-rows';
import { syntaxOf } from './stories/syntax';

/** A card is anything that `readCardFile` reads: also a lorebook or a chat. */
export type FileKind = 'package' | 'emotion-profile' | 'card' | 'story' | 'agent-log' | 'export';

/** Enough to hold any package or profile, in any script, and to see that a larger one is too large. */
export const FILE_HEAD_BYTES = 4 * MAX_JSON_FILE_LENGTH;

const RECORDS_SAMPLED = 20;
const GZIP = [0x1f, 0x8b];

/** A log that quotes one of our files has these quotation marks escaped. */
const OWN_FORMAT = /"format"\s*:\s*"mien-(package|emotion-profile|story|export|backup)"/;

/** An agent file that is written as one JSON string. */
const QUOTED_JSON = /^\s*"\{\s*(\\n\s*)*\\"/;

/** What a text holds up to its first error or its end. */
function readLoosely(text: string): unknown {
  try {
    return parseEmbeddedJson(text) ?? parse(text);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The first objects of JSON Lines or of an array, or the document. The last may be cut short. */
function recordsOf(text: string): Entry[] {
  const lines = text.trim().split(/[\r\n]+/, RECORDS_SAMPLED);
  const isOneALine = /^\{.*\}\s*$/s.test(lines[0] ?? '');
  return (isOneALine ? lines : [text])
    .flatMap(readLoosely)
    .filter(isEntry)
    .slice(0, RECORDS_SAMPLED);
}

/**
 * Which reader a file is for, by its first bytes. The surest marks are tried first. Any other JSON
 * may be a log and any other text a script, so those two readers have the last word.
 */
export function fileKindOf(head: Uint8Array): FileKind | undefined {
  if (GZIP.every((byte, index) => head[index] === byte)) return 'export';
  if (containerOf(head)) return 'card';
  const text = new TextDecoder().decode(head);
  const own = OWN_FORMAT.exec(text)?.[1];
  if (own) return own === 'backup' ? 'export' : (own as FileKind);
  const json = unwrapJson(text);
  const records = recordsOf(json);
  if (QUOTED_JSON.test(text) || jsonKindOf(records[0])) return 'card';
  if (syntaxOf(json) !== 'json')
    return /\S/.test(text) && !text.includes('\0') ? 'story' : undefined;
  return records.some((record) => isStoryEntry(record)) ? 'story' : 'agent-log';
}
