import { expect, test } from '@jest/globals';
import { stateOf } from '../support/conversation';
import { placesWith } from '../support/memories';
import type { ScriptedModelServer } from '../support/scripted-model-server';
import type { TestServer } from '../support/test-server';
import { assistant, INSULT, system, useChatApp, user, type Message } from './chat-app';

export function testAsides(server: TestServer, model: ScriptedModelServer): void {
  const { api, ask, newChat, expectInStep, allTimelines, lastRequest } = useChatApp(server, model);

  test('a continuation, an impersonation, a summary and a test change nothing', async () => {
    const chat = await newChat().say('Hi', 'I brought you some cheese.');
    const before = await allTimelines();
    const transcript = chat.messages
      .map(({ role, content }) => `${role}:\n${content}`)
      .join('\n\n');
    const calls: [Message[], Message][] = [
      [
        chat.request(system('[Continue your last message.]')),
        user('[Continue your last message.]'),
      ],
      [
        chat.request(system('Be brief.'), system('[Write as User.]')),
        user('Be brief.\n\n[Write as User.]'),
      ],
      [chat.request(), chat.messages.at(-1)!],
      [[system('Summarize.'), user(transcript)], user(transcript)],
      [[assistant('Come in.'), system('[Write as User.]')], user('[Write as User.]')],
    ];
    for (const [messages, last] of calls) {
      expect((await ask(messages)).mien).toBeNull();
      expect(lastRequest().body.messages.at(-1)).toEqual(last);
    }
    const old = `Ada:\nHello.\n\nMira:\n${'It was long ago. '.repeat(2000)}`;
    expect((await ask([system('Summarize.'), user(old)])).mien).toBeNull();
    const settings = { stream: false, frequency_penalty: 0, presence_penalty: 0 };
    expect((await ask([user('Hi')], settings)).mien).toBeNull();
    expect(await allTimelines()).toEqual(before);

    chat.messages.at(-1)!.content += ' And it went on.';
    await expectInStep(await chat.say('Thanks'));
  });

  test("the app's prompt and notes reach the model, and are neither felt nor kept", async () => {
    const { mien } = await ask(
      newChat().request(system('It is raining frogs.'), user('Hi'), system(INSULT)),
    );
    const [prompt, ...messages] = lastRequest().body.messages;
    expect(prompt.content).toMatch(/^You are Mira[^]*raining frogs[^]*worthless/);
    expect(prompt.content).not.toMatch(/Bitterly|Example Chat/);
    expect(messages.at(-1)).toEqual(user('Hi'));
    expect(await placesWith(server.platform.store, /frogs/)).toEqual([]);
    const plain = await ask([user('Hi')]);
    expect(await stateOf(api, mien.timelineId)).toEqual(await stateOf(api, plain.mien.timelineId));
  });
}
