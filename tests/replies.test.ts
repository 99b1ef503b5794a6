import { describe, expect, test } from '@jest/globals';
import { estimateTokens } from '@mien/psyche';
import { readFileSync } from 'node:fs';
import WebSocket from 'ws';
import { launchMien, ROOT } from './support/cli';
import {
  EDIT_STATE,
  kindsOfSteps,
  meet,
  memoriesOf,
  newCompanion,
  say,
  stateOf,
  TAKE_TURN,
  TURN,
  useModelServer,
} from './support/conversation';
import { readTimeline } from './support/operations';
import type { Answer } from './support/scripted-model-server';
import { watch } from './support/socket';
import { useServer } from './support/test-server';
import { until } from './support/until';

const CONTEXT_TOKENS = 2048;
const model = useModelServer();
const server = useServer(() => ({
  OPENAI_BASE_URL: model.baseUrl,
  MIEN_CHAT_MODEL: 'talker',
  MIEN_CONTEXT_TOKENS: String(CONTEXT_TOKENS),
}));

const STREAM = `subscription ($input: TakeTurnInput!) {
  takeTurn(input: $input) { ... on ReplyChunk { chunk } ... on Turn { step reply } }
}`;
const REGENERATE = `mutation ($id: ID!) { regenerateReply(timelineId: $id) ${TURN} }`;

test('a reply streams by subscription, and then its turn follows', async () => {
  const timelineId = await newCompanion(server.owner);
  model.next('reply', 'Good morning to you too.');
  const socket = watch(server.owner, STREAM, { input: { timelineId, text: 'Good morning.' } });
  await until(() => socket.data.at(-1)?.takeTurn.step);
  const events = socket.data.map(({ takeTurn }) => takeTurn);
  expect(events.pop()).toEqual({ step: 1, reply: 'Good morning to you too.' });
  expect(events.map(({ chunk }) => chunk).join('')).toBe('Good morning to you too.');
});

test('mien chat shows each reply, and another on request', async () => {
  model.next('reply', 'First try.', 'Second try.');
  const { child, ended } = launchMien(['chat', 'puck'], { MIEN_HOME: server.home });
  child.stdin!.end('Hello.\n/regenerate\n');
  expect((await ended).stdout).toMatch(/Puck: First try\.\n.*Puck: Second try\.\n/s);
});

test('a retry with the same key gets the first turn, and the model is asked once', async () => {
  const id = await newCompanion(server.owner);
  const key = { idempotencyKey: 'one' };
  const [first, second] = await Promise.all([1, 2].map(() => say(server.owner, id, 'Hi.', key)));
  expect(second).toEqual(first);
  expect(model.requests).toHaveLength(1);
  const input = { timelineId: id, text: 'Bye.', ...key };
  expect((await server.owner.fault(TAKE_TURN, { input })).code).toBe('CONFLICT');
});

test('turns sent at once are answered in order, each knowing the reply before', async () => {
  const id = await newCompanion(server.owner);
  model.next('reply', 'Alpha.', 'Beta.');
  await Promise.all(['One.', 'Two.'].map((text) => say(server.owner, id, text)));
  expect(model.requests[1]!.prompt).toContain('Alpha.');
});

test('one insult, swiped five times, moves the state once and leaves no discarded reply', async () => {
  const id = await newCompanion(server.owner);
  const replies = [...[1, 2, 3, 4, 5].map((number) => `Walrus number ${number}.`), 'That hurt.'];
  model.next('reply', ...replies);
  const turn = await say(server.owner, id, 'You are worthless.');
  let swiped;
  for (let swipe = 0; swipe < 5; swipe++)
    swiped = (await server.owner.data(REGENERATE, { id })).regenerateReply;
  expect(swiped).toMatchObject({ step: 1, reply: 'That hurt.', replies, prompt: turn.prompt });
  expect(await stateOf(server.owner, id)).toEqual(turn.state);

  await say(server.owner, id, 'What did you say?');
  expect(model.requests.at(-1)!.prompt).toContain('That hurt.');
  const prompts = model.requests.map(({ prompt }) => prompt).join();
  expect(prompts + (await memoriesOf(server.owner, id, 'walrus'))).not.toContain('Walrus');
});

test('editing Oslo to Lima leaves nothing of Oslo, even after a sleep', async () => {
  const id = await newCompanion(server.owner);
  model.next('reply', 'Oslo is lovely.', 'Still Oslo, then.');
  const { step } = await say(server.owner, id, 'I live in Oslo.');
  await say(server.owner, id, 'I live in Oslo, by the fjord.');
  await server.owner.data(`mutation { sleep(timelineId: "${id}") { number } }`);
  model.reset();

  const edited = await say(server.owner, id, 'I live in Lima.', { replaces: step });
  await say(server.owner, id, 'Where do I live?');
  const turns = await readTimeline(server.owner, id, 'turns { nodes { text reply prompt } }');
  const memories = await memoriesOf(server.owner, id, 'Oslo');
  expect(memories).toContain('Lima');
  expect(
    JSON.stringify([turns, memories, model.requests.map(({ prompt }) => prompt)]),
  ).not.toContain('Oslo');
  const fresh = await say(server.owner, await newCompanion(server.owner), 'I live in Lima.');
  expect(edited.state).toEqual(fresh.state);
});

test('an edit keeps what was told by hand, and a correction of an earlier reply', async () => {
  const id = await newCompanion(server.owner);
  for (const text of ['Hello.', 'I live in Oslo.']) await say(server.owner, id, text);
  await server.owner.data(`mutation {
    setReply(timelineId: "${id}", step: 1, text: "Corrected.") { step }
    remember(timelineId: "${id}", text: "The cat is called Tom.") { id }
  }`);
  await say(server.owner, id, 'I live in Lima.', { replaces: 2 });
  expect(model.requests.at(-1)!.prompt).toMatch(/Tom.*Corrected/s);
  const fields = 'steps(first: 4) { nodes { withdrawn } } turns(first: 1) { nodes { reply } }';
  expect(await readTimeline(server.owner, id, fields)).toEqual({
    steps: { nodes: [false, true, false, false].map((withdrawn) => ({ withdrawn })) },
    turns: { nodes: [{ reply: 'Corrected.' }] },
  });
});

test('a forgotten message gets no new reply', async () => {
  const id = await newCompanion(server.owner);
  await say(server.owner, id, 'I live in Oslo.');
  const { memories } = await readTimeline(server.owner, id, 'memories { nodes { id } }');
  await server.owner.data('mutation ($id: ID!) { forget(memoryId: $id) }', memories.nodes[0]);
  expect((await server.owner.fault(REGENERATE, { id })).code).toBe('CONFLICT');
});

describe('nothing is committed', () => {
  /** The next turn waits for the one before, so it shows whether that one left anything. */
  async function expectUntouched(id: string): Promise<void> {
    model.reset();
    expect((await say(server.owner, id, 'Hello.')).step).toBe(1);
    expect(await memoriesOf(server.owner, id)).not.toContain('worthless');
  }

  test.each<[string, Answer]>([
    ['is down', { status: 503 }],
    ['is rate-limited', { status: 429, headers: { 'retry-after': '3600' } }],
    ['is cut off', { text: 'Half a', end: 'cut' }],
    ['says nothing', { text: '' }],
  ])('when the voice %s', async (_, answer) => {
    const timelineId = await newCompanion(server.owner);
    const variables = { input: { timelineId, text: 'You are worthless.' } };
    model.always('reply', answer);
    const socket = watch(server.owner, STREAM, variables);
    expect((await server.owner.fault(TAKE_TURN, variables)).code).toBe('UNAVAILABLE');
    await until(() => socket.errors.length);
    expect(socket.errors[0].extensions).toEqual({ code: 'UNAVAILABLE' });
    await expectUntouched(timelineId);
  });

  /** Each starts a turn, and returns how to leave it. */
  const CALLERS: Record<string, (variables: object) => () => void> = {
    'an HTTP request'(variables) {
      const leaving = new AbortController();
      fetch(`${server.url}/graphql`, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          authorization: `Bearer ${server.owner.key}`,
        },
        body: JSON.stringify({ query: TAKE_TURN, variables }),
        signal: leaving.signal,
      }).catch(() => undefined);
      return () => leaving.abort();
    },
    'a subscription': (variables) => watch(server.owner, STREAM, variables).stop,
    'the socket of a mutation'(variables) {
      const socket = new WebSocket(
        `${server.url.replace('http', 'ws')}/graphql`,
        'graphql-transport-ws',
      );
      const send = (message: object) => socket.send(JSON.stringify(message));
      socket.once('open', () =>
        send({ type: 'connection_init', payload: { authorization: `Bearer ${server.owner.key}` } }),
      );
      socket.once('message', () =>
        send({ type: 'subscribe', id: '1', payload: { query: TAKE_TURN, variables } }),
      );
      return () => socket.terminate();
    },
  };

  test.each(Object.keys(CALLERS))('when a slow voice is left by closing %s', async (caller) => {
    const timelineId = await newCompanion(server.owner);
    model.next('reply', { text: 'Let me think', end: 'hang' });
    const asked = model.nextRequest('reply');
    const leave = CALLERS[caller]!({ input: { timelineId, text: 'You are worthless.' } });
    const { closed } = await asked;
    leave();
    await closed;
    await expectUntouched(timelineId);
  });
});

test('a slider does not wait for a slow voice, and the turn keeps its move', async () => {
  const id = await newCompanion(server.owner);
  const dials = [{ dial: 'HUMOR', value: 1 }];
  const slid = model
    .nextRequest('reply')
    .then(() => server.owner.data(EDIT_STATE, { id, input: { dials } }));
  model.next('reply', { text: 'At last.', delay: slid });
  const { step, state } = await say(server.owner, id, 'Hello.');
  expect(step).toBe(2);
  expect(state.dials).toContainEqual(dials[0]);
});

test('a long conversation brings an offer to rest, then sleep, and always fits the context', async () => {
  const id = await meet(server.owner, 'Gregor');
  model.always('reply', 'I listen at the door and say nothing. '.repeat(8));
  const turns = [];
  for (let day = 0; day < 24; day++) {
    const times = day === 20 ? 500 : 3;
    turns.push(
      await say(server.owner, id, `On day ${day} the lodgers ate all the potatoes. `.repeat(times)),
    );
  }
  const sizes = model.requests.map(({ prompt }) => estimateTokens(prompt));
  model.requests.forEach(({ body }, index) => {
    expect(sizes[index] + (body.max_tokens ?? body.max_completion_tokens)).toBeLessThanOrEqual(
      CONTEXT_TOKENS,
    );
    expect(body.messages.at(-1).content).toContain(`On day ${index} `);
  });

  const offer = turns.findIndex(({ sleepOffered }) => sleepOffered);
  expect(turns[offer].prompt).toContain('ask to rest');
  expect(sizes[offer - 1]! / CONTEXT_TOKENS).toBeLessThan(0.6);
  expect(sizes[offer]! / CONTEXT_TOKENS).toBeGreaterThan(0.58);
  expect(turns[offer + 1].sleepOffered).toBe(false);
  const last = turns.find(({ step, timeline }) => timeline.stepCount > step);
  expect(last.step).toBeGreaterThan(turns[offer].step);
  expect((await kindsOfSteps(server.owner, id))[last.timeline.stepCount - 1]).toBe('SLEEP');
});

test('the examples in docs/guides/conversations.md run', async () => {
  const page = readFileSync(`${ROOT}docs/guides/conversations.md`, 'utf8');
  const examples = [...page.matchAll(/^```graphql\n(.*?)^```/gms)].map(([, query]) => query!);
  const timeline = await meet(server.owner, 'Gregor');
  expect(examples.length).toBeGreaterThan(2);
  for (const query of examples) {
    const socket = watch(server.owner, query, { timeline });
    const isWhole = (data: any) => !data.takeTurn?.chunk;
    await until(() => socket.data.some(isWhole) || socket.errors.length);
    expect(socket.errors).toEqual([]);
  }
});
