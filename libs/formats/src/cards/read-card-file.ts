import { Fault } from '@mien/faults';
import { oneLine } from '@mien/lens';
import { isEntry } from '../json/entry';
import { avatarOf, gatherAssets, withAvatar } from './assets';
import { containerOf } from './bytes';
import { cardOf, type Bundle } from './card';
import { readCharx } from './charx';
import { readDocuments } from './documents';
import { CARD_LIMITS, checkBytes } from './limits';
import { readLorebook } from './lorebook';
import { jsonKindOf } from './marks';
import { readPng } from './png';
import type { Reading, ReadOptions } from './reading';
import { readTavernCard } from './tavern-card';

const MAX_NAME_LENGTH = 200;

export interface CardFile extends Reading, Bundle {
  warnings: string[];
}

export interface CardSource {
  name: string;
  bytes: Uint8Array;
  /** For a chat's dates that have none. By default, UTC. A function is called only for a chat. */
  timeZone?: string | (() => string);
}

async function unpack(
  bytes: Uint8Array,
): Promise<{ json: Uint8Array; files: Bundle['files']; image?: Uint8Array }> {
  const container = containerOf(bytes);
  if (container === 'charx') return readCharx(bytes);
  if (!container) return { json: bytes, files: new Map() };
  const { json, ...rest } = readPng(bytes);
  if (json) return { json, ...rest };
  throw new Fault(
    'BAD_USER_INPUT',
    'the PNG holds no character card. Sites that shrink pictures strip it: get the original file.',
  );
}

/** The rarer readers are loaded when needed, since their schemas take long to build. */
async function readJson(documents: unknown[], options: ReadOptions): Promise<Reading> {
  const [first] = documents;
  const kind = jsonKindOf(first);
  if (!kind || !isEntry(first))
    throw new Fault(
      'BAD_USER_INPUT',
      'this is no character card, elizaOS character, Letta agent file, lorebook or chat.',
    );
  if (kind === 'chat') return (await import('./tavern-chat')).readTavernChat(documents, options);
  if (documents.length > 1)
    throw new Fault(
      'BAD_USER_INPUT',
      `the file holds ${documents.length} records. Give each its own file.`,
    );
  if (kind === 'card') return readTavernCard(first, options);
  if (kind === 'eliza') return (await import('./eliza')).readEliza(first, options);
  if (kind === 'letta') return (await import('./letta')).readLetta(first, options);
  const book = readLorebook(first.data ?? first);
  return { kind, format: 'Lorebook', card: cardOf({ name: book?.name, character_book: book }) };
}

function nameIn(text: string): string | undefined {
  return oneLine(text.trim().slice(0, MAX_NAME_LENGTH)) || undefined;
}

async function read({ name, bytes, timeZone = 'UTC' }: CardSource): Promise<CardFile> {
  checkBytes('the file', bytes.length, CARD_LIMITS.fileBytes);
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const { json, files, image } = await unpack(bytes);
  checkBytes('the card', json.length, CARD_LIMITS.fileBytes);
  const reading = await readJson(readDocuments(json), { timeZone, warn });

  const given = nameIn(reading.card.name);
  const stem = name
    .split(/[/\\]/)
    .at(-1)
    ?.replace(/\.\w+$/, '');
  const card = { ...reading.card, name: given ?? nameIn(stem ?? '') ?? 'Unnamed' };
  if (!given && reading.kind === 'card')
    warn(`The card has no name, so it is called "${card.name}".`);
  if (card.character_book) {
    const { compileLorebook } = await import('./lore/compile-lorebook');
    compileLorebook(card.character_book).refusals.forEach(warn);
  }

  const bundle = gatherAssets({ card, files }, warn);
  return {
    ...reading,
    ...(image && !avatarOf(bundle) ? withAvatar(bundle, image) : bundle),
    warnings,
  };
}

/** Reads a card, a lorebook or a chat, and tells which by its content. */
export function readCardFile(source: CardSource): Promise<CardFile> {
  return read(source).catch((error: unknown) => {
    throw error instanceof Fault
      ? new Fault(error.code, `${source.name}: ${error.message}`)
      : error;
  });
}
