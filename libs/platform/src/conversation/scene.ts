import { expandMacros, MAX_SCAN_DEPTH } from '@mien/formats';
import type { Message, Note } from '@mien/psyche';
import type { CharacterRow, MemoryRow, TimelineRow } from '@mien/store';
import { composePrompt, type TimelineState, type TurnDetail, type TurnRules } from '@mien/timeline';
import { cardPrompt, closingOf, macrosOf } from '../cards/card-prompt';
import { loadCard, type LoadedCard } from '../cards/stored-card';
import { characterOf } from '../characters/characters';
import { excerptOf } from '../memories/excerpt';
import { getRecalled } from '../memories/list-memories';
import type { Platform } from '../platform';
import { profileOf } from '../profiles/profiles';
import { timelineAt } from '../timelines/history';
import { readContext } from './recent-exchanges';
import { messagesOf, readExchanges, type Exchange, type TurnStep } from './transcript';

/** The notes of this many turns enter a prompt, and perception looks back no further. */
export const RECENT_TURNS = 12;
/** The most turns that a voice is shown, however large its context. */
export const CONTEXT_TURNS = 500;

const OPENING_CUE = '[The conversation begins.]';

/** What a turn happens against. */
export interface Scene extends TurnRules {
  timeline: TimelineRow;
  /** The macros in its description are replaced. */
  character: CharacterRow;
  card: LoadedCard;
  /** The time that the card's macros tell. */
  at: number;
  /** The latest turns in the context, oldest first. */
  exchanges: Exchange[];
}

export async function loadScene(
  platform: Platform,
  timeline: TimelineRow,
  turns: number,
  { at = platform.now(), read = readContext } = {},
): Promise<Scene> {
  const [character, profile, exchanges] = await Promise.all([
    characterOf(platform, timeline),
    profileOf(platform, timeline),
    read(platform, timeline, turns),
  ]);
  const card = await loadCard(platform, character);
  // The description is read with the same chances on every turn, so that a prompt's start lasts.
  const macros = macrosOf(character, card, { ...timeline, at });
  const description = expandMacros(character.description, macros);
  const { parameters } = character;
  return {
    timeline,
    character: { ...character, description },
    card,
    at,
    parameters,
    profile,
    exchanges,
  };
}

/** The messages of these turns, after the greeting while the conversation reaches back to it. */
function withGreeting({ timeline }: Scene, exchanges: Parameters<typeof messagesOf>[0]): Message[] {
  const { greeting, state } = timeline;
  const isNear =
    state.bookkeeping.conversation.contextFrom <= 1 && exchanges.length <= CONTEXT_TURNS;
  const opening: Message[] =
    greeting && isNear ? [{ role: 'assistant', content: greeting.text }] : [];
  return [...opening, ...messagesOf(exchanges)];
}

/** What the voice is shown. Chat templates want the user to speak first, and allow no late system message. */
export function conversationOf(
  scene: Scene,
  exchanges: Pick<Exchange, 'text' | 'reply'>[],
): Message[] {
  const messages = withGreeting(scene, exchanges);
  if (messages[0]?.role === 'assistant') messages.unshift({ role: 'user', content: OPENING_CUE });
  const { character, card, timeline, at } = scene;
  const closing = closingOf(card, macrosOf(character, card, { ...timeline, at }));
  const last = messages.at(-1);
  if (closing && last?.role === 'user') last.content += `\n\n[${closing}]`;
  return messages;
}

/** The notes of the latest turns since the last sleep. */
export function sessionNotes(
  { bookkeeping }: TimelineState,
  exchanges: Pick<Exchange, 'step' | 'notes'>[],
): Note[] {
  const awake = exchanges.filter(({ step }) => step > bookkeeping.conversation.awakeSince);
  return awake.slice(-RECENT_TURNS).flatMap(({ notes }) => notes);
}

export async function notesAt(platform: Platform, timeline: TimelineRow): Promise<Note[]> {
  const { state } = timeline;
  return sessionNotes(
    state,
    await readExchanges(
      platform,
      timeline,
      state.bookkeeping.conversation.awakeSince + 1,
      RECENT_TURNS,
    ),
  );
}

/** The prompt for a turn's reply, in a state at or after that turn. */
export function promptFor(
  scene: Scene,
  state: TimelineState,
  step: number,
  turn: TurnDetail,
  memories: MemoryRow[],
): string {
  const earlier = scene.exchanges.filter((exchange) => exchange.step < step);
  const { character, card, timeline, at } = scene;
  const scanned = [...earlier.slice(-MAX_SCAN_DEPTH / 2), { text: turn.text, reply: null }];
  const said =
    earlier.length < MAX_SCAN_DEPTH / 2 ? withGreeting(scene, scanned) : messagesOf(scanned);
  const { turns } = state.bookkeeping.conversation;
  return composePrompt(scene, {
    ...turn,
    character,
    card: cardPrompt(card, {
      macros: macrosOf(character, card, { ...timeline, at }, step),
      messages: said.map(({ content }) => content),
      replies: turns - (timeline.greeting ? 0 : 1),
      greeting: timeline.greeting?.index ?? null,
    }),
    state,
    notes: sessionNotes(state, [...earlier, { step, notes: turn.percept.notes }]),
    memories: memories.map(({ text, kind }) => ({
      text: excerptOf(text, turn.text),
      said: kind === 'turn' || kind === 'consolidated',
    })),
  });
}

/** Composes a past turn's prompt again. Prompts are not stored, so none can keep what is forgotten. */
export async function promptOfTurn(
  platform: Platform,
  timeline: TimelineRow,
  { number, detail, at }: TurnStep,
): Promise<string> {
  const then = await timelineAt(platform, timeline, number);
  const [scene, memories] = await Promise.all([
    loadScene(platform, then, RECENT_TURNS, { at: at.getTime() }),
    getRecalled(platform, timeline, detail.recalled),
  ]);
  return promptFor(scene, then.state, number, detail, memories);
}
