import { z } from 'zod';
import { isEntry } from '../json/entry';
import { CARD_LIMITS, checkCount } from './limits';

// Real cards lack fields that the specifications require, or have null or another type in them.
// So each field falls back on its default, and fields that Mien does not know are kept.

function isText(value: unknown): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}

function textsOf(value: unknown): string[] {
  return (Array.isArray(value) ? value : value ? [value] : []).filter(isText).map(String);
}

/** Some editors write a list of words as one text. A `/pattern/` may hold commas. */
function wordsOf(value: unknown): string[] {
  if (typeof value !== 'string' || value.startsWith('/')) return textsOf(value);
  return value.split(/[,，、]/).flatMap((word) => word.trim() || []);
}

function numberOf(value: unknown): number | undefined {
  const number = isText(value) && /\d/.test(String(value)) ? Number(value) : NaN;
  return Number.isFinite(number) ? number : undefined;
}

function flagOf(value: unknown): boolean | undefined {
  if (typeof value === 'string')
    return /^(true|yes|1)$/i.test(value) || (/^(false|no|0)$/i.test(value) ? false : undefined);
  return typeof value === 'boolean' || typeof value === 'number' ? Boolean(value) : undefined;
}

const anything = z.unknown().optional();

export const textField = anything.transform((value) =>
  isText(value) ? String(value) : textsOf(value).join('\n'),
);
/** A list of texts, of which a single one may stand alone. */
export const textsField = anything.transform(textsOf);
const wordsField = anything.transform(wordsOf);
export const numberField = anything.transform(numberOf);
export const flagField = anything.transform(flagOf);
export const objectField = anything.transform((value) => (isEntry(value) ? value : {}));
const optionalText = anything.transform((value) => (isText(value) ? String(value) : undefined));

/** The items of a list that can be read. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  const list = z.array(item.nullable().catch(null));
  return anything.transform((items) => {
    if (!Array.isArray(items)) return [];
    checkCount('items in a list', items.length, CARD_LIMITS.items);
    return list.parse(items).filter((one) => one !== null);
  });
}

export const entrySchema = z.looseObject({
  id: z.union([z.number(), z.string()]).optional().catch(undefined),
  keys: wordsField,
  secondary_keys: wordsField.optional(),
  content: textField,
  enabled: flagField.transform((enabled) => enabled ?? true),
  insertion_order: numberField.transform((order) => order ?? 100),
  use_regex: flagField.transform((isOn) => isOn ?? false),
  priority: numberField,
  constant: flagField,
  selective: flagField,
  case_sensitive: flagField,
  name: optionalText,
  comment: optionalText,
  extensions: objectField,
});

export const lorebookSchema = z.looseObject({
  name: optionalText,
  scan_depth: numberField,
  token_budget: numberField,
  recursive_scanning: flagField,
  extensions: objectField,
  entries: listOf(entrySchema),
});

const assetSchema = z.looseObject({
  type: textField,
  uri: z.string(),
  name: textField,
  ext: textField,
});

export const cardSchema = z.looseObject({
  name: textField,
  nickname: optionalText,
  description: textField,
  personality: textField,
  scenario: textField,
  first_mes: textField,
  alternate_greetings: textsField,
  group_only_greetings: textsField,
  mes_example: textField,
  system_prompt: textField,
  post_history_instructions: textField,
  creator_notes: textField,
  creator: textField,
  character_version: textField,
  tags: wordsField,
  character_book: lorebookSchema.optional().catch(undefined),
  assets: listOf(assetSchema).optional(),
  extensions: objectField,
});

/** The `data` of a V3 card. Every kind of character file is read into this. */
export type Card = z.output<typeof cardSchema>;
export type Lorebook = z.output<typeof lorebookSchema>;
export type LoreEntry = z.output<typeof entrySchema>;
export type Asset = z.output<typeof assetSchema>;

/** A card and the files that came with it, by their paths. Its assets name them as `embeded://`. */
export interface Bundle {
  card: Card;
  files: Map<string, Uint8Array>;
}

export function cardOf(fields: object): Card {
  return cardSchema.parse(fields);
}

/** By the index that `@@is_greeting` uses. The first may be empty. */
export function greetingsOf({ first_mes, alternate_greetings }: Card): string[] {
  return first_mes || alternate_greetings.length > 0 ? [first_mes, ...alternate_greetings] : [];
}
