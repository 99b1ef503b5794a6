import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import OpenAI from 'openai';
import { launch, ROOT } from '../support/cli';
import { CREATE_CHARACTER, kindsOfSteps } from '../support/conversation';
import { newKey, readTimeline } from '../support/operations';
import type { ScriptedModelServer } from '../support/scripted-model-server';
import type { TestServer } from '../support/test-server';
import { assistant, INSULT, useChatApp, user } from './chat-app';

export function testOfficialClient(server: TestServer, model: ScriptedModelServer): void {
  const { api, mira, openai, ask, newChat, turnsOf, allTimelines, lastRequest } = useChatApp(
    server,
    model,
  );

  test('lists characters as models, and tells two of one name apart', async () => {
    const { createCharacter } = await api.data(CREATE_CHARACTER, { input: { name: 'mira' } });
    const ids = (await openai().models.list()).data.map(({ id }) => id);
    expect(ids).toEqual(['Mira', `mira #${createCharacter.id}`]);
    expect(await openai().models.retrieve(ids[1]!)).toMatchObject({
      id: ids[1],
      object: 'model',
    });

    const spokenTo = async (name: string) => {
      const { mien } = await ask([user('Hi')], { model: name });
      return (await readTimeline(api, mien.timelineId, 'character { id }')).character.id;
    };
    expect(await spokenTo('MIRA')).toBe(mira.id);
    expect(await spokenTo(ids[1]!)).toBe(createCharacter.id);
    expect(await spokenTo(createCharacter.id)).toBe(createCharacter.id);
  });

  test('gets a reply whole or streamed, with its usage and why it ended', async () => {
    const whole = await ask([user('Hi')]);
    expect(whole).toMatchObject({
      object: 'chat.completion',
      model: 'Mira',
      choices: [{ message: assistant('Reply number 1.'), finish_reason: 'stop' }],
      mien: { step: 1 },
    });
    expect(whole.usage.prompt_tokens).toBeGreaterThan(whole.usage.completion_tokens);

    model.next('reply', { text: 'It goes on and', finish: 'length' });
    const stream = openai().chat.completions.stream({
      model: 'Mira',
      messages: [user('Hi'), assistant('Reply number 1.'), user('Go on')],
      stream_options: { include_usage: true },
    });
    const pieces: string[] = [];
    stream.on('content', (piece) => pieces.push(piece));
    const streamed = await stream.finalChatCompletion();
    expect(pieces).toEqual(['It ', 'goes ', 'on ', 'and']);
    expect(streamed.choices[0]!.finish_reason).toBe('length');
    expect(streamed.usage!.total_tokens).toBeGreaterThan(whole.usage.total_tokens);
    expect(await turnsOf(whole.mien.timelineId)).toEqual([
      'Hi',
      'Reply number 1.',
      'Go on',
      'It goes on and',
    ]);
  });

  test('has its sampling settings passed on, without one that the model refuses', async () => {
    const sampling = {
      temperature: 1.3,
      top_p: 0.9,
      top_k: 40,
      presence_penalty: 0.5,
      seed: 7,
      stop: ['\nUser:'],
    };
    await ask([user('Hi')], { ...sampling, max_completion_tokens: 77, logit_bias: null });
    expect(lastRequest().body).toMatchObject({ ...sampling, max_tokens: 77, model: 'scripted' });

    model.next('reply', { status: 400, error: "Unknown parameter: 'top_k'." });
    await ask([user('Hello')], sampling);
    expect(lastRequest().body).toMatchObject({ top_p: 0.9 });
    expect(lastRequest().body).not.toHaveProperty('top_k');
  });

  test.each([
    [{ model: 'Nobody' }, { status: 404, code: 'model_not_found', param: 'model' }],
    [{ temperature: 'hot' }, { status: 400, type: 'invalid_request_error', param: 'temperature' }],
    [
      { n: 2, stream: true },
      { status: 400, param: 'n' },
    ],
    [{ messages: [user('a'.repeat(32_001))] }, { message: expect.stringContaining('32000') }],
    [{ messages: [] }, { status: 400, param: 'messages' }],
    [{ response_format: { type: 'json_object' } }, { status: 400, param: 'response_format' }],
  ])('reads the refusal of %j', async (more, error) => {
    await expect(ask([user('Hi')], more)).rejects.toMatchObject(error);
  });

  test('reads a refused key, an unknown path and a broken body', async () => {
    const stranger = openai({ ...api, key: 'not-a-key' });
    await expect(stranger.models.list()).rejects.toMatchObject({
      status: 401,
      code: 'invalid_api_key',
    });
    await expect(ask([user('Hi')], {}, openai(await newKey(api, 'READER')))).rejects.toThrow(
      OpenAI.PermissionDeniedError,
    );
    await expect(openai().get('/assistants')).rejects.toThrow('404 Mien serves GET /v1/models');
    const broken = { body: '{', headers: { 'content-type': 'application/json' } };
    await expect(openai().post('/chat/completions', broken)).rejects.toMatchObject({
      status: 400,
      type: 'invalid_request_error',
    });
  });

  test('leaves nothing behind when the model fails or the connection closes', async () => {
    model.next('reply', { status: 500 }, { text: 'Half a', end: 'cut' });
    await expect(ask([user('Hi')], { stream: true })).rejects.toMatchObject({ status: 503 });
    const cut = openai().chat.completions.stream({ model: 'Mira', messages: [user('Hi')] });
    await expect(cut.finalContent()).rejects.toThrow('cut-off');
    expect(await allTimelines()).toEqual([]);

    const chat = await newChat().say('One');
    for (const stream of [true, false]) {
      model.next('reply', { text: 'Half a', end: 'hang' });
      const leaving = new AbortController();
      const begun = model.nextRequest('reply');
      const body = {
        model: 'Mira',
        messages: [chat.messages[0]!, ...chat.messages.slice(1), user(INSULT)],
        stream,
      };
      const asked = openai()
        .chat.completions.create(body, { signal: leaving.signal })
        .catch(() => null);
      const { closed } = await begun;
      if (stream) await asked;
      leaving.abort();
      await closed;
    }
    await chat.say('Two');
    expect(await kindsOfSteps(api, chat.timelineId)).toEqual(['TURN', 'TURN']);
  });

  test.each(['chat-apps', 'frontends'])('the example in docs/guides/%s.md runs', async (page) => {
    const [, example] = /^```js\n(.*?)^```/ms.exec(
      readFileSync(`${ROOT}docs/guides/${page}.md`, 'utf8'),
    )!;
    const variables = { MIEN_HOME: server.home, MIEN_URL: server.url, MIEN_KEY: server.owner.key };
    const { stdout, stderr } = await launch(
      process.execPath,
      ['--input-type=module', '-e', example!],
      variables,
    ).ended;
    expect({ stdout: stdout.trim().split('\n').at(-1), stderr }).toEqual({
      stdout: 'Reply number 1.',
      stderr: '',
    });
  });
}
