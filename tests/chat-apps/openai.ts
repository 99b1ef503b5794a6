import { beforeEach, describe, expect, test } from '@jest/globals';
import { authenticate, livePastTurn } from '@mien/platform';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import OpenAI from 'openai';
import type { Api } from '../support/api';
import { launch, ROOT } from '../support/cli';
import {
  CREATE_CHARACTER,
  kindsOfSteps,
  memoriesOf,
  SELF_WORTH,
  stateOf,
  type useModelServer,
} from '../support/conversation';
import { forget, memoriesOf as listMemories, placesWith, undo } from '../support/memories';
import { DAY, newKey, newTimeline, newToken, readTimeline } from '../support/operations';
import { PLAIN_ANALYSIS } from '../support/scripted-model-server';
import type { TestServer } from '../support/test-server';

export function testOpenai(server: TestServer, model: ReturnType<typeof useModelServer>) {
  type Message = { role: any; content: any; name?: string };

  const system = (content: string, name?: string): Message => ({ role: 'system', content, name });
  const user = (content: string): Message => ({ role: 'user', content });
  const assistant = (content: string): Message => ({ role: 'assistant', content });

  const INSULT = 'You are worthless and nobody could ever love you.';

  let api: Api;
  let characterId: string;

  beforeEach(async () => {
    api = await server.newWorkspace();
    const input = {
      name: 'Mira',
      description: 'Mira keeps the lighthouse.',
      beliefs: [SELF_WORTH],
    };
    characterId = (await api.data(CREATE_CHARACTER, { input })).createCharacter.id;
    let replies = 0;
    model.always('reply', () => `Reply number ${++replies}.`);
  });

  function openai({ url, key }: { url: string; key: string } = api, defaultHeaders = {}): OpenAI {
    return new OpenAI({ baseURL: `${url}/v1`, apiKey: key, maxRetries: 0, defaultHeaders });
  }

  function ask(messages: Message[], more = {}, client = openai()): Promise<any> {
    return client.chat.completions.create({ model: 'Mira', messages, ...more });
  }

  /** A chat as an app keeps it. Each request has the shape of SillyTavern's. */
  function newChat(messages = [assistant('Come in.')], client = openai()) {
    const chat = {
      messages: [...messages],
      timelineId: '',
      /** How many of the oldest messages no longer fit. */
      trimmed: 0,
      request: (...last: Message[]): Message[] => [
        system("Write Mira's next reply in a fictional chat between Mira and User."),
        system('[Example Chat]'),
        system('Is it cold?', 'example_user'),
        system('Bitterly.', 'example_assistant'),
        system('[Start a new Chat]'),
        ...chat.messages.slice(chat.trimmed),
        ...last,
      ],
      async say(...texts: string[]) {
        for (const text of texts) {
          const { choices, mien } = await ask(chat.request(user(text)), {}, client);
          chat.messages.push(user(text), assistant(choices[0].message.content));
          chat.timelineId = mien.timelineId;
        }
        return chat;
      },
      swipe: () => chat.say(chat.messages.splice(-2)[0]!.content),
    };
    return chat;
  }

  type Chat = ReturnType<typeof newChat>;

  async function turnsOf(id: string): Promise<string[]> {
    const { turns } = await readTimeline(api, id, 'turns(first: 100) { nodes { text reply } }');
    return turns.nodes.flatMap(({ text, reply }: any) => (reply ? [text, reply] : [text]));
  }

  async function expectInStep({ timelineId, messages }: Chat): Promise<void> {
    expect(await turnsOf(timelineId)).toEqual(messages.slice(1).map(({ content }) => content));
  }

  async function allTimelines(): Promise<any[]> {
    return (await api.data('{ timelines(first: 100) { nodes { id userId stepCount } } }')).timelines
      .nodes;
  }

  const lastRequest = () => model.requestsFor('reply').at(-1)!;

  describe('the official client', () => {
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
      expect(await spokenTo('MIRA')).toBe(characterId);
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
      [
        { temperature: 'hot' },
        { status: 400, type: 'invalid_request_error', param: 'temperature' },
      ],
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
  });

  describe('a resent history', () => {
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
      const timelineId = await newTimeline(api, { characterId, userId: 'me' });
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

      const { steps } = await readTimeline(
        api,
        timelineId,
        'steps(first: 4) { nodes { kind at } }',
      );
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
        const places = [...messages.keys()].filter(
          (index) => index % 2 === 1 && index > trimmed + 2,
        );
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
  });

  describe('what is no turn', () => {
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
      expect(await stateOf(api, mien.timelineId)).toEqual(
        await stateOf(api, plain.mien.timelineId),
      );
    });
  });

  describe('who the user is', () => {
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
      await expect(ask(history, { model: characterId, user: 'bob' }, ada)).rejects.toMatchObject({
        status: 403,
      });

      const { mien } = await ask(history, { model: characterId }, ada);
      expect(await readTimeline(token, mien.timelineId, 'userId')).toEqual({ userId: 'ada' });
      expect(await kindsOfSteps(api, timelineId)).toEqual(['TURN']);
      expect((await ada.models.list()).data).toMatchObject([{ id: 'Mira' }]);
      const stranger = openai(await server.newWorkspace());
      await expect(ask(history, { model: characterId }, stranger)).rejects.toMatchObject({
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
