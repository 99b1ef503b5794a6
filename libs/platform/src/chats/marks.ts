import { newId, type ChatRow, type Filter, type TimelineRow } from '@mien/store';
import { rewoundRanges, stretchesOf, undoneSteps } from '@mien/timeline';
import { hash } from 'node:crypto';
import type { Platform } from '../platform';
import { stepsFilter } from '../timelines/history';
import type { TimelineWriter } from '../timelines/write-timeline';
import type { KnownChat, KnownTurn, Said } from './align';

/** The most marks that are read on either side of a turn, and the most silenced turns. */
export const MAX_MARKS = 600;

const COMPARED = { turn: 1, text: 1, reply: 1, given: 1 };

/** Chats are never compared across these. */
export type ChatScope = Pick<TimelineRow, 'workspaceId' | 'characterId' | 'userId'>;

/**
 * Apps trim and rewrap what they are given, so white space does not count. Nor do the ids of the
 * workspace and the character, which change when an export is imported elsewhere.
 */
export function digestOf({ userId }: ChatScope, text: string): string {
  const parts = [userId, text.replace(/\s+/g, '')];
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 16);
}

export function digestSaid(scope: ChatScope, { text, reply }: Said): Said {
  return { text: digestOf(scope, text), reply: reply ? digestOf(scope, reply) : null };
}

/** The keys that marks are found by. Each takes digests. */
export const KEY = {
  any: (scope: ChatScope): string => digestOf(scope, ''),
  text: (text: string): string => `text ${text}`,
  reply: (reply: string | null): string => `reply ${reply}`,
  both: ({ text, reply }: Said): string => `${text} ${reply}`,
};

/** Records, with the step that was appended last, how an app knows a turn from now on. */
export async function markTurn(
  { store }: Platform,
  { timeline, session }: TimelineWriter,
  turn: number,
  said: Said,
  { given }: { given: boolean },
): Promise<void> {
  const { text, reply } = digestSaid(timeline, said);
  const keys = [KEY.any(timeline), KEY.text(text), KEY.both({ text, reply })];
  const mark: ChatRow = {
    _id: newId(),
    workspaceId: timeline.workspaceId,
    characterId: timeline.characterId,
    timelineId: timeline._id,
    number: timeline.stepCount,
    turn,
    text,
    reply,
    given,
    keys: reply ? [...keys, KEY.reply(reply)] : keys,
  };
  await store.chats.model.insertMany([mark], { session, lean: true });
}

/** Matches the marks that a timeline wrote or inherited, for the turns that a condition picks. */
function marksFilter(timeline: TimelineRow, turns: (lastStep: number) => Filter): Filter {
  return {
    $or: stretchesOf(timeline).map(({ timelineId, from, through }) => ({
      workspaceId: timeline.workspaceId,
      timelineId,
      turn: turns(through),
      number: { $gte: from, $lte: through },
    })),
  };
}

async function readSilenced({ store }: Platform, timeline: TimelineRow): Promise<ChatRow[]> {
  const forgotten =
    timeline.erasures > 0
      ? await store.steps.find({
          filter: stepsFilter(timeline, 1, timeline.stepCount, { 'detail.forgotten': true }),
          sort: { number: -1 },
          limit: MAX_MARKS,
          project: { number: 1 },
        })
      : [];
  const steps = [
    ...forgotten.map(({ number }) => number),
    ...undoneSteps(timeline.state).slice(-MAX_MARKS),
  ];
  if (steps.length === 0) return [];
  const filter = marksFilter(timeline, () => ({ $in: steps }));
  return store.chats.find({ filter, limit: 10 * MAX_MARKS, project: COMPARED });
}

/** The chat around one of a timeline's steps. `goesOn` if there are later turns than these. */
export async function readKnownChat(
  platform: Platform,
  timeline: TimelineRow,
  { around, before }: { around: number; before: number },
): Promise<KnownChat & { goesOn: boolean }> {
  const rewound = rewoundRanges(timeline.state).map(([from, through]) => ({
    turn: { $gte: from, $lte: through },
  }));
  const read = (
    turns: (last: number) => Filter,
    order: 1 | -1,
    limit: number,
  ): Promise<ChatRow[]> =>
    platform.store.chats.find({
      filter: { ...marksFilter(timeline, turns), ...(rewound.length > 0 && { $nor: rewound }) },
      sort: { turn: order, number: order },
      limit,
      project: COMPARED,
    });
  const [earlier, later, silenced] = await Promise.all([
    read((last) => ({ $lte: Math.min(around, last) }), -1, before),
    read((last) => ({ $gt: around, $lte: last }), 1, MAX_MARKS),
    readSilenced(platform, timeline),
  ]);

  const turns = new Map<number, KnownTurn>();
  for (const { turn: step, text, reply, given } of [...earlier.toReversed(), ...later])
    turns.set(step, { step, text, reply, given });
  for (const { turn } of silenced) turns.delete(turn);
  const greeting = timeline.greeting?.text;
  return {
    ...(earlier.length < before && {
      opening: { greeting: greeting ? digestOf(timeline, greeting) : null },
    }),
    turns: [...turns.values()],
    silenced,
    goesOn: later.length === MAX_MARKS,
  };
}
