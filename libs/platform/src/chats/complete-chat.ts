import { Fault, parseInput } from '@mien/faults';
import type { TimelineRow } from '@mien/store';
import { stretchesOf } from '@mien/timeline';
import { permitTimelineWrite } from '../access/permit';
import { regenerateReply } from '../conversation/replies';
import type { OnText, Speech, SpeechReport } from '../conversation/speak';
import {
  messageSchema,
  takeTurn,
  type TakenTurn,
  type TurnOptions,
} from '../conversation/take-turn';
import { checkStillWanted } from '../conversation/turn-queue';
import { inTurn } from '../in-turn';
import { callerIdSchema } from '../names';
import type { Caller } from '../platform';
import { forkTimeline, MAX_FORK_DEPTH } from '../timelines/fork-timeline';
import { getTimeline, startTimeline } from '../timelines/timelines';
import type { Alignment, SentChat } from './align';
import { answerAside, isAppsOwn } from './aside';
import { catchUp } from './catch-up';
import { requireChatModel } from './chat-models';
import { chatRequestSchema, samplingSchema, withoutNulls } from './chat-request';
import { alignAround, digestChat, findChat, type FoundChat } from './find-chat';
import { markTurn, type ChatScope } from './marks';
import { readMessages, type ReadMessages } from './read-messages';

/** The same as `mien chat`. */
const DEFAULT_USER = 'me';
/** A history that lacks more turns than this at its end is a branch, and its original stays whole. */
const MOST_TURNS_DELETED = 3;

export interface ChatCompletion extends SpeechReport {
  reply: string;
  /** Null when the call was no turn. */
  turn: { timelineId: string; step: number } | null;
}

/** A chat with a message to answer. */
interface Asking {
  scope: ChatScope;
  sent: ReadMessages & { message: string };
  digests: SentChat;
  onText: OnText;
  speech: Speech;
}

function userOf({ key }: Caller, named: string | undefined): string {
  const userId = parseInput(callerIdSchema, named || (key.userId ?? DEFAULT_USER), 'user');
  if (key.userId === undefined || key.userId === userId) return userId;
  throw new Fault('FORBIDDEN', 'user: a user token speaks only for its own user.');
}

async function answer(
  caller: Caller,
  timeline: TimelineRow,
  alignment: Alignment,
  { sent: { history, message: text }, onText, speech }: Asking,
): Promise<TakenTurn> {
  checkStillWanted(caller);
  const replaces = await catchUp(caller, timeline, history, alignment);
  const alongside: TurnOptions['alongside'] = (writer, { number }, reply) =>
    markTurn(caller, writer, number, { text, reply }, { given: false });
  const { swiped: step } = alignment;
  return step === undefined
    ? takeTurn(caller, { timelineId: timeline._id, text, replaces }, onText, { speech, alongside })
    : regenerateReply(caller, timeline._id, onText, { step, speech, alongside });
}

/** A timeline that was made for a turn which failed is not kept. */
async function discardIfUnused({ store, memoryCache }: Caller, made: TimelineRow): Promise<void> {
  const { _id, workspaceId, stepCount } = made;
  await store.transact(async (session) => {
    const unused = { workspaceId, _id, stepCount, forks: 0 };
    const { deletedCount } = await store.timelines.model.deleteOne(unused, { session });
    if (deletedCount > 0)
      await store.steps.model.deleteMany({ workspaceId, timelineId: _id }, { session });
  });
  memoryCache.drop(made);
}

async function answerOnNew(caller: Caller, made: TimelineRow, asking: Asking): Promise<TakenTurn> {
  try {
    return await inTurn(`chat:${made._id}`, async () =>
      answer(caller, made, await alignAround(caller, made, asking.digests), asking),
    );
  } catch (error) {
    await discardIfUnused(caller, made);
    throw error;
  }
}

/** The step at which a chat needs a timeline of its own, if it does. */
function forkPointOf({
  timeline,
  past,
  alignment: { replaces, lost },
}: FoundChat): number | undefined {
  const shared = replaces === undefined ? timeline.stepCount : replaces - 1;
  const isBranch = lost > MOST_TURNS_DELETED;
  if (past) return isBranch ? shared : timeline.stepCount;
  return isBranch && stretchesOf(timeline, 0, shared).length <= MAX_FORK_DEPTH ? shared : undefined;
}

async function takeChatTurn(caller: Caller, asking: Asking): Promise<TakenTurn> {
  const { scope, sent, digests } = asking;
  checkStillWanted(caller);
  const found = await findChat(caller, scope, digests);
  if (!found) {
    const made = await startTimeline(caller, scope.characterId, scope.userId, {
      greeting: sent.front,
      userName: sent.userName,
    });
    return answerOnNew(caller, made, asking);
  }
  const { timeline, alignment } = found;
  const forkPoint = forkPointOf(found);
  if (forkPoint !== undefined)
    return answerOnNew(caller, await forkTimeline(caller, timeline._id, forkPoint), asking);

  const taken = await inTurn(`chat:${timeline._id}`, async () => {
    const isAsFound = (await getTimeline(caller, timeline._id))?.stepCount === timeline.stepCount;
    return isAsFound ? answer(caller, timeline, alignment, asking) : null;
  });
  return taken ?? takeChatTurn(caller, asking);
}

/**
 * Answers a request in the shape of OpenAI's chat completions. `user` is the end user whom the
 * request names outside its body, and wins over one in it.
 */
export async function completeChat(
  caller: Caller,
  { body, user }: { body: unknown; user?: string },
  onText?: OnText,
): Promise<ChatCompletion> {
  permitTimelineWrite(caller);
  const given = withoutNulls(body);
  const request = parseInput(chatRequestSchema, given, '');
  const sampling = parseInput(samplingSchema, given, '');
  const sent = readMessages(request.messages);
  const userId = userOf(caller, user || request.user || request.safety_identifier);
  const character = await requireChatModel(caller, request.model);
  const scope = { workspaceId: character.workspaceId, characterId: character._id, userId };

  let reply = '';
  let report: SpeechReport = { promptTokens: 0, replyTokens: 0, cutOff: false };
  const hear: OnText = (text) => {
    reply += text;
    onText?.(text);
  };
  const speech: Speech = {
    sampling,
    maxTokens: request.max_completion_tokens ?? request.max_tokens,
    appText: sent.appText,
    onSpoken: (spoken) => (report = spoken),
  };

  const { message } = sent;
  const digests = digestChat(scope, sent);
  if (message === null || (await isAppsOwn(caller, scope, character, sent, given))) {
    const found = message === null ? await findChat(caller, scope, digests) : undefined;
    await answerAside(caller, character, sent, found, hear, speech).catch((error: unknown) => {
      checkStillWanted(caller);
      throw error;
    });
    return { ...report, reply, turn: null };
  }
  parseInput(messageSchema, message, 'The last user message');
  const asking = { scope, sent: { ...sent, message }, digests, onText: hear, speech };
  const { timeline, turn } = await takeChatTurn(caller, asking);
  return { ...report, reply, turn: { timelineId: timeline._id, step: turn.number } };
}
