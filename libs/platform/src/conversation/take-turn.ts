import { Fault, parseInput } from '@mien/faults';
import type { MemoryRow, StepRow, TimelineRow } from '@mien/store';
import { z } from 'zod';
import { hasRole, permitTimelineWrite } from '../access/permit';
import { storeMemories } from '../memories/store-memories';
import { indexWritten } from '../memories/update-index';
import { callerIdSchema, textSchema } from '../names';
import type { Caller } from '../platform';
import { stepsFilter } from '../timelines/history';
import { writeReadTimeline, type TimelineWriter } from '../timelines/write-timeline';
import {
  embedMessage,
  prepareTurn,
  type PreparedTurn,
  type PreparingOptions,
} from './prepare-turn';
import { keepExchanges } from './recent-exchanges';
import { reviewIfDue, scheduleReview } from './review-drift';
import { planRewind } from './rewind';
import { promptOfTurn } from './scene';
import { sleep } from './sleep';
import type { OnText } from './speak';
import { isTurn, type TurnStep } from './transcript';
import { afterEarlierTurns, checkNothingErased, checkStillWanted } from './turn-queue';

export const MAX_MESSAGE_LENGTH = 32_000;

export const messageSchema = textSchema(MAX_MESSAGE_LENGTH);

const turnInput = z.object({
  timelineId: z.string(),
  text: messageSchema,
  reply: z.boolean().default(true),
  replaces: z.int().optional(),
  idempotencyKey: callerIdSchema.optional(),
});

type TurnRequest = z.output<typeof turnInput>;

export interface TakenTurn {
  timeline: TimelineRow;
  turn: TurnStep;
  /** The prompt, when it was composed just now. */
  prompt?: string;
}

/** What other use cases may add to a turn. */
export interface TurnOptions extends PreparingOptions {
  /** More work for the transaction, once the step with this reply is appended. */
  alongside?: (writer: TimelineWriter, turn: TurnStep, reply: string | null) => Promise<unknown>;
}

/** A turn, and what this call stored with it. */
type Committed = TakenTurn & { written?: { writer: TimelineWriter; memories: MemoryRow[] } };

async function commit(
  caller: Caller,
  writer: TimelineWriter,
  { replaces, idempotencyKey }: TurnRequest,
  prepared: PreparedTurn,
  { alongside }: TurnOptions,
): Promise<Committed> {
  const { scene, input, mood, prompt, drafts } = prepared;
  if (replaces !== undefined) {
    for (const decision of await planRewind(caller, writer.timeline, replaces))
      await writer.append(decision);
    writer.note({ reviews: writer.timeline.reviews.filter(({ step }) => step < replaces) });
  }

  const decision = prepared.decide(writer.timeline);
  const turn = (await writer.append(decision, idempotencyKey)) as TurnStep;
  writer.note({ mood });
  scheduleReview(caller, writer, scene.parameters);

  const felt = { impact: decision.detail.impact, intensity: input.percept.emotion.intensity };
  const memories = await storeMemories(
    caller,
    writer,
    drafts.map((draft) => ({ ...draft, ...felt })),
  );
  await alongside?.(writer, turn, input.reply);
  return { timeline: writer.timeline, turn, prompt, written: { writer, memories } };
}

function repeatOf(timeline: TimelineRow, earlier: StepRow, { text }: TurnRequest): TakenTurn {
  if (isTurn(earlier) && earlier.detail.text === text) return { timeline, turn: earlier };
  throw new Fault(
    'CONFLICT',
    `idempotencyKey: step ${earlier.number} was taken with this key and another text.`,
  );
}

/**
 * One message to a character, committed as one step, or not at all if its reply fails or the caller
 * leaves. With `replaces`, the conversation first goes back to just before that turn.
 */
export function takeTurn(
  caller: Caller,
  input: object,
  onText?: OnText,
  options: TurnOptions = {},
): Promise<TakenTurn> {
  const parsed = parseInput(turnInput, input, '');
  const request = {
    ...parsed,
    idempotencyKey: parsed.idempotencyKey && `turn:${parsed.idempotencyKey}`,
  };
  const { timelineId, text, reply, replaces, idempotencyKey } = request;
  permitTimelineWrite(caller);
  const message = { text, reply, embedding: embedMessage(caller, text) };

  return afterEarlierTurns(caller, timelineId, async (timeline) => {
    const filter = stepsFilter(timeline, 1, timeline.stepCount, { idempotencyKey });
    const [earlier] = idempotencyKey ? await caller.store.steps.find({ filter, limit: 1 }) : [];
    if (earlier) return repeatOf(timeline, earlier, request);

    const rewind = replaces === undefined ? [] : await planRewind(caller, timeline, replaces);
    const state = rewind.at(-1)?.head.state ?? timeline.state;
    const prepared = await prepareTurn(caller, timeline, state, message, onText, options);
    checkStillWanted(caller);

    const { written, ...taken } = await writeReadTimeline<Committed>(
      caller,
      timeline,
      async (writer) => {
        checkNothingErased(timeline, writer, prepared.input.reply);
        const raced = writer.start !== timeline && (await writer.findEarlier(idempotencyKey));
        return raced
          ? repeatOf(writer.timeline, raced, request)
          : commit(caller, writer, request, prepared, options);
      },
    );
    if (written)
      void caller.inBackground(() => indexWritten(caller, written.writer, written.memories));
    if (written?.writer.start === timeline && rewind.length === 0)
      keepExchanges(taken.timeline, prepared.recent, taken.turn);
    // The turn stands whatever becomes of these. The next turn would bring on both again.
    if (prepared.exhausted) {
      await caller.inBackground(async () => {
        taken.timeline = (await sleep(caller, timelineId)).timeline;
      });
    }
    reviewIfDue(caller, taken.timeline);
    return taken;
  });
}

/** It holds the author's instructions and lore, which are not an end user's to read. */
export async function readPrompt(
  caller: Caller,
  { prompt, timeline, turn }: TakenTurn,
): Promise<string | null> {
  if (!hasRole(caller, 'reader')) return null;
  return prompt ?? promptOfTurn(caller, timeline, turn);
}
