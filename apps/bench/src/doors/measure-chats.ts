import { createDice } from '../dice';
import { generatedSentences } from '../recall/generated-sentences';
import type { ScratchServer } from '../scratch-server';
import { timed } from '../timing';
import { postJson } from './post-json';

interface Message {
  role: 'user' | 'assistant';
  content: string;
}

const SHORT_TURNS = 2;

/** The milliseconds of each request, by what the user did. */
export type ChatTimes = Record<'new message' | 'swipe', number[]>;

/** A short chat and a long one take turns, so that both meet the same machine. */
export async function measureChats(
  server: ScratchServer,
  longTurns: number,
  rounds: number,
): Promise<ChatTimes[]> {
  const dice = createDice(4);
  const sentences = generatedSentences();
  const say = (role: Message['role']): Message => ({
    role,
    content: `${dice.pick(sentences)} ${dice.pick(sentences)}`,
  });

  async function complete(user: string, messages: Message[]): Promise<Message> {
    const body = { model: 'Puck', user, messages };
    type Answer = { choices: [{ message: Message }] };
    return (await postJson<Answer>(server, '/v1/chat/completions', body)).choices[0].message;
  }

  const chats = [SHORT_TURNS, longTurns].map((turns) => ({
    user: `reader of ${turns}`,
    messages: Array.from({ length: turns }, () => [say('user'), say('assistant')]).flat(),
    times: { 'new message': [], swipe: [] } as ChatTimes,
  }));
  // The first request brings a history that Mien has to live through, and is not timed.
  for (let round = 0; round <= rounds; round++) {
    for (const { user, messages, times } of chats) {
      messages.push(say('user'));
      const first = await timed(() => complete(user, messages));
      const again = await timed(() => complete(user, messages));
      messages.push(again.result);
      if (round === 0) continue;
      times['new message'].push(first.ms);
      times.swipe.push(again.ms);
    }
  }
  return chats.map(({ times }) => times);
}
