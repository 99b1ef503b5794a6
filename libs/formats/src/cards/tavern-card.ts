import { isEntry } from '../json/entry';
import { cardOf, cardSchema, numberField, objectField, textField } from './card';
import { readLorebook } from './lorebook';
import type { Reading, ReadOptions } from './reading';

/** The names that Pygmalion's and TavernAI's editors gave to fields. */
const OLDER_NAMES = {
  char_name: 'name',
  char_persona: 'description',
  world_scenario: 'scenario',
  char_greeting: 'first_mes',
  example_dialogue: 'mes_example',
  creatorcomment: 'creator_notes',
};

/** What an app notes of its own copy, or of the wrapping. */
const NOT_OF_THE_CHARACTER = ['spec', 'spec_version', 'data', 'json_data', 'avatar', 'chat'];

const NEWEST_VERSION = 3;

/** The fields at the top of a card under their V3 names, and those that V3 has no place for. */
function sortFlatFields(
  record: Record<string, unknown>,
): Record<'known' | 'others', Record<string, unknown>> {
  const known: Record<string, unknown> = {};
  const others: [string, unknown][] = [];
  for (const [key, value] of Object.entries(record)) {
    if (Object.hasOwn(cardSchema.shape, key)) known[key] = value;
    else if (!Object.hasOwn(OLDER_NAMES, key) && !NOT_OF_THE_CHARACTER.includes(key))
      others.push([key, value]);
  }
  for (const [older, key] of Object.entries(OLDER_NAMES)) known[key] ||= record[older];
  return { known, others: Object.fromEntries(others) };
}

/** A V1, V2 or V3 card. Flat fields beside `data` count only where `data` has none. */
export function readTavernCard(record: Record<string, unknown>, { warn }: ReadOptions): Reading {
  const { known, others } = sortFlatFields(record);
  const { data } = record;
  const version = numberField.parse(record.spec_version) ?? 0;
  const given = Object.entries(isEntry(data) ? data : {}).filter(([, value]) => value !== null);
  const fields: Record<string, unknown> = isEntry(data)
    ? { ...known, ...Object.fromEntries(given) }
    : { ...known, extensions: { ...others, ...objectField.parse(known.extensions) } };

  const book = readLorebook(fields.character_book);
  if (!book && 'character_book' in (isEntry(data) ? data : record))
    warn('The card has a character_book that is no lorebook, so it has no lore.');
  if (version > NEWEST_VERSION)
    warn(`The card has version ${version}. What is newer than V3 is kept, but not used.`);

  const generation = !isEntry(data) ? 1 : /v3/i.test(textField.parse(record.spec)) ? 3 : 2;
  const card = cardOf({ ...fields, name: fields.name || known.name, character_book: undefined });
  return {
    kind: 'card',
    format: `Character Card V${generation}`,
    card: { ...card, character_book: book },
  };
}
