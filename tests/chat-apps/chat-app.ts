import { beforeEach, expect } from '@jest/globals';
import OpenAI from 'openai';
import type { Api } from '../support/api';
import { CREATE_CHARACTER, SELF_WORTH } from '../support/conversation';
import { readTimeline } from '../support/operations';
import type { ScriptedModelServer } from '../support/scripted-model-server';
import type { TestServer } from '../support/test-server';

export type Message = { role: any; content: any; name?: string };

export const system = (content: string, name?: string): Message => ({
  role: 'system',
  content,
  name,
});
export const user = (content: string): Message => ({ role: 'user', content });
export const assistant = (content: string): Message => ({ role: 'assistant', content });

export const INSULT = 'You are worthless and nobody could ever love you.';

/** For each test, a new workspace with the character Mira, and the means to chat as an app does. */
export function useChatApp(server: TestServer, model: ScriptedModelServer) {
  const api = {} as Api;
  const mira = { id: '' };

  beforeEach(async () => {
    Object.assign(api, await server.newWorkspace());
    const input = {
      name: 'Mira',
      description: 'Mira keeps the lighthouse.',
      beliefs: [SELF_WORTH],
    };
    mira.id = (await api.data(CREATE_CHARACTER, { input })).createCharacter.id;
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

  return { api, mira, openai, ask, newChat, turnsOf, expectInStep, allTimelines, lastRequest };
}
