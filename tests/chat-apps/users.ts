import { expect, test } from '@jest/globals';
import { kindsOfSteps } from '../support/conversation';
import { newToken, readTimeline } from '../support/operations';
import type { ScriptedModelServer } from '../support/scripted-model-server';
import type { TestServer } from '../support/test-server';
import { useChatApp, user } from './chat-app';

export function testUsers(server: TestServer, model: ScriptedModelServer): void {
  const { api, mira, openai, ask, newChat, allTimelines } = useChatApp(server, model);

  test('comes from the header, or the body, and one history never crosses between two', async () => {
    const { messages } = await newChat().say('I live in Oslo.');
    const history = [...messages, user('Where?')];
    await ask(history, { user: 'ada' });
    await ask(history, { user: 'ada' }, openai(api, { 'X-Mien-User': 'zoë' }));
    const timelines = (await allTimelines()).map(
      ({ userId, stepCount }) => `${userId} ${stepCount}`,
    );
    expect(timelines.sort()).toEqual(['ada 2', 'me 1', 'zoë 2']);
  });

  test('a user token speaks for its user alone, and lists only whom they have met', async () => {
    const { timelineId, messages } = await newChat(
      undefined,
      openai(api, { 'X-Mien-User': 'bob' }),
    ).say('Hi');
    const token = await newToken(api, 'ada');
    const ada = openai(token);
    expect((await ada.models.list()).data).toEqual([]);
    await expect(ask([user('Hi')], {}, ada)).rejects.toMatchObject({ status: 404 });
    const history = [...messages, user('More')];
    await expect(ask(history, { model: mira.id, user: 'bob' }, ada)).rejects.toMatchObject({
      status: 403,
    });

    const { mien } = await ask(history, { model: mira.id }, ada);
    expect(await readTimeline(token, mien.timelineId, 'userId')).toEqual({ userId: 'ada' });
    expect(await kindsOfSteps(api, timelineId)).toEqual(['TURN']);
    expect((await ada.models.list()).data).toMatchObject([{ id: 'Mira' }]);
    const stranger = openai(await server.newWorkspace());
    await expect(ask(history, { model: mira.id }, stranger)).rejects.toMatchObject({
      status: 404,
    });
  });

  test('erasing a user erases what their chats are found by', async () => {
    const { timelineId } = await newChat().say('Hi');
    const count = () => server.platform.store.chats.count({ timelineId });
    expect(await count()).toBe(1);
    await api.data('mutation { eraseUser(userId: "me") }');
    expect(await count()).toBe(0);
  });
}
