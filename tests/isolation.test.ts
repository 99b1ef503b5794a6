// Made from the schema, so that a field which is added later is tried too.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { getNamedType, isInputObjectType, isNonNullType, isObjectType } from 'graphql';
import { gunzipSync } from 'node:zlib';
import { apiAt, type Api } from './support/api';
import { callOf, schema, selectionsFrom, type Given } from './support/every-field';
import {
  newCharacter,
  newKey,
  newPackage,
  newTimeline,
  newToken,
  goodEvents,
  record,
  repeat,
  showcaseIds,
} from './support/operations';
import { watch } from './support/socket';
import { useServer } from './support/test-server';
import { until } from './support/until';

const server = useServer();

const ROOTS = [schema.getQueryType()!, schema.getMutationType()!, schema.getSubscriptionType()!];
const ROOT_FIELDS = ROOTS.flatMap((root) =>
  Object.values(root.getFields()).map((field) => ({ root: root.name, field })),
);

/** With these, a call gets past the check of its input. */
const VALID = {
  role: 'READER',
  text: 'Hi',
  eventLines: '{"kind":"edit"}',
  query: 'what is kept',
  path: 'affection',
  profile: 'coding',
  significance: 'HIGH',
  base64: btoa('{"entries":{"0":{"key":["a"],"content":"b"}}}'),
};

/** Everything of a party holds its word. The ids are by the names of the arguments that take them. */
async function furnish(api: Api, word: string): Promise<Given> {
  const one = async (call: string) => (await api.data(`mutation { it: ${call} }`)).it;
  const characterId = (
    await one(`createCharacter(input: { name: "Keeper", description: "A keeper." }) { id }`)
  ).id;
  const timelineId = await newTimeline(api, { characterId, userId: word });
  await one(
    `takeTurn(input: { timelineId: "${timelineId}", text: "I keep a ${word}.", reply: false }) { step }`,
  );
  const memoryId = (
    await one(
      `remember(timelineId: "${timelineId}", text: "The ${word} is called Stripes.") { id }`,
    )
  ).id;
  const packageId = await newPackage(api, { events: goodEvents(`src/${word}.ts`) });
  const { story } = await one(
    `importStory(files: [{ name: "a", text: "EDIT: A ${word}.\\nOTHER: So.\\nEDIT: Yes." }]) { story { id } }`,
  );
  const { viewer } = await (await newKey(api, 'READER')).data('{ viewer { id workspace { id } } }');
  const lenses = Object.fromEntries(
    ['packageId', 'lensId', 'lensA', 'similarTo'].map((name) => [name, packageId]),
  );
  return {
    timelineId,
    characterId,
    memoryId,
    storyId: story.id,
    keyId: viewer.id,
    workspaceId: viewer.workspace.id,
    userId: word,
    ...lenses,
  };
}

interface Intruder {
  api: Api;
  /** Its own things, where it has any. */
  own: Given;
  /** The ids that it must get nothing by. */
  barred: Given;
}

let home: Api;
let theirs: Given;
let example: string;
const intruders: Record<string, Intruder> = {};

async function everythingOf(api: Api): Promise<string> {
  const response = await fetch(`${api.url}/export`, {
    headers: { authorization: `Bearer ${api.key}` },
  });
  const rows = gunzipSync(await response.arrayBuffer())
    .toString()
    .replace(/^.*\n/, '');
  return (
    rows +
    JSON.stringify(await api.data('{ keys(first: 100) { nodes { id } } showcase { totalCount } }'))
  );
}

beforeAll(async () => {
  home = await server.newWorkspace();
  theirs = await furnish(home, 'zebra');
  [example] = await showcaseIds(home);
  const other = await server.newWorkspace();
  const token = await newToken(home, 'ada');
  const timelineId = await newTimeline(token, { characterId: theirs.characterId, userId: 'ada' });
  await token.data(
    `mutation { takeTurn(input: { timelineId: "${timelineId}", text: "What do you keep?", reply: false }) { step } }`,
  );
  // Each workspace has users of its own, whatever they are called.
  const { userId: _, ...ofAnotherWorkspace } = theirs;
  Object.assign(intruders, {
    'no key': { api: apiAt(server.url, ''), own: {}, barred: theirs },
    "another workspace's key": {
      api: other,
      own: await furnish(other, 'okapi'),
      barred: ofAnotherWorkspace,
    },
    "another user's token": { api: token, own: { timelineId, userId: 'ada' }, barred: theirs },
  });
});

/** The names of a field's arguments, and of what is inside them. An event only names a memory. */
function argumentNames(inputs: readonly any[], onlyRequired = false): string[] {
  return inputs
    .filter(({ name, type }) => name !== 'events' && (!onlyRequired || isNonNullType(type)))
    .flatMap(({ name, type }) => {
      const named = getNamedType(type);
      return isInputObjectType(named)
        ? argumentNames(Object.values(named.getFields()), onlyRequired)
        : [name];
    });
}

/** For a field, each way to give it one barred id, and the intruder's own where it needs more. */
function attempts(field, { own, barred }: Intruder): Given[] {
  const names = argumentNames(field.args);
  const required = argumentNames(field.args, true).map((name) => [name, own[name] ?? barred[name]]);
  const others = {
    ...Object.fromEntries(required),
    ...VALID,
    ...(field.name === 'compareLenses' && { lensB: example, eventLines: undefined }),
  };
  const ids = names.includes('id') ? [...new Set(Object.values(barred))] : [];
  return [
    ...names.filter((name) => barred[name]).map((name) => ({ ...others, [name]: barred[name] })),
    ...ids.map((id) => ({ ...others, characterId: barred.characterId, id })),
  ];
}

async function call(
  api: Api,
  root: string,
  selection: string,
): Promise<{ data?: any; code?: string; message?: string }> {
  const query = `${root.toLowerCase()} { ${selection} }`;
  const socket = root === 'Subscription' && watch(api, query);
  if (socket) await until(() => socket.data.length + socket.errors.length || socket.closeCode);
  const { data, errors } = socket ? { ...socket, data: socket.data[0] } : await api.send(query);
  const code =
    socket && socket.closeCode === 4403 ? 'UNAUTHENTICATED' : errors?.[0]?.extensions.code;
  return { data, code, message: errors?.[0]?.message };
}

const REFUSALS = ['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND'];

function isAnswer({ data, code }: Awaited<ReturnType<typeof call>>): boolean {
  return code ? !REFUSALS.includes(code) : Boolean(data?.it);
}

const secretsOf = (barred: Given, ...shared: string[]) =>
  new RegExp(
    [
      'zebra',
      ...Object.entries(barred)
        .filter(([name]) => !shared.includes(name))
        .map(([, id]) => id),
    ].join('|'),
    'i',
  );

describe.each(['no key', "another workspace's key", "another user's token"])('%s', (who) => {
  /** Lists, which a barred id only narrows to nothing, and the one use that an end user has for a character. */
  const ANSWERS = {
    'no key': [],
    "another workspace's key": ['timelines'],
    "another user's token": ['startTimeline', 'timelines', 'viewer'],
  }[who]!;

  test("gets nothing from any query, mutation or subscription with another's id, and changes nothing", async () => {
    const intruder = intruders[who]!;
    const before = await everythingOf(home);
    const answered = new Set<string>();
    for (const { root, field } of ROOT_FIELDS) {
      const given = attempts(field, intruder);
      // Another workspace may well use the fields that take no id.
      if (given.length === 0 && !intruder.own.storyId) given.push(VALID);
      for (const values of given.filter(
        ({ userId }) => field.name !== 'startTimeline' || userId !== 'ada',
      )) {
        const answer = await call(intruder.api, root, `it: ${callOf(field, values)}`);
        if (isAnswer(answer)) answered.add(`${field.name} ${answer.message ?? ''}`.trim());
      }
    }
    expect([...answered].filter((name) => !ANSWERS.includes(name))).toEqual([]);
    expect(await everythingOf(home)).toBe(before);
  });

  test('finds nothing by any nested field', async () => {
    const { api, own, barred } = intruders[who]!;
    // A user's timeline shows its character, and a key its workspace.
    const secrets =
      own.userId === 'ada' ? secretsOf(barred, 'characterId', 'workspaceId') : secretsOf(barred);
    const leaks = [];
    for (const selection of new Set(nestedSelections(own, barred).values())) {
      const { data } = await api.send(`{ ${selection} }`);
      if (secrets.test(JSON.stringify(data ?? null))) leaks.push(selection);
    }
    expect(leaks).toEqual([]);
  });
});

/** Each way starts at the intruder's own things, and gives barred ids to the fields below. */
function nestedSelections(own: Given, barred: Given): Map<string, string> {
  const given = { ...barred, ...own, ...VALID, similarTo: undefined, workspaceId: undefined };
  const starts = {
    Timeline: ['timeline', 'timelineId'],
    Story: ['story', 'storyId'],
    ExperiencePackage: ['package', 'packageId'],
  };
  const selections = selectionsFrom('Query', given);
  for (const [type, [field, id]] of Object.entries(starts)) {
    for (const [name, selection] of selectionsFrom(type, { ...VALID, lensId: barred.lensId })) {
      if (name.startsWith(type) || type === 'Timeline')
        selections.set(name, `${field}(id: "${given[id!]}") { ${selection} }`);
    }
  }
  return selections;
}

test('a query that has been compiled answers as it did before, by every field', async () => {
  server.freezeClock();
  for (const selection of new Set(nestedSelections(theirs, theirs).values())) {
    // Only queries with no text in them are compiled.
    const variables = { on: true };
    const declared = ['$on: Boolean!'];
    const body = selection.replace(/(\w+): (".*?(?<!\\)")/g, (_, name, value) => {
      const variable = `v${declared.length}`;
      variables[variable] = JSON.parse(value);
      const type = /^(id|lens.)$|(?<!user)Id$/.test(name) ? 'ID!' : 'String!';
      declared.push(
        `$${variable}: ${name.endsWith('s') && name !== 'eventLines' ? `[${type}]!` : type}`,
      );
      return `${name}: $${variable}`;
    });
    const query = `query (${declared}) { ${body} __typename @include(if: $on) }`;
    const first = await home.send(query, variables);
    const refusals = await Promise.all(repeat(10, query).map((again) => home.send(again)));
    expect([query, first.status]).toEqual([query, 200]);
    expect(await home.send(query, variables)).toEqual(first);
    expect(refusals.at(-1)).toEqual(refusals[0]);
  }
});

test('a read-only key changes nothing by any field', async () => {
  const reader = await newKey(home, 'READER');
  const before = await everythingOf(home);
  const answered = new Set<string>();
  for (const { root, field } of ROOT_FIELDS) {
    const given = attempts(field, { api: reader, own: {}, barred: theirs });
    for (const values of given.length > 0 ? given : [VALID]) {
      const watches = root === 'Subscription' && !schema.getMutationType()!.getFields()[field.name];
      const answer = watches || (await call(reader, root, `it: ${callOf(field, values)}`));
      if (root !== 'Query' && answer !== true && isAnswer(answer))
        answered.add(`${field.name} ${answer.message ?? ''}`.trim());
    }
  }
  for (const selection of new Set(nestedSelections(theirs, theirs).values()))
    await reader.send(`{ ${selection} }`);
  // It may sign a browser in as itself, and that key ends with it.
  expect([...answered].filter((name) => name !== 'createSignInCode')).toEqual([]);
  expect((await everythingOf(home)).replace(/\{"keys".*/, '')).toBe(
    before.replace(/\{"keys".*/, ''),
  );
  expect((await reader.fault('{ keys { totalCount } }')).code).toBe('FORBIDDEN');
});

test('the rightful key does find the secrets by these ways, and the ways cover the schema', async () => {
  const selections = nestedSelections(theirs, theirs);
  for (const name of [
    'TimelineConnection.nodes',
    'Memory.text',
    'ExperiencePackage.priorBlock',
    'Story.file',
  ])
    expect(JSON.stringify(await home.data(`{ ${selections.get(name)} }`))).toMatch(
      secretsOf(theirs),
    );

  // The rest is reached only through the answer to a mutation or a subscription, which is refused above.
  const results = ['Mutation', 'Subscription'].flatMap((root) => [
    ...selectionsFrom(root, VALID).keys(),
  ]);
  const all = Object.values(schema.getTypeMap())
    .filter((type) => isObjectType(type) && !type.name.startsWith('__'))
    .flatMap((type: any) => Object.keys(type.getFields()).map((field) => `${type.name}.${field}`));
  expect(all.filter((name) => !selections.has(name) && !results.includes(name))).toEqual([]);
});

describe('the other doors', () => {
  async function knock({ key }: Api, path: string, body?: object): Promise<string> {
    const response = await fetch(server.url + path, {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
      headers: {
        authorization: `Bearer ${key}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      },
    });
    return response.text();
  }
  const rpc = (api: Api, timelineId: string | undefined, method: string, params = {}) =>
    knock(api, `/mcp?timeline=${timelineId}`, { jsonrpc: '2.0', id: 1, method, params });

  test('every MCP tool, and every route of the OpenAI endpoint and of transfers, is as closed', async () => {
    const agentId = await newTimeline(home, {
      characterId: await newCharacter(home),
      userId: 'zebra',
    });
    await record(home, agentId, goodEvents('zebra.ts'));
    const { tools } = JSON.parse(await rpc(home, agentId, 'tools/list')).result;
    const input = {
      text: 'Hi',
      query: 'what is kept',
      lens_id: theirs.lensId,
      package_id: theirs.packageId,
      events: [{ kind: 'edit' }],
    };
    const useTool = (api: Api, timelineId: string | undefined, { name, inputSchema }) =>
      rpc(api, timelineId, 'tools/call', {
        name,
        arguments: Object.fromEntries((inputSchema.required ?? []).map((key) => [key, input[key]])),
      });
    const chat = (user: string) => ({
      model: theirs.characterId,
      user,
      messages: [{ role: 'user', content: 'I keep a pet.' }],
    });
    expect(
      await useTool(
        home,
        theirs.timelineId,
        tools.find(({ name }) => name === 'recall'),
      ),
    ).toMatch(/zebra/);

    const before = await everythingOf(home);
    const reader = await newKey(home, 'READER');
    const answers = [];
    for (const api of [...Object.values(intruders).map((intruder) => intruder.api), reader]) {
      const said = [];
      for (const tool of tools)
        for (const id of [theirs.timelineId, agentId]) said.push(await useTool(api, id, tool));
      said.push(await knock(api, '/v1/models'));
      const refusals = [
        await knock(api, '/v1/chat/completions', chat('zebra')),
        await knock(api, `/export?timeline=${theirs.timelineId}`),
        await knock(api, '/import', {}),
        await knock(api, '/backup'),
        await knock(api, '/restore?replace=true', {}),
        await knock(api, '/metrics'),
      ];
      for (const refusal of refusals) expect(refusal).toMatch(/^\{"errors?":/);
      if (api !== reader) answers.push(...said);
    }
    expect(answers.filter((answer) => /zebra/i.test(answer))).toEqual([]);
    expect((await everythingOf(home)).replace(/\{"keys".*/, '')).toBe(
      before.replace(/\{"keys".*/, ''),
    );
  });
});
