import { Fault } from '@mien/faults';
import { z } from 'zod';
import { isEntry } from '../json/entry';
import { cardOf, flagField, numberField, objectField, textField, textsField } from './card';
import { readChatDate } from './chat-date';
import { CARD_LIMITS, checkCount } from './limits';
import { speakerKey, toTurns, type Reading, type ReadOptions } from './reading';

/** What newer versions write in the header, in place of the names. */
const NO_NAME = 'unused';

const headerSchema = z.object({ user_name: textField, character_name: textField });

const messageSchema = z.object({
  name: textField,
  is_user: flagField,
  is_system: flagField,
  send_date: textField,
  // Chub's exports wrap the text.
  mes: z
    .union([z.object({ message: z.string() }).transform(({ message }) => message), textField])
    .catch(''),
  swipes: textsField,
  swipe_id: numberField,
  extra: objectField,
});

type Message = z.output<typeof messageSchema>;

/** The name that comes up most, as it was last spelled. */
function mostFrequent(names: string[]): string | undefined {
  const counts = new Map<string, [name: string, count: number]>();
  for (const name of names.filter(Boolean)) {
    const key = speakerKey(name);
    counts.set(key, [name, (counts.get(key)?.[1] ?? 0) + 1]);
  }
  return [...counts.values()].sort((one, other) => other[1] - one[1])[0]?.[0];
}

/** `mes` is the swipe that was kept, with any edit to it. */
function keptText({ mes, swipes, swipe_id = 0 }: Message): string {
  return mes || (swipes[swipe_id] ?? '');
}

/** A SillyTavern or TavernAI chat: a header, and a record for each message. */
export function readTavernChat(records: unknown[], { timeZone, warn }: ReadOptions): Reading {
  const zone = typeof timeZone === 'string' ? timeZone : timeZone();
  checkCount('messages', records.length, CARD_LIMITS.items);
  const isMessage = (record: unknown): boolean =>
    isEntry(record) && ('mes' in record || 'swipes' in record);
  const stray = records.findIndex((record, index) => index > 0 && !isMessage(record));
  if (stray > 0) throw new Fault('BAD_USER_INPUT', `record ${stray + 1} is no chat message.`);

  const header = headerSchema.parse(records[0]);
  const all = records.filter(isMessage).map((record) => messageSchema.parse(record));
  const shown = all.filter(({ is_system }) => !is_system);
  if (shown.length < all.length)
    warn(`${all.length - shown.length} hidden or system messages are left out.`);

  const spoken = shown.filter(({ is_user, extra }) => !is_user && extra.type !== 'narrator');
  const nameOf = (messages: Message[], inHeader: string): string =>
    mostFrequent(messages.map(({ name }) => name)) ?? (inHeader === NO_NAME ? '' : inHeader);
  const name = nameOf(spoken, header.character_name);
  const userName = nameOf(
    shown.filter(({ is_user }) => is_user),
    header.user_name,
  );
  const others = new Set(
    spoken.filter((message) => message.name && speakerKey(message.name) !== speakerKey(name)),
  );
  if (others.size > 0)
    warn(`Several characters speak. The chat is read as that of ${name}, who speaks most.`);

  const messages = shown.map((message) => ({
    fromUser: message.is_user ?? false,
    text: (others.has(message) ? `${message.name}: ` : '') + keptText(message),
    at: readChatDate(message.send_date, zone),
  }));
  const undated = shown.find(({ send_date }, index) => send_date && !messages[index]?.at);
  if (undated)
    warn(
      `Dates such as "${undated.send_date.slice(0, 40)}" cannot be read. Such a message gets the date of its neighbour, or today's.`,
    );
  return {
    kind: 'chat',
    format: 'SillyTavern chat',
    card: cardOf({ name }),
    chat: { userName: userName || null, ...toTurns(messages), memories: [] },
  };
}
