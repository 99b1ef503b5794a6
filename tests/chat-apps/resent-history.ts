import { expect, test } from '@jest/globals';
import { authenticate, livePastTurn } from '@mien/platform';
import fc from 'fast-check';
import { kindsOfSteps, memoriesOf, stateOf } from '../support/conversation';
import { forget, memoriesOf as listMemories, placesWith, undo } from '../support/memories';
import { DAY, newTimeline, readTimeline } from '../support/operations';
import { PLAIN_ANALYSIS, type ScriptedModelServer } from '../support/scripted-model-server';
import type { TestServer } from '../support/test-server';
import { assistant, INSULT, system, useChatApp, user } from './chat-app';

export function testResentHistory(server: TestServer, model: ScriptedModelServer): void {
  const { api, mira, openai, ask, newChat, turnsOf, expectInStep, allTimelines, lastRequest } =
    useChatApp(server, model);

  test('moves the state once for an insult that is swiped five times', async () => {
    const chat = await newChat().say('Hi', INSULT);
    const state = await stateOf(api, chat.timelineId);
    const earlier = chat.messages.at(-1)!;
    const { body } = lastRequest();
    for (let swipe = 0; swipe < 5; swipe++) await chat.swipe();
    expect(lastRequest().body).toEqual(body);
    expect(await stateOf(api, chat.timelineId)).toEqual(state);
    expect(state).not.toEqual(await stateOf(api, chat.timelineId, 1));

    chat.messages.splice(-1, 1, earlier);
    await chat.say('Sorry');
    await expectInStep(chat);
    expect(lastRequest().prompt).not.toContain('Reply number 7.');
    expect(await allTimelines()).toHaveLength(1);
  });

  test('recalls nothing of an edited message, and keeps the turns after it', async () => {
    const chat = await newChat().say('Hi', 'I live in Oslo.', 'I have a dog.');
    chat.messages[3] = user('I live in Lima.');
    await chat.say('Where do I live?');
    await expectInStep(chat);
    const memories = await memoriesOf(api, chat.timelineId, 'where I live');
    expect(memories + lastRequest().prompt).not.toContain('Oslo');
    expect(memories).toMatch(/dog/);
    expect(await allTimelines()).toHaveLength(1);
  });

  test('does not ask the analysis model again about turns that an edit left alone', async () => {
    const { url } = await server.startPeer({
      OPENAI_BASE_URL: model.baseUrl,
      MIEN_CHAT_MODEL: 'scripted',
      MIEN_DRIFT: 'false',
      MIEN_ANALYSIS_MODEL: 'scripted',
    });
    const facts = (...memories: string[]) => ({ json: { ...PLAIN_ANALYSIS, memories } });
    model.next('analysis', facts(), facts('They walk their dog in Oslo.', 'They have a dog.'));
    const chat = await newChat(undefined, openai({ ...api, url })).say(
      'I live in Oslo.',
      'I walk my dog here.',
    );
    expect(await memoriesOf(api, chat.timelineId)).toContain('dog in Oslo');

    chat.messages[1] = user('I live in Lima.');
    await chat.say('Well?');
    expect(model.requestsFor('analysis')).toHaveLength(4);
    const memories = await memoriesOf(api, chat.timelineId);
    expect(memories).toContain('They have a dog.');
    expect(memories).not.toContain('Oslo');
  });

  test('gives a branch its own timeline, whether it starts far back or at the last turn', async () => {
    const chat = await newChat().say('One', 'Two', 'Three', 'Four', 'Five');
    const far = await newChat(chat.messages.slice(0, 3)).say('Far');
    await expectInStep(chat);
    await far.swipe();
    const state = await stateOf(api, chat.timelineId);
    const near = await newChat(chat.messages.slice(0, -2)).say(INSULT);
    await chat.say('Six');
    expect(await stateOf(api, chat.timelineId, 5)).toEqual(state);
    for (const one of [near, far, chat]) await one.say('And now?');
    for (const one of [near, far, chat]) await expectInStep(one);
    expect(await allTimelines()).toHaveLength(3);
  });

  test('keeps a second chat apart, though it begins with the same words', async () => {
    const first = await newChat().say('Hi', 'I live in Oslo.');
    const second = await newChat().say('Hi', 'Where do I live?');
    expect(lastRequest().prompt).not.toContain('Oslo');
    for (const chat of [first, second]) await expectInStep(await chat.say('More'));
    expect(await allTimelines()).toHaveLength(2);
  });

  test('lives through what Mien has not seen, such as a reply that was stopped', async () => {
    const chat = newChat([assistant('Come in.'), user(INSULT), assistant('Oh.'), user('Hello?')]);
    await chat.say('One');
    chat.messages.push(user('Two'), assistant('Half a'));
    await expectInStep(await chat.say('Three'));
    expect(model.requestsFor('reply')).toHaveLength(2);
    expect(await kindsOfSteps(api, chat.timelineId)).toEqual(Array(5).fill('TURN'));
  });

  test('carries on a chat that was lived through on its own clock', async () => {
    const caller = await authenticate(server.platform, `Bearer ${api.key}`);
    const timelineId = await newTimeline(api, { characterId: mira.id, userId: 'me' });
    const at = Date.parse('2024-05-01T10:00:00Z');
    await livePastTurn(caller, { timelineId, text: 'One', reply: 'First.', at });
    await livePastTurn(caller, { timelineId, text: 'Two', reply: 'Second.', at: at + DAY });
    const { mien } = await ask([
      assistant('First.'),
      user('Two'),
      assistant('Second.'),
      user('Three'),
    ]);
    expect(mien.timelineId).toBe(timelineId);

    const { steps } = await readTimeline(api, timelineId, 'steps(first: 4) { nodes { kind at } }');
    expect(steps.nodes.map(({ kind, at }: any) => `${kind} ${at.slice(8, 13)}`)).toEqual([
      'TURN 01T10',
      'SESSION_END 01T12',
      'SLEEP 01T12',
      'TURN 02T10',
    ]);
  });

  test('does not bring back what was forgotten or undone', async () => {
    const chat = await newChat().say('Hi', 'My password is swordfish.', INSULT, 'Nice weather.');
    const memories = await listMemories(api, chat.timelineId);
    await forget(api, memories.find(({ text }) => text.includes('swordfish')).id);
    await undo(api, chat.timelineId, 3);
    await chat.say('Well?');
    chat.messages[1] = user('Hello');
    await chat.say('And?', 'So?');
    await ask(chat.request(system('[Summarize the chat.]')));

    const prompts = model
      .requestsFor('reply')
      .slice(4)
      .map(({ prompt }) => prompt);
    expect(prompts.join()).not.toMatch(/swordfish|worthless/);
    expect(await placesWith(server.platform.store, /swordfish/)).toEqual([]);
    expect(await turnsOf(chat.timelineId)).toHaveLength(10);
  });

  test.each([
    ['differ', () => undefined],
    ['are all the same', () => model.always('reply', 'Mm.')],
  ])('is followed through any mix of these, with replies that %s', async (_, setUp) => {
    setUp();
    const kind = fc.constantFrom(
      'say',
      'say',
      'say',
      'swipe',
      'edit',
      'reword',
      'delete',
      'branch',
      'trim',
      'new',
    );
    const moves = fc.sample(fc.tuple(kind, fc.nat(999), fc.nat(999)), 24);
    const chats = [await newChat().say('Hi')];
    for (const [number, [move, which, where]] of moves.entries()) {
      let chat = chats[which % chats.length]!;
      const { messages, trimmed } = chat;
      // A user's message that the app still sends, but not the oldest: its deletion looks like trimming.
      const places = [...messages.keys()].filter((index) => index % 2 === 1 && index > trimmed + 2);
      const at = places[where % places.length];
      if (move === 'new') chats.push((chat = await newChat().say('Hi')));
      if (at && move === 'edit') messages[at] = user(`Edit ${number}`);
      if (at && move === 'reword') messages[at + 1] = assistant(`Reworded ${number}`);
      if (at && move === 'delete') messages.splice(at, 2);
      if (at && move === 'branch') chats.push((chat = newChat(messages.slice(0, at))));
      if (places.length > 2 && move === 'trim') chat.trimmed += 1 + (where % 2);
      await (move === 'swipe' ? chat.swipe() : chat.say(`Message ${number}`));
      await expectInStep(chat);
    }
  });

  test('is found with as little reading among many chats as among a few', async () => {
    const { db } = server.platform.store.connection;
    const { model: marks } = server.platform.store.chats;
    const chat = await newChat().say('Hi', 'One', 'Two');
    const scanned = async () => {
      const read = async () =>
        (await db!.admin().serverStatus()).metrics.queryExecutor.scannedObjects;
      const before = await read();
      await ask(chat.request(system('[Continue.]')));
      return (await read()) - before;
    };
    const few = await scanned();
    const own = await marks.find({ timelineId: chat.timelineId }).lean();
    const copies = Array.from({ length: 1000 }, (_, copy) =>
      own.map((mark, index) => ({
        ...mark,
        _id: `0 ${copy} ${index}`,
        timelineId: `chat ${copy}`,
      })),
    );
    await marks.insertMany(copies.flat(), { lean: true });
    expect(await scanned()).toBeLessThan(few + 100);
  });
}
