import type { AnyRow } from '@mien/store';
import { stableId } from '../stable-id';

/**
 * What an export is made of: things that arrive whole or not at all. In the file each is followed
 * by its parts, which name it in the field given here.
 */
export const PARTS = {
  profiles: {},
  characters: { cards: '_id', assets: 'characterId' },
  stories: { scenes: 'storyId', evolutions: 'storyId' },
  timelines: { steps: 'timelineId', memories: 'timelineId', chats: 'timelineId' },
  packages: {},
} as const;

export type Unit = keyof typeof PARTS;

export function isUnit(collection: string): collection is Unit {
  return Object.hasOwn(PARTS, collection);
}

export function partsOf(unit: Unit): Map<string, string> {
  return new Map(Object.entries<string>(PARTS[unit]));
}

const ID = /^[0-9a-f]{24}$/;

function isPlain(value: unknown): value is object {
  return (
    Object.prototype.toString.call(value) === '[object Object]' &&
    !('_bsontype' in (value as object))
  );
}

/** A copy with everything that has the form of an id put through `change`, which is told its key. */
export function withIds<Value>(
  value: Value,
  change: (id: string, key: string) => string,
  key = '',
): Value {
  if (typeof value === 'string') return (ID.test(value) ? change(value, key) : value) as Value;
  if (Array.isArray(value))
    return value.map((item: unknown) => withIds(item, change, key)) as Value;
  if (!isPlain(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, withIds(item, change, name)]),
  ) as Value;
}

const PART_IDS = ['_id', 'memoryId', 'sourceIds', 'recalled'];

/** A part's id under a new owner. The order of ids is kept, since some parts are sorted by it. */
export function rehousedId(id: string, ownerId: string): string {
  return id.slice(0, 8) + stableId(ownerId, id.slice(8, 18)).slice(0, 10) + id.slice(18);
}

/** A part with ids of its own, for a new owner. */
export function rehoused(row: AnyRow, ownerId: string): AnyRow {
  return withIds(row, (id, key) => (PART_IDS.includes(key) ? rehousedId(id, ownerId) : id));
}
