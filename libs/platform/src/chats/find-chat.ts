import type { ChatRow, TimelineRow } from '@mien/store';
import { isRewound } from '@mien/timeline';
import type { Caller } from '../platform';
import { stepsFilter, timelineAt } from '../timelines/history';
import { getTimeline } from '../timelines/timelines';
import { align, type Alignment, type SentChat } from './align';
import { digestOf, digestSaid, KEY, MAX_MARKS, readKnownChat, type ChatScope } from './marks';

const MARKS_PER_KEY = 3;
const MAX_CANDIDATES = 6;
/** Less than one matching reply: what was taken back is revived only for something that it alone has. */
const REVIVAL_COST = 1.5;

export interface FoundChat {
  /** As it is now or, if `past`, as it was before some of its turns were taken back. */
  timeline: TimelineRow;
  past: boolean;
  alignment: Alignment;
}

export function digestChat(scope: ChatScope, { front, history, message }: SentChat): SentChat {
  return {
    front: front && digestOf(scope, front),
    history: history.map((said) => digestSaid(scope, said)),
    message: message && digestOf(scope, message),
  };
}

/** The most telling first. Older exchanges are tried ever more thinly, so that they stay few. */
function keysOf({ front, history, message }: SentChat): string[] {
  const latest = history.at(-1);
  const probed = history
    .toReversed()
    .filter(
      (_, back) => back < 4 || Number.isInteger(Math.log2(back)) || back === history.length - 1,
    );
  const reply = latest ? latest.reply : front;
  const keys = [
    latest && KEY.both(latest),
    message && KEY.text(message),
    ...probed.map(KEY.both),
    reply && KEY.reply(reply),
    latest && KEY.text(latest.text),
  ];
  return [...new Set(keys.flatMap((key) => key || []))];
}

/** Aligns digests with the turns around a step. */
export async function alignAround(
  caller: Caller,
  timeline: TimelineRow,
  sent: SentChat,
  around = timeline.stepCount,
): Promise<Alignment> {
  const before = Math.min(MAX_MARKS, 50 + 3 * sent.history.length);
  const known = await readKnownChat(caller, timeline, { around, before });
  const alignment = align(known, sent);
  const last = known.turns.at(-1);
  return known.goesOn && last && last.step > around && alignment.lost === 0
    ? alignAround(caller, timeline, sent, last.step)
    : alignment;
}

/** The last step at which a turn still stood. */
async function lastStandingAt(
  { store }: Caller,
  timeline: TimelineRow,
  turn: number,
): Promise<number> {
  const takesItBack = { 'detail.kind': 'rewind', 'detail.toStep': { $lt: turn } };
  const [rewind] = await store.steps.find({
    filter: stepsFilter(timeline, turn, timeline.stepCount, takesItBack),
    sort: { number: 1 },
    limit: 1,
    project: { number: 1 },
  });
  return rewind ? rewind.number - 1 : timeline.stepCount;
}

interface Lead {
  timeline: TimelineRow;
  turn: number;
  /** The step up to which the timeline is read. */
  through: number;
}

async function follow(caller: Caller, leads: Lead[], sent: SentChat): Promise<FoundChat[]> {
  const distinct = leads.filter(
    ({ timeline, through }, index) =>
      index ===
      leads.findIndex((one) => one.timeline._id === timeline._id && one.through === through),
  );
  return Promise.all(
    distinct.slice(0, MAX_CANDIDATES).map(async ({ timeline: stored, turn, through }) => {
      const timeline = await timelineAt(caller, stored, through);
      const alignment = await alignAround(caller, timeline, sent, turn);
      return { timeline, past: through < stored.stepCount, alignment };
    }),
  );
}

function bestOf(candidates: FoundChat[]): FoundChat | undefined {
  const worth = ({ alignment, past }: FoundChat): number =>
    alignment.score - (past ? REVIVAL_COST : 0);
  const time = ({ timeline }: FoundChat): number => timeline.updatedAt.getTime();
  return candidates
    .filter(({ alignment }) => alignment.fits)
    .sort((one, other) => worth(other) - worth(one) || time(other) - time(one))[0];
}

function isSimplyCarriedOn({ standing, toLive, replaces }: Alignment): boolean {
  const isUnchanged = !standing.some(({ isSwiped }) => isSwiped);
  return isUnchanged && toLive.length === 0 && replaces === undefined;
}

/** The newest marks under a key. */
export function findMarks(
  { store }: Caller,
  { workspaceId, characterId }: ChatScope,
  key: string,
  limit = MARKS_PER_KEY,
): Promise<ChatRow[]> {
  const project = { timelineId: 1, turn: 1 };
  return store.chats.find({
    filter: { workspaceId, characterId, keys: key },
    sort: { _id: -1 },
    limit,
    project,
  });
}

/**
 * The chat that some digests belong to. Every read goes by an index and has a limit, so it takes no
 * longer among many chats or in a long one.
 */
export async function findChat(
  caller: Caller,
  scope: ChatScope,
  sent: SentChat,
): Promise<FoundChat | undefined> {
  const [newest, ...found] = await Promise.all([
    findMarks(caller, scope, KEY.any(scope), 1),
    ...keysOf(sent).map((key) => findMarks(caller, scope, key)),
  ]);
  const leadsOf = async (marks: ChatRow[]): Promise<Lead[]> => {
    const timelines = await Promise.all(
      marks.map(({ timelineId }) => getTimeline(caller, timelineId)),
    );
    return marks.flatMap(({ turn }, index) => {
      const timeline = timelines[index];
      return timeline ? { timeline, turn, through: timeline.stepCount } : [];
    });
  };
  const [leads, lastUsed] = await Promise.all([leadsOf(found.flat()), leadsOf(newest)]);
  const isGone = ({ timeline, turn }: Lead): boolean => isRewound(timeline.state, turn);

  // A fork has no marks for what it inherits, so the chat that was last used is always tried.
  const standing = leads.filter((lead) => !isGone(lead));
  const tried = lastUsed.map(
    (last) => standing.find(({ timeline }) => timeline._id === last.timeline._id) ?? last,
  );
  const present = await follow(caller, [...tried, ...standing], sent);
  const best = bestOf(present);
  if (best && isSimplyCarriedOn(best.alignment)) return best;

  const gone = await Promise.all(
    leads.filter(isGone).map(async (lead) => ({
      ...lead,
      through: await lastStandingAt(caller, lead.timeline, lead.turn),
    })),
  );
  return bestOf([...present, ...(await follow(caller, gone, sent))]);
}
