import { wordsOf } from '@mien/psyche';
import type { Card } from './card';

/** A message of the user, and all that the character said until the next. */
export interface ChatTurn {
  text: string;
  reply: string | null;
  /** Milliseconds since 1970. Null if the file dates no message. */
  at: number | null;
}

/** The life that a file brings with one user. */
export interface ChatLog {
  userName: string | null;
  /** What the character said before the user's first message. */
  greeting: string | null;
  turns: ChatTurn[];
  /** What the character has noted down. */
  memories: { text: string; pinned: boolean }[];
}

export interface ReadOptions {
  /** For dates that have none. */
  timeZone: string | (() => string);
  warn(warning: string): void;
}

/** Of a lorebook or a chat, the card holds only a name, and the book. */
export interface Reading {
  kind: 'card' | 'lorebook' | 'chat';
  /** Such as `Character Card V2`. */
  format: string;
  card: Card;
  chat?: ChatLog;
}

export interface LoggedMessage {
  fromUser: boolean;
  text: string;
  at: number | undefined;
}

/** The same for a name however it is spaced, cased or punctuated. */
export function speakerKey(name: string): string {
  return wordsOf(name).join(' ') || name;
}

/** A message with no date has that of the one before it, or of the first that has one. */
export function toTurns(messages: LoggedMessage[]): Pick<ChatLog, 'greeting' | 'turns'> {
  const opening: ChatTurn = { text: '', reply: null, at: null };
  const turns: ChatTurn[] = [];
  let time = messages.find(({ at }) => at !== undefined)?.at ?? null;
  for (const { fromUser, text, at } of messages) {
    time = at ?? time;
    if (!text.trim()) continue;
    const last = turns.at(-1) ?? opening;
    if (fromUser) turns.push({ text, reply: null, at: time });
    else last.reply = last.reply === null ? text : `${last.reply}\n\n${text}`;
  }
  return { greeting: opening.reply, turns };
}
