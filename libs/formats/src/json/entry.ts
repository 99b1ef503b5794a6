export type Entry = Record<string, unknown>;

export function isEntry(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The string at a path of keys, for input that a model wrote or that differs by version. */
export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === 'string' ? found : undefined;
}

/** A string, a number or a boolean as text. Anything else is empty, since `String` can throw on an object. */
export function scalarText(value: unknown): string {
  return typeof value === 'object' || value === undefined ? '' : String(value);
}

export function valueAt(value: unknown, ...keys: string[]): unknown {
  let found = value;
  for (const key of keys) found = isEntry(found) ? found[key] : undefined;
  return found;
}
