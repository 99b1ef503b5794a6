import { isEntry } from '../json/entry';
import { flagField, lorebookSchema, objectField, type Lorebook } from './card';
import { CARD_LIMITS, checkCount } from './limits';

/** SillyTavern's names that it does not turn into snake case when it puts a book into a card. */
const KEPT_AS_WRITTEN = new Set(['useProbability', 'selectiveLogic']);

function extensionName(name: string): string {
  return KEPT_AS_WRITTEN.has(name) ? name : name.replace(/[A-Z]/g, '_$&').toLowerCase();
}

/** An entry of SillyTavern's own lorebook files, as SillyTavern would write it in a card. */
function fromWorldInfo(entry: unknown): unknown {
  if (!isEntry(entry) || !('key' in entry || 'keysecondary' in entry)) return entry;
  const { uid, key, keysecondary, order, disable, extensions, ...rest } = entry;
  // Some sites write each entry in both ways at once.
  const { id, keys, secondary_keys, insertion_order, enabled, ...others } = rest;
  const { content, comment, name, constant, selective, priority, case_sensitive, ...own } = others;
  const settings = Object.entries(own).map(([field, value]) => [extensionName(field), value]);
  return {
    id: uid ?? id,
    keys: key ?? keys,
    secondary_keys: keysecondary ?? secondary_keys,
    insertion_order: order ?? insertion_order,
    enabled: flagField.parse(disable) ? false : enabled,
    position: [0, 'before_char'].includes(own.position as never) ? 'before_char' : 'after_char',
    use_regex: true,
    ...{ content, comment, name, constant, selective, priority, case_sensitive },
    extensions: { ...objectField.parse(extensions), ...Object.fromEntries(settings) },
  };
}

/** An entry of Agnai or NovelAI, whose books SillyTavern opens too. */
function fromOtherApp(entry: unknown): unknown {
  if (!isEntry(entry) || 'content' in entry) return entry;
  const { keywords, entry: agnaiText, text, ...rest } = entry;
  return { keys: keywords, constant: rest.forceActivation, ...rest, content: agnaiText ?? text };
}

/** A book within the limits, in which no two entries have one id. */
export function settleLorebook(book: Lorebook): Lorebook {
  const { entries } = book;
  checkCount('lorebook entries', entries.length, CARD_LIMITS.loreEntries);
  const keys = entries.reduce(
    (total, entry) => total + entry.keys.length + (entry.secondary_keys?.length ?? 0),
    0,
  );
  checkCount('lorebook keys', keys, CARD_LIMITS.loreKeys);

  const numbers = entries.map(({ id }) => Number(id)).filter((id) => id >= 0 && id < 2 ** 52);
  let free = Math.floor(Math.max(-1, ...numbers)) + 1;
  const taken = new Set<string>();
  return {
    ...book,
    entries: entries.map((entry) => {
      const id = entry.id === undefined || taken.has(String(entry.id)) ? free++ : entry.id;
      taken.add(String(id));
      return { ...entry, id };
    }),
  };
}

/** A book as cards have it, or as SillyTavern's files do, with `entries` as an object. */
export function readLorebook(value: unknown): Lorebook | undefined {
  const book = Array.isArray(value) ? { entries: value } : value;
  if (!isEntry(book)) return undefined;
  // `originalData` is the book as it was before SillyTavern converted it, and before any edit.
  const { entries, originalData, ...settings } = book;
  const original = objectField.parse(originalData);
  const listed = Object.values(typeof entries === 'object' ? (entries ?? {}) : {});
  checkCount('lorebook entries', listed.length, CARD_LIMITS.loreEntries);
  return settleLorebook(
    lorebookSchema.parse({
      ...original,
      ...settings,
      entries: listed.map(fromWorldInfo).map(fromOtherApp),
    }),
  );
}
