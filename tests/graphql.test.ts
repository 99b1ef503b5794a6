import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { getIntrospectionQuery } from 'graphql';
import { readFileSync } from 'node:fs';
import type { Api } from './support/api';
import { ROOT } from './support/cli';
import {
  endSession,
  fork,
  goodEvents,
  newCharacter,
  newPackage,
  newTimeline,
  publish,
  record,
  swap,
} from './support/operations';
import { countCommands } from './support/count-commands';
import { watch, type Watch } from './support/socket';
import { useServer } from './support/test-server';
import { until } from './support/until';

const server = useServer();

afterEach(() => void jest.restoreAllMocks());

describe('the number of database commands', () => {
  const DEEP_QUERY = `{
    characters(first: 10) { totalCount nodes { profile timelines(first: 10) { totalCount nodes {
      character { name } lens { id } ownLens { id } state(atStep: 1) { lens { id } }
      sessions(first: 5) { totalCount nodes { lensWorn { id } package { weight priorBlock } } }
      steps(first: 10) { totalCount nodes { changes { path } state { lens { id } receptor { pattern } } } }
    } } } }
    packages { nodes { weight lens { origin { model } } } }
    keys { nodes { workspace { name } } }
  }`;

  async function workspaceOfSize(size: number): Promise<Api> {
    const api = await server.newWorkspace();
    for (let index = 0; index < size; index++) {
      const id = await newTimeline(api, { characterId: await newCharacter(api) });
      await swap(api, id, await publish(api, await newPackage(api, { timelineId: id })));
      for (let batch = 0; batch < size; batch++) await record(api, id, goodEvents());
      await endSession(api, id);
      await fork(api, id);
    }
    return api;
  }

  test('does not grow with the rows that a deep query reaches', async () => {
    const small = await countCommands(server, await workspaceOfSize(1), DEEP_QUERY);
    const large = await countCommands(server, await workspaceOfSize(6), DEEP_QUERY);
    expect(small).toBeGreaterThan(0);
    // Loads that become due together are batched together, which varies a little from run to run.
    expect(large).toBeLessThanOrEqual(small + 3);
  });

  test.each(['', 'search: "tests",'])(
    'does not grow with a page of showcase(%s …)',
    async (order) => {
      const page = (size: number) =>
        `{ showcase(${order} first: ${size}) { nodes { weight priorBlock lens { id } } } }`;
      expect(await countCommands(server, server.owner, page(12))).toBe(
        await countCommands(server, server.owner, page(1)),
      );
    },
  );
});

describe('subscriptions', () => {
  const STEPS =
    'subscription ($id: ID!, $after: Int) { stepCommitted(timelineId: $id, afterStep: $after) { number state { step } } }';
  const numbersOf = ({ data }: Watch) => data.map(({ stepCommitted }) => stepCommitted.number);

  test('every step arrives once and in order, from any server, and a watcher can resume', async () => {
    const api = server.owner;
    const elsewhere = { ...api, url: (await server.startPeer()).url };
    const id = await newTimeline(api);
    const first = watch(elsewhere, STEPS, { id, after: 0 });
    await Promise.all(
      goodEvents()
        .slice(0, 4)
        .map((event) => record(api, id, [event])),
    );
    await until(() => first.data.length >= 5);
    first.stop();

    await endSession(api, id);
    const resumed = watch(elsewhere, STEPS, { id, after: numbersOf(first).at(-1) });
    await until(() => resumed.data.length);
    await record(api, id, goodEvents());
    await until(() => resumed.data.length >= 3);
    expect([numbersOf(first), numbersOf(resumed)]).toEqual([
      [1, 2, 3, 4, 5],
      [6, 7, 8],
    ]);
  });

  test('the receptor is shown as it is, and then as it changes', async () => {
    const id = await newTimeline(server.owner);
    const { data } = watch(
      server.owner,
      `subscription { timelineChanged(timelineId: "${id}") { state { receptor { agentState } } } }`,
    );
    await until(() => data.length);
    await record(server.owner, id, goodEvents());
    await until(() => data.length > 1);
    expect(data.map(({ timelineChanged }) => timelineChanged.state.receptor.agentState)).toEqual([
      'IDLE',
      'DEEP_WORK',
    ]);
  });

  test('over HTTP they are refused with the way to do it', async () => {
    const fault = await server.owner.fault(STEPS, { id: await newTimeline(server.owner) });
    expect(fault).toEqual({ code: 'BAD_REQUEST', message: expect.stringContaining('WebSocket') });
  });
});

describe('errors', () => {
  const nested = (levels: number, first: string) =>
    `${`timelines(first: ${first}) { nodes { character { `.repeat(levels)} id ${'} } } '.repeat(levels)}`;
  const doubling = Array.from(
    { length: 40 },
    (_, index) => `fragment F${index} on Key { ...F${index + 1} ...F${index + 1} }`,
  );

  test.each([
    ['bad syntax', 'GRAPHQL_PARSE_FAILED', '{ viewer {', {}],
    ['too many tokens', 'GRAPHQL_PARSE_FAILED', `{ ${'__typename '.repeat(5000)} }`, {}],
    ['an unknown field', 'GRAPHQL_VALIDATION_FAILED', '{ viewer { hash } }', {}],
    [
      'a bad variable',
      'BAD_USER_INPUT',
      'query ($first: Int) { keys(first: $first) { totalCount } }',
      { first: 'x'.repeat(9999) },
    ],
    [
      'a bad time',
      'BAD_USER_INPUT',
      'mutation ($at: DateTime) { importSession(input: { events: { kind: "edit", at: $at } }) { __typename } }',
      { at: 'noon' },
    ],
    [
      'null for a needed argument',
      'BAD_USER_INPUT',
      'query ($id: ID = "a") { timeline(id: $id) { id } }',
      { id: null },
    ],
    [
      'an unknown profile',
      'BAD_USER_INPUT',
      'mutation { createCharacter(input: { name: "A", profile: "none" }) { id } }',
      {},
    ],
    ['an unknown id', 'NOT_FOUND', 'mutation { forkTimeline(timelineId: "none") { id } }', {}],
    ['a list nested thousands deep', 'LIMIT_EXCEEDED', `{ timeline(id: ${'['.repeat(4000)}) }`, {}],
    [
      'a variable nested thousands deep',
      'LIMIT_EXCEEDED',
      'mutation ($deep: JSONObject) { createCharacter(input: { name: "A", parameters: $deep }) { id } }',
      { deep: { drift: JSON.parse('['.repeat(1500) + ']'.repeat(1500)) } },
    ],
    ['too much depth', 'LIMIT_EXCEEDED', `{ ${nested(7, '1')} }`, {}],
    [
      'too many fields',
      'LIMIT_EXCEEDED',
      `query ($size: Int) { ${nested(3, '$size')} }`,
      { size: 100 },
    ],
    [
      'fragments that double',
      'GRAPHQL_VALIDATION_FAILED',
      `{ viewer { ...F0 } } ${doubling.join(' ')} fragment F40 on Key { id }`,
      {},
    ],
  ])('%s is %s, over HTTP and over a socket', async (_, code, query, variables) => {
    const socket = watch(server.owner, query, variables);
    const { errors } = await server.owner.send(query, variables);
    await until(() => socket.errors.length);
    for (const { message, extensions } of [errors![0], socket.errors[0]]) {
      expect(extensions).toEqual({ code });
      expect(message.length).toBeLessThanOrEqual(2000);
    }
  });

  test('the limits let introspection and a full page through', async () => {
    expect((await server.owner.send(getIntrospectionQuery())).errors).toBeUndefined();
    expect((await server.owner.send(`{ ${nested(2, '100')} }`)).errors).toBeUndefined();
  });

  test('a body that is not JSON is a bad request', async () => {
    const headers = {
      authorization: `Bearer ${server.owner.key}`,
      'content-type': 'application/json',
    };
    const response = await fetch(`${server.url}/graphql`, { method: 'POST', headers, body: '{' });
    expect(response.status).toBe(400);
    expect(JSON.parse(await response.text()).errors[0].extensions).toEqual({ code: 'BAD_REQUEST' });
  });

  test('an oversized argument does not fail the reads that share its batch', async () => {
    const id = await newTimeline(server.owner);
    const { data, errors } = await server.owner.send(
      `query ($id: ID!, $huge: ID!) { known: timeline(id: $id) { id } unknown: timeline(id: $huge) { id } }`,
      { id, huge: 'x'.repeat(18e6) },
    );
    expect({ data, errors }).toEqual({ data: { known: { id }, unknown: null } });
    const fault = await server.owner.fault(
      `{ timelines(userId: "${'x'.repeat(201)}") { totalCount } }`,
    );
    expect(fault.code).toBe('BAD_USER_INPUT');
  });

  test('the cause of an unexpected failure stays on the server, also in mid-subscription', async () => {
    const id = await newTimeline(server.owner);
    await record(server.owner, id, goodEvents());
    const failure = Object.assign(new Error('A failure staged by a test.'), { stack: '' });
    jest.spyOn(server.platform.store.steps, 'find').mockRejectedValue(failure);

    const socket = watch(
      server.owner,
      `subscription { stepCommitted(timelineId: "${id}", afterStep: 0) { number } }`,
    );
    const { errors } = await server.owner.send(
      `{ timeline(id: "${id}") { steps { totalCount } } }`,
    );
    await until(() => socket.errors.length);
    for (const error of [errors![0], socket.errors[0]]) {
      expect(error.extensions).toEqual({ code: 'INTERNAL_SERVER_ERROR' });
      expect(JSON.stringify(error)).not.toContain('staged');
    }
  });
});

test('the examples in docs/guides/api.md run', async () => {
  const page = readFileSync(`${ROOT}docs/guides/api.md`, 'utf8');
  const examples = [...page.matchAll(/^```graphql\n(.*?)^```/gms)].map(([, query]) => query!);
  const timeline = await newTimeline(server.owner);
  expect(examples.length).toBeGreaterThan(2);
  for (const query of examples) {
    const socket = watch(server.owner, query, { timeline });
    await until(() => socket.data.length + socket.errors.length);
    expect(socket.errors).toEqual([]);
  }
});
