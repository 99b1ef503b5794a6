import { entryOf } from '@mien/psyche';
import { isBranch, isSame, withValue } from './path';

/** One value of the state, set to something new for a reason. */
export interface Change {
  path: string;
  /** The earlier value, if it was a number, a word or a truth value. */
  from?: number | string | boolean;
  /** Left out when the value was removed. */
  to?: unknown;
  /** Null for bookkeeping, which the fold needs and people do not. */
  reason: string | null;
}

/** Why the value at a path changed. */
export type Reasons = string | ((path: string) => string);

/** A key `bookkeeping` anywhere, except as the name of a belief or of a piece of knowledge. */
const BOOKKEEPING = /(^|(?<!^(beliefs|knowledge))\.)bookkeeping(\.|$)/;

function isScalar(value: unknown): value is number | string | boolean {
  return typeof value !== 'object' && value !== undefined;
}

function describe(path: string, from: unknown, to: unknown, reasons: Reasons): Change {
  const change: Change = { path, reason: null };
  if (to !== undefined) change.to = to;
  if (BOOKKEEPING.test(path)) return change;
  if (isScalar(from)) change.from = from;
  change.reason = typeof reasons === 'string' ? reasons : reasons(path);
  return change;
}

/** The changes that turn one state into another. Things with an id, such as lenses, are exchanged whole. */
export function changesBetween(before: object, after: object, reasons: Reasons): Change[] {
  const changes: Change[] = [];
  const visit = (path: string, from: unknown, to: unknown): void => {
    if (isBranch(from) && isBranch(to) && (typeof from.id !== 'string' || from.id === to.id)) {
      const gone = Object.keys(from).filter((key) => !Object.hasOwn(to, key));
      for (const key of [...Object.keys(to), ...gone]) {
        const earlier = entryOf(from, key);
        const later = entryOf(to, key);
        if (earlier !== later) visit(path ? `${path}.${key}` : key, earlier, later);
      }
    } else if (!isSame(from, to)) {
      changes.push(describe(path, from, to, reasons));
    }
  };
  visit('', before, after);
  return changes;
}

/** The fold: it applies recorded outcomes and runs no rule, so no new rule can rewrite the past. */
export function applyChanges<State extends object>(
  state: State,
  changes: readonly Change[],
): State {
  return changes.reduce((next, { path, to }) => withValue(next, path, to), state);
}
