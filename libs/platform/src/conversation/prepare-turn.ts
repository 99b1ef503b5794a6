import { estimateTokens } from '@mien/psyche';
import type { TimelineRow } from '@mien/store';
import {
  contextUse,
  decideTurn,
  fallsAsleep,
  offersSleep,
  type Decision,
  type Head,
  type TimelineState,
  type TurnInput,
} from '@mien/timeline';
import { embedOne } from '../embed-one';
import { bringToMind } from '../memories/bring-to-mind';
import { embedDrafts, embedInPieces, type MemoryDraft } from '../memories/store-memories';
import type { Caller } from '../platform';
import { perceiveMessage, type MessageReading } from './perceive-message';
import { readContext, recentExchanges, type RecentExchanges } from './recent-exchanges';
import {
  CONTEXT_TURNS,
  conversationOf,
  loadScene,
  promptFor,
  RECENT_TURNS,
  type Scene,
} from './scene';
import { speak, type OnText, type Speech } from './speak';

/** A message, whose vectors are on their way. */
export interface Message {
  text: string;
  reply: boolean;
  embedding: Promise<{ vector: Float32Array; pieces: Float32Array[] }>;
}

export interface PreparingOptions {
  /** The reply that it had elsewhere, or null for none. The voice is not asked. */
  givenReply?: string | null;
  /** How the message was read before. It is not perceived again. */
  reading?: MessageReading;
  speech?: Speech;
}

/** All of a turn that needs a model, done before the transaction opens. */
export interface PreparedTurn {
  input: TurnInput;
  /** The step that it makes on a head, which another writer may have moved since. */
  decide(head: Head): Decision<'turn'>;
  scene: Scene;
  recent: RecentExchanges;
  mood: MessageReading['mood'];
  prompt: string;
  /** The message, and each fact drawn from it. */
  drafts: MemoryDraft[];
  exhausted: boolean;
}

/** Starts at once, so that the model runs while the timeline is read. */
export function embedMessage(caller: Caller, text: string): Message['embedding'] {
  const embedding = embedInPieces(caller, [text]).then(async ([pieces = []]) => ({
    pieces,
    vector: (pieces.length === 1 && pieces[0]) || (await embedOne(caller.embedder, text)),
  }));
  // A turn may end before it asks for the result.
  embedding.catch(() => undefined);
  return embedding;
}

/** Perceives and recalls side by side, decides, composes the prompt, and has the voice reply. */
export async function prepareTurn(
  caller: Caller,
  stored: TimelineRow,
  state: TimelineState,
  { text, reply, embedding }: Message,
  onText: OnText | undefined,
  { givenReply, reading: earlierReading, speech }: PreparingOptions,
): Promise<PreparedTurn> {
  const speaks = reply && givenReply === undefined;
  const timeline = { ...stored, state };
  const limit = speaks ? CONTEXT_TURNS : RECENT_TURNS;
  const read = state === stored.state ? recentExchanges : readContext;
  const [scene, { vector, pieces }] = await Promise.all([
    loadScene(caller, timeline, limit, { read }),
    embedding,
    caller.memoryCache.use(stored, () => undefined),
  ]);
  const [{ mood, ...reading }, memories] = await Promise.all([
    earlierReading ?? perceiveMessage(caller, timeline, scene, { text, vector }),
    bringToMind(caller, stored, { state, parameters: scene.parameters }, { text, vector }),
  ]);

  const contextTokens = caller.contextTokens[reply ? 'voice' : 'caller'];
  const tone = { mode: mood.mode, confidence: mood.confidence };
  const recalled = memories.map(({ _id }) => _id);
  const draft = {
    ...reading,
    text,
    reply: null,
    tone,
    recalled,
    contextTokens,
    sleepOffered: false,
  };
  const earlierMessages = scene.exchanges.map((exchange) => exchange.text);
  const decide = (head: Head, input: TurnInput): Decision<'turn'> =>
    decideTurn(head, scene, input, { earlierMessages, now: caller.now() });
  const drafted = decide(timeline, draft);
  const { head, detail } = drafted;
  const compose = (sleepOffered: boolean): string =>
    promptFor(scene, head.state, head.stepCount, { ...detail, sleepOffered }, memories);

  const plain = compose(false);
  const use = contextUse(head.state, estimateTokens(plain), contextTokens);
  const sleepOffered = offersSleep(scene.parameters, timeline.state, use);
  const prompt = sleepOffered ? compose(true) : plain;

  const [spoken, facts] = await Promise.all([
    speaks
      ? speak(
          caller,
          prompt,
          conversationOf(scene, [...scene.exchanges, { text, reply: null }]),
          onText,
          speech,
        )
      : (givenReply ?? null),
    embedDrafts(
      caller,
      reading.percept.memories.map((fact) => ({ kind: 'extracted', text: fact })),
    ),
  ]);
  const input = { ...draft, sleepOffered, reply: spoken };
  const isAsDrafted = spoken === null && !sleepOffered;
  return {
    input,
    decide: (now) => (isAsDrafted && now === stored ? drafted : decide(now, input)),
    scene,
    recent: { limit, exchanges: scene.exchanges },
    mood,
    prompt,
    drafts: [{ kind: 'turn', text, vectors: pieces }, ...facts],
    exhausted: fallsAsleep(timeline.state, use),
  };
}
