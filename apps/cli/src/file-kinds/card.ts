import { importCard, type Client } from '@mien/client';
import { CARD_LIMITS, checkBytes, greetingsOf, readCardFile } from '@mien/formats';
import { readFileSync, statSync } from 'node:fs';
import { findCharacter } from '../find-character';
import type { FileSample } from '../read-file';
import { tell, type Report } from '../report';
import type { Imported, ImportOptions } from './file-kind';

/** So that a call ends well within a client's patience, also with a slow model. */
const ANALYSED_TURNS_PER_CALL = 5;

const timeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

function readWhole(path: string): Buffer {
  checkBytes(`${path}: the file`, statSync(path).size, CARD_LIMITS.fileBytes);
  return readFileSync(path);
}

export async function inspect({ path }: FileSample): Promise<Report> {
  const read = await readCardFile({ name: path, bytes: readWhole(path), timeZone });
  const { kind, format, card, chat, files, warnings } = read;
  warnings.forEach(tell);
  const dates = [chat?.turns[0], chat?.turns.at(-1)].map((turn) =>
    turn?.at ? new Date(turn.at).toISOString() : null,
  );
  const json = {
    kind,
    format,
    name: card.name,
    lorebookEntries: card.character_book?.entries.length ?? 0,
    greetings: greetingsOf(card).filter(Boolean).length,
    files: files.size,
    ...(chat && { turns: chat.turns.length, from: dates[0], to: dates[1] }),
    warnings,
  };
  const lines = [
    `Name      ${json.name}`,
    `Format    ${format}`,
    kind === 'card' && `Greetings ${json.greetings}`,
    kind !== 'chat' && `Lore      ${json.lorebookEntries}`,
    files.size > 0 && `Files     ${files.size}`,
    chat && `Turns     ${json.turns}${dates[0] ? `, from ${dates.join(' to ')}` : ''}`,
  ];
  return { json, text: lines.filter(Boolean).join('\n') };
}

export async function* importFile(
  client: Client,
  { path }: FileSample,
  { character: wanted, user = 'me', analyse }: ImportOptions,
): AsyncGenerator<Imported> {
  const input = {
    name: path,
    base64: readWhole(path).toString('base64'),
    characterId: wanted && (await findCharacter(client, wanted)).id,
    userId: user,
    timeZone: timeZone(),
    ...(analyse && { analyse, turns: ANALYSED_TURNS_PER_CALL }),
  };
  const done = await importCard(client, input, (turnsDone, turnsTotal) =>
    tell(`  ${turnsDone} of ${turnsTotal} turns`),
  );
  const { character, timeline, format, turnsTotal: turns, warnings } = done;
  warnings.forEach(tell);
  yield {
    status: done.isNew ? 'imported' : 'unchanged',
    kind: done.kind.toLowerCase(),
    id: character.id,
    characterId: character.id,
    timelineId: timeline?.id,
    name: character.name,
    ...(timeline && { turns }),
    warnings,
    detail: `${character.name} (${format}${timeline ? `, ${turns} turns` : ''})`,
  };
}
