import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { CODING_PROFILE } from '@mien/lens';
import type { RunningServer } from '@mien/server';
import { apiAt, type Api } from './support/api';
import { EDIT_STATE } from './support/conversation';
import {
  EDIT,
  edit,
  forget,
  memoriesOf,
  placesWith,
  recallTexts,
  REMEMBER,
  remember,
  say,
  sleep,
  textsOf,
} from './support/memories';
import {
  endSession,
  fork,
  goodEvents,
  newCharacter,
  newKey,
  newTimeline,
  publish,
  readPackage,
  readTimeline,
  record,
  repeat,
  showcaseIds,
  swap,
} from './support/operations';
import { PLAIN_ANALYSIS, startScriptedModelServer } from './support/scripted-model-server';
import { useServer } from './support/test-server';

const model = await startScriptedModelServer();
const MODELS = {
  OPENAI_BASE_URL: model.baseUrl,
  MIEN_CHAT_MODEL: 'voice',
  MIEN_ANALYSIS_MODEL: 'analyst',
};
const server = useServer(() => MODELS);
let api: Api;
let peer: RunningServer;

const other = () => apiAt(peer.url, api.key);
const fresh = (userId = 'ada') => newTimeline(api, { profile: 'conversation', userId });
const placesOf = (words: RegExp) => placesWith(server.platform.store, words);
const idOf = async (id: string, text: string) =>
  (await memoriesOf(api, id)).find((memory) => memory.text === text).id;
const turnsOf = async (id: string) =>
  (await readTimeline(api, id, 'turns { nodes { text reply } }')).turns.nodes;

async function chat(id: string, text: string, reply: string, analysis = {}): Promise<any> {
  model.next('analysis', { json: { ...PLAIN_ANALYSIS, ...analysis } });
  model.next('reply', reply);
  const turn = await say(api, id, text, { reply: true });
  expect(turn.analysisFailure).toBeNull();
  return turn;
}

beforeAll(async () => {
  api = server.owner;
  peer = await server.startPeer(MODELS);
});
beforeEach(model.reset);
afterAll(model.close);

describe('a secret that has spread', () => {
  const SECRET = 'Stop joking, my sister Wilhelmina is in the Tromsø clinic.';
  const WORDS = /wilhelmina|tromsø|clinic/i;
  const NUMBERS = `steps(first: 50) { nodes { state {
    affection beliefs { value strain } dials { value } emotion { intensity }
  } } }`;
  let id: string;
  let child: string;
  let numbers: unknown;

  beforeAll(async () => {
    id = await fresh();
    await chat(id, 'I keep bees.', 'Bees are good company.');
    await chat(id, SECRET, 'I am so sorry about her.', {
      relevance: 0.9,
      desirability: -0.6,
      emotion: 'sadness',
      intensity: 0.8,
      memories: ["The user's sister Wilhelmina is in the Tromsø clinic."],
      notes: [{ kind: 'learned', text: 'Wilhelmina is in a clinic.' }],
      new_beliefs: [{ name: 'Clinic visits', statement: 'Wilhelmina needs me.', value: 0.6 }],
    });
    await chat(id, `I said: ${SECRET} And I bake bread.`, 'Is Wilhelmina better? Bread is good.', {
      memories: ['Wilhelmina, a sister, is ill in Tromsø.', 'The user likes to bake bread.'],
      evidence: [{ key: 'clinic_visits', target: 1, relevance: 0.9 }],
    });
    const quote = 'Stop joking, my sister Wilhelmina';
    const adjustment = { quote, reason: 'The clinic is no joke.', dial: 'humor' };
    model.next('review', { json: { adjustments: [{ ...adjustment, direction: 'decrease' }] } });
    await api.data('mutation ($id: ID!) { reviewDrift(timelineId: $id) { number } }', { id });
    await sleep(api, id);
    child = await fork(api, id);
    await chat(child, 'Any news?', 'Your sister is in the Tromsø clinic. The sun is out.');
    await edit(api, child, await idOf(child, SECRET), { pinned: true });
    for (const each of [id, child]) await recallTexts(other(), each, 'sister');
    numbers = await readTimeline(api, child, NUMBERS);

    const before = (await placesOf(WORDS)).join('\n');
    for (const place of [
      'notes',
      'newBelief',
      'evidence',
      'quote',
      'reply',
      'state.beliefs',
      ' / ',
    ])
      expect(before).toContain(place);
    expect(await forget(api, await idOf(id, SECRET))).toBe(true);
  });

  test('is in no document once it is forgotten', async () => {
    expect(await placesOf(WORDS)).toEqual([]);
  });

  test('leaves the numbers, and the memories and sentences about other things', async () => {
    expect(await readTimeline(api, child, NUMBERS)).toEqual(numbers);
    expect(await turnsOf(child)).toEqual([
      { text: 'I keep bees.', reply: 'Bees are good company.' },
      { text: '[forgotten]', reply: '[forgotten]' },
      { text: 'I said: [forgotten]. And I bake bread.', reply: '[forgotten] Bread is good.' },
      { text: 'Any news?', reply: '[forgotten] The sun is out.' },
    ]);
    expect(await textsOf(api, id)).toEqual([
      'The user likes to bake bread.',
      'I said: [forgotten]. And I bake bread.',
      'I keep bees.',
    ]);
  });

  test('is in no recall or prompt of any fork, on any server, also after a restart', async () => {
    async function check(through: Api) {
      for (const each of [id, child, await fork(api, id, 2)]) {
        const filter = { kinds: ['TOLD', 'TURN', 'EXTRACTED', 'CONSOLIDATED'] };
        const recalled = await recallTexts(through, each, SECRET, { filter });
        await say(through, each, 'How is my sister?', { reply: true });
        const past = await readTimeline(
          through,
          each,
          'turns { nodes { prompt recalled { text } } }',
        );
        expect(JSON.stringify([recalled, past])).not.toMatch(WORDS);
      }
    }
    await check(api);
    await check(other());
    await peer.stop();
    peer = await server.startPeer(MODELS);
    await check(other());
    expect(model.requestsFor('reply')).toHaveLength(9);
    expect(model.requests.map(({ prompt }) => prompt).join()).not.toMatch(WORDS);
  });
});

describe('forgetting goes no further than it must', () => {
  test('a fact takes its message along, but not the other facts in it', async () => {
    const id = await fresh();
    const memories = ['The user has asthma.', 'The user plays chess.'];
    await chat(id, 'I have asthma, and I play chess.', 'I see.', { memories });
    await forget(api, await idOf(id, memories[0]!));
    expect(await textsOf(api, id)).toEqual([memories[1]]);
    expect(await placesOf(/asthma/)).toEqual([]);
  });

  test('earlier replies, known names, other numbers and other users stay', async () => {
    const [id, strangers] = [await fresh(), await fresh('bo')];
    const secret = 'Dear Agent, my locker in Paris is 4821';
    await chat(id, 'Name a city.', 'I would say Paris.');
    await remember(api, strangers, secret);
    const [first] = await remember(api, id, secret, `${secret}9`);
    await chat(id, 'Who are you?', 'I am Agent.');
    const turns = await turnsOf(id);
    expect([await forget(api, first.id), await forget(api, first.id)]).toEqual([true, false]);
    expect(await turnsOf(id)).toEqual(turns);
    expect(await textsOf(api, id, { filter: { kinds: ['TOLD'] } })).toEqual([`${secret}9`]);
    expect(await textsOf(api, strangers)).toEqual([secret]);
  });
});

test('every wording that a memory has had goes with it, and it can be told anew', async () => {
  const id = await fresh();
  const [memory] = await remember(api, id, 'I owe Zebedee money.');
  await edit(api, id, memory.id, { text: 'I owe Zebulon money.' });
  await forget(api, memory.id);
  expect(await placesOf(/Zebedee|Zebulon/)).toEqual([]);
  expect(await remember(api, id, memory.text)).toMatchObject([{ strength: 1 }]);
});

test('a fact that was set by hand loses its quote of a forgotten memory', async () => {
  const id = await fresh();
  const [memory] = await remember(api, id, 'My brother Ozymandias is in prison.');
  const fact = `She was told: ${memory.text} She keeps quiet.`;
  await api.data(EDIT_STATE, {
    id,
    input: { knowledge: [{ name: 'brother', fact, status: 'AWARE' }] },
  });
  const child = await fork(api, id);
  await forget(api, memory.id);
  expect(await placesOf(/Ozymandias/)).toEqual([]);
  expect((await readTimeline(api, child, 'state { knowledge { fact } }')).state.knowledge).toEqual([
    { fact: 'She was told: [forgotten]. She keeps quiet.' },
  ]);
});

describe('with an analysis model', () => {
  test('a fact in the words of its message is one memory, and no reply leaves any', async () => {
    const id = await fresh();
    await chat(id, 'I row boats.', 'I once rowed to Capri.', { memories: ['I row boats.'] });
    await api.data('mutation ($id: ID!) { regenerateReply(timelineId: $id) { step } }', { id });
    await chat(id, 'Go on.', 'Gladly.', { memories: ['The user said: I row boats.'] });
    expect(await memoriesOf(api, id)).toMatchObject([
      { text: 'Go on.' },
      { text: 'I row boats.', kind: 'TURN', strength: 1 },
    ]);
  });

  test('what is pinned, what shook the character and what is relevant all come to mind', async () => {
    const id = await fresh();
    await remember(
      api,
      id,
      { text: 'Call me Captain.', pinned: true },
      'I am allergic to peanuts.',
    );
    const fear = { relevance: 1, desirability: -1, emotion: 'fear', intensity: 1 };
    const belief = { name: 'Danger', statement: 'No place is safe.', value: 0.7 };
    await chat(id, 'The house burned down!', 'Oh no.', { ...fear, new_beliefs: [belief] });
    for (let step = 0; step < 15; step++) await remember(api, id, `Stamp ${step} is green.`);
    const inMind = async (text: string) =>
      (await chat(id, text, 'Yes.')).recalled.map((memory: any) => memory.text);
    expect(await inMind('Which stamp is green?')).toEqual(
      expect.arrayContaining(['Call me Captain.', 'The house burned down!']),
    );

    for (const [night, text] of repeat(8, 'Wolves howl').entries())
      await chat(id, `${text} on night ${night}!`, 'Oh no.', fear);
    expect(await inMind('May I eat this nut bar?')).toContain('I am allergic to peanuts.');
  });
});

describe('users', () => {
  const ERASE = 'mutation ($userId: String!) { eraseUser(userId: $userId) }';
  async function tokenOf(userId: string): Promise<Api> {
    const query = 'mutation ($userId: String!) { createUserToken(userId: $userId) { secret } }';
    return apiAt(api.url, (await api.data(query, { userId })).createUserToken.secret);
  }

  test('of one character reach only their own memories', async () => {
    const characterId = await newCharacter(api, 'conversation');
    const mine = await newTimeline(api, { characterId, userId: 'cy' });
    const theirs = await newTimeline(api, { characterId, userId: 'di' });
    const [memory] = await remember(api, theirs, 'I collect thimbles.');
    const cy = await tokenOf('cy');
    const change = { memoryId: memory.id, input: { pinned: true } };

    expect((await say(api, mine, 'What do I collect?')).prompt).not.toContain('thimbles');
    for (const caller of [cy, await server.newWorkspace()]) {
      expect(await readTimeline(caller, theirs, 'memories { totalCount }')).toBeNull();
      expect(await caller.data(`{ memory(id: "${memory.id}") { id } }`)).toEqual({ memory: null });
      expect(await forget(caller, memory.id)).toBe(false);
      for (const id of [mine, theirs])
        expect((await caller.fault(EDIT, { id, ...change })).code).toBe('NOT_FOUND');
      const told = { id: theirs, memories: [{ text: 'Hello.' }] };
      expect((await caller.fault(REMEMBER, told)).code).toBe('NOT_FOUND');
    }
    for (const caller of [cy, await newKey(api, 'READER')])
      expect((await caller.fault(ERASE, { userId: 'di' })).code).toBe('FORBIDDEN');
    expect(await memoriesOf(api, theirs)).toEqual([memory]);
  });

  test('are erased whole, with their forks and tokens', async () => {
    const [id, kept] = [await fresh('quillon'), await fresh()];
    const token = await tokenOf('quillon');
    await remember(api, kept, 'I knit.');
    await chat(id, 'I breed axolotls.', 'Axolotls!', { memories: ['The user breeds axolotls.'] });
    await sleep(api, id);
    await remember(api, await fork(api, id), 'My axolotl is pink.');
    await recallTexts(other(), id, 'pets');

    expect(await token.data(ERASE, { userId: 'quillon' })).toEqual({ eraseUser: 2 });
    expect(await placesOf(new RegExp(`axolotl|quillon|${id}`, 'i'))).toEqual([]);
    expect(await readTimeline(other(), id, 'recall(query: "pets") { score }')).toBeNull();
    expect((await token.fault('{ viewer { id } }')).code).toBe('UNAUTHENTICATED');
    expect(await textsOf(api, kept)).toEqual(['I knit.']);
  });

  async function workOn(path: string, userId: string, characterId?: string): Promise<string> {
    const id = await newTimeline(api, { userId, characterId });
    await record(api, id, goodEvents(path));
    return (await endSession(api, id)).package.id;
  }

  test('take the packages of their sessions along, and wearers keep only the numbers', async () => {
    const [characterId, stranger] = [await newCharacter(api), await server.newWorkspace()];
    const hidden = await workOn('src/xylem/a.ts', 'yorick', characterId);
    const shown = await publish(api, await workOn('src/xylem/b.ts', 'yorick'));
    const text = JSON.stringify({ ...CODING_PROFILE, name: 'patient', releaseAfterChecks: 5 });
    await api.data('mutation ($text: String!) { addEmotionProfile(text: $text) { hash } }', {
      text,
    });
    const { translateLens } = await api.data(
      `mutation { translateLens(lensId: "${hidden}", profile: "patient") { __typename } }`,
    );
    expect(translateLens.__typename).toBe('LensTranslated');
    const wearer = await newTimeline(stranger);
    await swap(stranger, wearer, shown);
    const lens = () =>
      readTimeline(stranger, wearer, 'lens { id emotionProfile { dominantAxis } }');
    const worn = await lens();
    expect(await showcaseIds(other(), { search: 'xylem' })).toContain(shown);
    await api.data(`mutation { deleteCharacter(id: "${characterId}") }`);

    await api.data(ERASE, { userId: 'yorick' });
    expect(await placesOf(/xylem|yorick/i)).toEqual([]);
    for (const id of [hidden, shown]) expect(await readPackage(api, id, 'id')).toBeNull();
    expect(await showcaseIds(other(), { search: 'xylem' })).not.toContain(shown);
    expect(await lens()).toEqual(worn);
  });

  test("leave a package that another user's session gave too, and may give it again", async () => {
    const id = await workOn('src/shared.ts', 'eve');
    expect(await workOn('src/shared.ts', 'fay')).toBe(id);
    const whole = await readPackage(api, id, 'status priorBlock');
    await api.data(ERASE, { userId: 'eve' });
    expect(await readPackage(api, id, 'status priorBlock')).toEqual(whole);
    await api.data(ERASE, { userId: 'fay' });
    expect(await readPackage(api, id, 'id')).toBeNull();
    await workOn('src/shared.ts', 'fay');
    expect(await readPackage(api, id, 'status priorBlock')).toEqual(whole);
  });
});

test("a deleted character's lens stays with its wearers", async () => {
  const characterId = await newCharacter(api);
  const [author, wearer] = [await newTimeline(api, { characterId }), await newTimeline(api)];
  await record(api, author, goodEvents());
  const lensId = (await endSession(api, author)).package.id;
  await swap(api, wearer, lensId);
  const query = 'mutation ($characterId: ID!) { deleteCharacter(id: $characterId) }';
  expect(await api.data(query, { characterId })).toEqual({ deleteCharacter: 1 });
  expect(await readTimeline(api, author, 'id')).toBeNull();
  expect(await readTimeline(api, wearer, 'lens { id }')).toEqual({ lens: { id: lensId } });
  expect((await api.fault(query, { characterId })).code).toBe('NOT_FOUND');
});
