import { clamp, round } from '@mien/lens';
import type { Change } from './change';
import { isBranch, isSame, isWithin, parentOf, valueAt, withValue } from './path';
import { withBookkeeping, type TimelineState } from './state';
import { decide, type Decision, type Head, type StepKind } from './step';
import { isWithdrawn } from './withdrawn';

export const UNDOABLE_KINDS: readonly StepKind[] = [
  'turn',
  'sleep',
  'drift',
  'profile',
  'scene',
  'episode',
  'evidence',
  'proposal',
  'memory',
  'edit',
  'undo',
];

const PSYCHE =
  /^(beliefs|knowledge|emotion|affection|dials|lockedDials|attachmentStyle|values|story|identity|persona|scene)(\.|$)/;

/** Values that changes add to, so that one change can be taken out from under later ones. */
const AMOUNT =
  /^(affection|dials\.\w+|beliefs\.[^.]+\.(value|load|(?<unbounded>strain|catastrophes)))$/;

export function isOfPsyche({ path }: Change): boolean {
  return PSYCHE.test(path);
}

/** Sets a value, unless what held it, such as a belief, has been removed. */
export function setIfHeld(state: TimelineState, path: string, value: unknown): TimelineState {
  return isBranch(valueAt(state, parentOf(path))) ? withValue(state, path, value) : state;
}

/**
 * Moves a value as a change from `from` to `to` would, though it may stand elsewhere now. An amount
 * moves by the difference. Anything else that has changed again stays, unless it is to be removed.
 */
export function moveValue(
  state: TimelineState,
  path: string,
  from: unknown,
  to: unknown,
): TimelineState {
  const current = valueAt(state, path);
  if (isSame(current, from) || to === undefined) return setIfHeld(state, path, to);
  const amount = AMOUNT.exec(path);
  if (!amount || typeof current !== 'number') return state;
  const moved = round(current + Number(to) - Number(from), 12);
  return withValue(state, path, clamp(moved, 0, amount.groups?.unbounded ? Infinity : 1));
}

/** Whether a change records what is undone. */
export function isMark({ path }: Change): boolean {
  return isWithin(path, 'bookkeeping.undone');
}

/** The key under which one change of a step is recorded as undone. */
export function markOf(step: number, { path }: Change): string {
  return `${step}/${path.replaceAll('.', '/')}`;
}

export interface UndoTarget {
  step: number;
  changes: Change[];
  before: TimelineState;
  after: TimelineState;
}

/**
 * Takes back a step's changes, or those within a path, and keeps later ones. Undoing an undo
 * brings its changes back. Null when there is nothing left to take back.
 */
export function decideUndo(
  head: Head,
  { step, changes, before, after }: UndoTarget,
  path?: string,
): Decision<'undo'> | null {
  const { undone, conversation } = head.state.bookkeeping;
  // The three parts of an emotion belong together. A later one has replaced them all, even by its like.
  const isStillItsFeeling =
    isSame(head.state.emotion, after.emotion) &&
    conversation.latestTurns.every((turn) => turn <= step || isWithdrawn(head.state, turn));
  const chosen = changes.filter(
    (change) =>
      (isOfPsyche(change) || isMark(change)) &&
      (isStillItsFeeling || !isWithin(change.path, 'emotion')) &&
      (!path || isWithin(change.path, path)) &&
      !Object.hasOwn(undone, markOf(step, change)),
  );
  // What an undo brought back may have been taken back again, and must not be taken twice.
  const isOvertaken = changes.some(
    (change) => isMark(change) && valueAt(head.state, change.path) !== change.to,
  );
  if (Object.hasOwn(undone, step) || isOvertaken || (path && chosen.length === 0)) return null;

  const state = chosen.reduce(
    (next, change) =>
      moveValue(next, change.path, change.to, change.from ?? valueAt(before, change.path)),
    head.state,
  );
  const marks = path ? chosen.map((change) => markOf(step, change)) : [String(step)];
  const marked = {
    ...state.bookkeeping.undone,
    ...Object.fromEntries(marks.map((mark) => [mark, true as const])),
  };
  // The receptor is no sum of amounts. It goes back only if nothing has reached it since.
  const untouched =
    !path &&
    before.sessionsStarted === state.sessionsStarted &&
    isSame(state.receptor, after.receptor);
  const { receptor } = untouched ? before : state;
  const update = { ...state, receptor, ...withBookkeeping(state, { undone: marked }) };
  return decide(head, { kind: 'undo', step }, update, `Step ${step} was undone.`);
}
