import { keywordsOf } from '@mien/psyche';
import type { TimelineRow } from '@mien/store';
import { livePastTurn } from '../conversation/past-turn';
import { commitReply } from '../conversation/replies';
import { readExchanges } from '../conversation/transcript';
import { checkStillWanted } from '../conversation/turn-queue';
import type { Caller } from '../platform';
import type { Alignment, Said } from './align';
import { markTurn, MAX_MARKS } from './marks';
import { earlierReading, recount } from './recount';

/** Of a history that Mien has not seen, only the latest are worth a wait for the analysis model. */
const ANALYSED_TURNS = 8;

/** Lets the replies that an app has kept stand, where they are not Mien's latest. */
export async function correctReplies(
  caller: Caller,
  timeline: TimelineRow,
  history: Said[],
  { standing }: Alignment,
): Promise<void> {
  const changed = standing.filter(({ isSwiped }) => isSwiped);
  for (const { reply, resentAs, given, earlier } of await recount(
    caller,
    timeline,
    history,
    changed,
  )) {
    await commitReply(caller, timeline._id, earlier?.number, reply ?? '', {
      alongside: (writer, turn) => markTurn(caller, writer, turn.number, resentAs, { given }),
    });
  }
}

/** Tells the words that only the messages which are taken back for good had. */
async function goneWords(
  caller: Caller,
  timeline: TimelineRow,
  replaces: number | undefined,
  kept: Said[],
): Promise<(word: string) => boolean> {
  const takenBack = replaces ? await readExchanges(caller, timeline, replaces, 2 * MAX_MARKS) : [];
  const wordsOf = (some: Said[]): Set<string> =>
    keywordsOf(some.map(({ text }) => text).join('\n'));
  const [before, after] = [wordsOf(takenBack), wordsOf(kept)];
  return (word) => before.has(word) && !after.has(word);
}

/**
 * Brings a timeline to the history that an app has kept. It returns the turn that the new message
 * replaces, if taking it back could be left to that message's own transaction.
 */
export async function catchUp(
  caller: Caller,
  timeline: TimelineRow,
  history: Said[],
  alignment: Alignment,
): Promise<number | undefined> {
  await correctReplies(caller, timeline, history, alignment);
  const toLive = await recount(caller, timeline, history, alignment.toLive);
  if (toLive.length === 0) return alignment.replaces;

  const isGone = await goneWords(caller, timeline, alignment.replaces, toLive);
  for (const [index, exchange] of toLive.entries()) {
    const { text, reply, resentAs, given, earlier } = exchange;
    // Adding can stop anywhere and go on later. What was taken back must all be lived again.
    if (index === 0 || alignment.replaces === undefined) checkStillWanted(caller);
    const isAnalysed = earlier
      ? earlier.detail.text !== text
      : toLive.length - index <= ANALYSED_TURNS;
    await livePastTurn(
      isAnalysed ? caller : { ...caller, analyst: null },
      {
        timelineId: timeline._id,
        text,
        reply,
        at: earlier?.at.getTime(),
        replaces: index === 0 ? alignment.replaces : undefined,
      },
      { resentAs, given, reading: earlierReading(timeline, exchange, isGone) },
    );
  }
  return undefined;
}
