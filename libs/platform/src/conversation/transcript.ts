import { Fault } from '@mien/faults';
import type { Message } from '@mien/psyche';
import type { Filter, StepRow, TimelineRow } from '@mien/store';
import { isWithdrawn, type TurnDetail } from '@mien/timeline';
import { findPage, MAX_PAGE_SIZE, type Page, type PageRequest } from '../page';
import type { Platform } from '../platform';
import { findStep, standingStepsFilter, stepsFilter } from '../timelines/history';

// These read timelines that the caller has already reached.

export type TurnStep = StepRow & { detail: TurnDetail };

/** A turn, with the reply that stands now. */
export interface Exchange {
  step: number;
  text: string;
  reply: string | null;
  notes: TurnDetail['percept']['notes'];
}

export function isTurn(step: StepRow): step is TurnStep {
  return step.detail.kind === 'turn';
}

export function exchangeOf({ number, detail }: TurnStep, reply = detail.reply): Exchange {
  return { step: number, text: detail.text, reply, notes: detail.percept.notes };
}

/** The latest `limit` turns from a step on, oldest first. */
export async function readExchanges(
  { store }: Platform,
  timeline: TimelineRow,
  from: number,
  limit: number,
): Promise<Exchange[]> {
  const project = {
    number: 1,
    'detail.kind': 1,
    'detail.turn': 1,
    'detail.text': 1,
    'detail.reply': 1,
    'detail.percept.notes': 1,
  };
  const latest = (filter: Filter, most: number): Promise<StepRow[]> =>
    store.steps.find({ filter, sort: { number: -1 }, limit: most, project });
  // A reply stands as long as its turn does. There is room for ten others to every turn.
  const [turns, replies] = await Promise.all([
    latest(
      standingStepsFilter(timeline, from, {
        'detail.kind': 'turn',
        'detail.forgotten': { $ne: true },
      }),
      limit,
    ),
    latest(stepsFilter(timeline, from, timeline.stepCount, { 'detail.kind': 'reply' }), 10 * limit),
  ]);

  const standing = new Map(
    replies
      .reverse()
      .flatMap(({ detail }) => (detail.kind === 'reply' ? [[detail.turn, detail]] : [])),
  );
  return turns
    .filter(isTurn)
    .reverse()
    .map((turn) => exchangeOf(turn, standing.get(turn.number)?.reply));
}

export function messagesOf(exchanges: Pick<Exchange, 'text' | 'reply'>[]): Message[] {
  return exchanges.flatMap(({ text, reply }): Message[] => [
    { role: 'user', content: text },
    ...(reply ? [{ role: 'assistant', content: reply } as const] : []),
  ]);
}

/** The latest replies that a turn has had, oldest first. The last is the one that stands. */
export async function repliesTo(
  { store }: Platform,
  timeline: TimelineRow,
  { number, detail }: TurnStep,
): Promise<string[]> {
  const filter = stepsFilter(timeline, number + 1, timeline.stepCount, { 'detail.turn': number });
  const later =
    number < timeline.stepCount
      ? await store.steps.find({
          filter,
          sort: { number: -1 },
          limit: MAX_PAGE_SIZE,
          project: { detail: 1 },
        })
      : [];
  const replies = later
    .reverse()
    .map((step) => (step.detail.kind === 'reply' ? step.detail.reply : null));
  return [detail.reply, ...replies].filter((reply) => reply !== null);
}

/** The turns that are part of the conversation: neither undone nor replaced by an edit. */
export async function listTurns(
  { store }: Platform,
  timeline: TimelineRow,
  { newestFirst, withMilestones }: { newestFirst?: boolean; withMilestones?: boolean },
  request: PageRequest,
): Promise<Page<TurnStep>> {
  const filter = standingStepsFilter(timeline, 1, {
    'detail.kind': 'turn',
    ...(withMilestones && { 'detail.milestones.0': { $exists: true } }),
  });
  const listing = { filter, by: 'number', unique: true, direction: newestFirst ? -1 : 1 } as const;
  return (await findPage(
    store.steps,
    { ...listing, without: ['snapshot'] },
    request,
  )) as Page<TurnStep>;
}

/** A turn of the conversation: the one at a step, or the latest. */
export async function requireTurn(
  platform: Platform,
  timeline: TimelineRow,
  step?: number,
): Promise<TurnStep> {
  if (step === undefined) {
    const [latest] = (await listTurns(platform, timeline, { newestFirst: true }, { first: 1 }))
      .edges;
    if (latest) return latest.node;
    throw new Fault('CONFLICT', 'The timeline has no turn yet.');
  }
  const found = await findStep(platform, timeline, step);
  if (!isTurn(found))
    throw new Fault(
      'BAD_USER_INPUT',
      `step: step ${step} is no turn, but of the kind ${found.detail.kind}.`,
    );
  if (isWithdrawn(timeline.state, step))
    throw new Fault('CONFLICT', `The turn at step ${step} was undone or replaced.`);
  return found;
}
