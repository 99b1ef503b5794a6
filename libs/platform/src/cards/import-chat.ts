import type { ChatLog, ChatTurn } from '@mien/formats';
import { newId, type CharacterRow, type TimelineRow } from '@mien/store';
import { correctReplies } from '../chats/catch-up';
import { findEarlierCopy } from '../chats/earlier-copy';
import type { FoundChat } from '../chats/find-chat';
import { livePastTurn, type PastTurn } from '../conversation/past-turn';
import { MAX_MESSAGE_LENGTH } from '../conversation/take-turn';
import { inTurn } from '../in-turn';
import { MAX_MEMORIES_AT_ONCE, rememberMany } from '../memories/remember';
import { nameSchema } from '../names';
import type { Caller, Platform } from '../platform';
import { stableId } from '../stable-id';
import {
  getTimeline,
  insertTimeline,
  requireTimeline,
  type Importer,
} from '../timelines/timelines';
import { greetingFor, USUAL_USER_NAME } from './greeting';

/** An import that nobody has gone on with for this long is deleted. */
export const ABANDONED_AFTER_MS = 24 * 3_600_000;

/** A prompt shows about this much of a memory. */
const MEMORY_PIECE = /\S(?:.{0,240}$|.{80,240}(?=\n)|.{0,240}(?=\s)|.{0,240})/gsu;

export interface ChatImport {
  /** Null until all turns are done. */
  timeline: TimelineRow | null;
  turnsDone: number;
  turnsTotal: number;
  isNew: boolean;
}

export interface ChatRequest {
  character: CharacterRow;
  chat: ChatLog;
  userId: string;
  /** The most turns to live through in this call. */
  turns: number;
  /** Whether the analysis model, if there is one, reads the messages. */
  analyse: boolean;
}

export function isTooLong({ text, reply }: ChatTurn): boolean {
  return Math.max(text.length, reply?.length ?? 0) > MAX_MESSAGE_LENGTH;
}

function cut(text: string): string {
  return text.length > MAX_MESSAGE_LENGTH ? text.trim().slice(0, MAX_MESSAGE_LENGTH) : text;
}

function toPastTurn({ text, reply, at }: ChatTurn): Omit<PastTurn, 'timelineId'> {
  return { text: cut(text), reply: reply && cut(reply), at: at ?? undefined };
}

async function findOrStart(
  caller: Caller,
  id: string,
  { character, chat, userId }: ChatRequest,
): Promise<TimelineRow> {
  const userName = nameSchema.safeParse(chat.userName).data ?? USUAL_USER_NAME;
  const opening = chat.greeting && cut(chat.greeting);
  const greeting = await greetingFor(caller, character, { familyId: id, userName }, opening);
  const importing = new Date(caller.now());
  const bornAt = Math.min(chat.turns[0]?.at ?? Infinity, caller.now());
  const { model } = caller.store.timelines;
  return caller.store.transact(async (session) => {
    const scope = { workspaceId: character.workspaceId, _id: id };
    await model.updateOne({ ...scope, importing: { $ne: null } }, { importing }, { session });
    const found = await model.findOne(scope).session(session).lean<TimelineRow>();
    const fresh = { id, character, userId, userName, greeting, importing };
    return found ?? insertTimeline({ ...caller, now: () => bornAt }, fresh, session);
  });
}

async function rememberNotes(
  importer: Importer,
  timeline: TimelineRow,
  chat: ChatLog,
): Promise<void> {
  const memories = chat.memories.flatMap(({ text, pinned }) =>
    (text.match(MEMORY_PIECE) ?? []).map((piece) => ({ text: piece, pinned })),
  );
  // Each batch is one step, and they come before any turn.
  for (
    let start = timeline.stepCount * MAX_MEMORIES_AT_ONCE;
    start < memories.length;
    start += MAX_MEMORIES_AT_ONCE
  )
    await rememberMany(importer, timeline._id, {
      memories: memories.slice(start, start + MAX_MEMORIES_AT_ONCE),
    });
}

/** Lives through the next of the turns that a chat has gained since a timeline got it. */
async function importRest(
  caller: Caller,
  { timeline: { _id, stepCount }, alignment }: FoundChat,
  { chat, turns }: ChatRequest,
): Promise<ChatImport> {
  const history = chat.turns.map(toPastTurn);
  const rest = alignment.toLive.flatMap(({ index }) => history[index] ?? []);
  const turnsTotal = history.length;
  let turnsDone = turnsTotal - rest.length;
  await inTurn(`chat:${_id}`, async () => {
    const timeline = await requireTimeline(caller, _id);
    // The next call compares the two again.
    if (timeline.stepCount !== stepCount) return;
    await correctReplies(caller, timeline, history, alignment);
    for (const turn of rest.slice(0, turns)) {
      if (caller.signal?.aborted) break;
      await livePastTurn(caller, { timelineId: _id, ...turn });
      turnsDone++;
    }
  });
  const timeline = turnsDone < turnsTotal ? null : await requireTimeline(caller, _id);
  return { timeline, turnsDone, turnsTotal, isNew: rest.length > 0 };
}

async function findCopy(
  caller: Caller,
  id: string,
  { character: { _id: characterId, workspaceId }, chat, userId }: ChatRequest,
): Promise<FoundChat | undefined> {
  if (chat.memories.length > 0 || (await getTimeline(caller, id))) return undefined;
  const sent = { front: chat.greeting, history: chat.turns.map(toPastTurn), message: null };
  return findEarlierCopy(caller, { workspaceId, characterId, userId }, sent);
}

/**
 * Lives through the next turns of a chat, on a timeline that stays hidden until the last. Its id
 * follows from what was said, so the same call goes on where it stopped and never doubles a chat.
 * A chat that has grown goes on in the timeline that has its start.
 */
export function importChat(caller: Caller, request: ChatRequest): Promise<ChatImport> {
  const { character, chat, userId, turns, analyse } = request;
  const said = chat.turns.map(({ text, reply }) => [text, reply]);
  const id = stableId(
    'chat',
    character._id,
    userId,
    JSON.stringify([chat.greeting, said, chat.memories]),
  );
  const importer: Importer = { ...caller, importing: id, analyst: analyse ? caller.analyst : null };
  const turnsTotal = chat.turns.length;

  return inTurn(`import:${id}`, async () => {
    const copy = await findCopy(importer, id, request);
    if (copy) return importRest(importer, copy, request);
    const timeline = await findOrStart(caller, id, request);
    if (!timeline.importing) return { timeline, turnsDone: turnsTotal, turnsTotal, isNew: false };

    let turnsDone = timeline.state.bookkeeping.conversation.turns;
    if (turnsDone === 0) await rememberNotes(importer, timeline, chat);
    for (const turn of chat.turns.slice(turnsDone, turnsDone + turns)) {
      if (caller.signal?.aborted) break;
      await livePastTurn(importer, {
        timelineId: id,
        ...toPastTurn(turn),
        idempotencyKey: `imported:${turnsDone++}`,
      });
    }
    if (turnsDone < turnsTotal) return { timeline: null, turnsDone, turnsTotal, isNew: true };

    await caller.store.timelines.model.updateOne(
      { workspaceId: character.workspaceId, _id: id },
      { $unset: { importing: true }, $set: { createdAt: new Date(caller.now()) } },
    );
    return { timeline: await requireTimeline(caller, id), turnsDone, turnsTotal, isNew: true };
  });
}

/** Deletes the hidden timelines of imports that were given up. `finishErasures` takes their steps. */
export async function dropAbandonedImports({ store, now, memoryCache }: Platform): Promise<void> {
  const filter = { importing: { $lte: new Date(now() - ABANDONED_AFTER_MS) } };
  const dropOne = (): Promise<TimelineRow | null> =>
    store.transact(async (session) => {
      const timeline = await store.timelines.model
        .findOneAndDelete(filter, { session })
        .lean<TimelineRow>();
      if (!timeline) return null;
      const erasure = {
        _id: newId(),
        workspaceId: timeline.workspaceId,
        timelineIds: [timeline._id],
      };
      await store.erasures.model.insertOne(erasure, { session });
      return timeline;
    });
  for (let dropped = await dropOne(); dropped; dropped = await dropOne()) memoryCache.drop(dropped);
}
