import { expect, test } from '@jest/globals';
import type { Api } from '../support/api';
import { kindsOfSteps, newCompanion, say, sayAll, UNDO } from '../support/conversation';
import {
  ADD_EVIDENCE,
  collectionsWith,
  EDIT_TREE,
  numbersOf,
  PROPOSE,
  readTree,
} from '../support/evolution';
import { readTimeline } from '../support/operations';
import type { ScriptedModelServer } from '../support/scripted-model-server';
import { runDueReflections } from '../support/native';
import type { TestServer } from '../support/test-server';
import { until } from '../support/until';

export function testCompanion(server: TestServer, model: ScriptedModelServer): void {
  const NO_REPLY = { reply: false };
  const sleep = (api: Api, id: string) =>
    api.data('mutation ($id: ID!) { sleep(timelineId: $id) { number } }', { id });
  const flatOf = async (api: Api, id: string) => (await readTree(api, id, 'flattened')).flattened;
  const fork = async (id: string, at: number) =>
    (
      await server.owner.data(
        `mutation { forkTimeline(timelineId: "${id}", atStep: ${at}) { id } }`,
      )
    ).forkTimeline.id;

  const NEWS = 'My sister Zuleika runs an observatory and wants to hire you.';

  function scriptNews(): void {
    model.always('profile', { json: { occupation: 'A nurse.', personality: 'Kind.' } });
    model.always('scene', ({ prompt }) => {
      const events = [{ text: 'Mira is offered a post at an observatory.', significance: 'high' }];
      return { json: { context: 'A talk.', events: prompt.includes(NEWS) ? events : [] } };
    });
    model.always('proposal', (request) => {
      const evidence = numbersOf(request, 'observatory');
      return {
        json: {
          changes: [
            {
              field: 'occupation',
              merge: 'incremental',
              value: 'A nurse. Studies quasars.',
              evidence,
            },
          ],
          relationships: [{ person: 'Zuleika', role: 'mentor', evidence }],
          backstory: 'She turned to the telescopes.',
        },
      };
    });
  }

  async function reflected(id: string): Promise<void> {
    await until(async () => !(await server.platform.store.timelines.get(id))?.reflectAt);
  }

  async function afterNews(): Promise<string> {
    scriptNews();
    const id = await newCompanion(server.owner, { description: 'A kind nurse.' });
    await sayAll(server.owner, id, ['Good morning.', NEWS]);
    await sleep(server.owner, id);
    await reflected(id);
    return id;
  }

  test('grows by the same rules when a sleep ends an episode, and an edit of the past takes that back', async () => {
    const id = await afterNews();
    expect((await kindsOfSteps(server.owner, id)).slice(-4)).toEqual([
      'SLEEP',
      'PROFILE',
      'SCENE',
      'EPISODE',
    ]);
    const { prompt, step } = await say(server.owner, id, 'Hello again.', NO_REPLY);
    expect(prompt).toMatch(/A kind nurse[^]*Studies quasars[^]*mentor is Zuleika/);
    expect(prompt).not.toContain('Personality:');
    expect(await flatOf(server.owner, await fork(id, step - 2))).not.toContain('quasars');

    const edited = await say(server.owner, id, 'Never mind.', { ...NO_REPLY, replaces: 2 });
    expect(edited.prompt).not.toMatch(/quasars|Zuleika/);
    expect(
      await readTree(server.owner, id, 'episode evidence { totalCount } proposals { totalCount }'),
    ).toEqual({
      episode: 1,
      evidence: { totalCount: 0 },
      proposals: { totalCount: 0 },
    });
  });

  test('forgets what was drawn from a forgotten message, in every step, snapshot and fork', async () => {
    await server.owner.data('mutation { eraseUser(userId: "ada") }');
    const id = await afterNews();
    for (let n = 0; n < 45; n++)
      await server.owner.data(EDIT_TREE, {
        id,
        input: { fields: [{ field: 'HOBBIES', value: `Hobby ${n}.` }] },
      });
    const forked = await fork(id, 51);
    const words = /Zuleika|observatory|quasars|telescopes/i;
    expect(await collectionsWith(server, words)).toEqual(['timelines', 'steps', 'memories']);

    const { memories } = await readTimeline(server.owner, id, 'memories { nodes { id text } }');
    const news = memories.nodes.find(({ text }: any) => text === NEWS);
    await server.owner.data(`mutation { forget(memoryId: "${news.id}") }`);
    expect(await collectionsWith(server, words)).toEqual([]);
    expect(await flatOf(server.owner, forked)).toBe(
      'Name: "Mira"\nOccupation: "A nurse."\nPersonality: "Kind."\nHobbies: "Hobby 43."',
    );
  });

  test('catches up on a conversation that the model did not answer about', async () => {
    scriptNews();
    const id = await newCompanion(server.owner);
    model.next('scene', { status: 500 });
    for (const text of [NEWS, 'Good night.']) {
      expect(await flatOf(server.owner, id)).not.toContain('quasars');
      await say(server.owner, id, text, NO_REPLY);
      await sleep(server.owner, id);
      await reflected(id);
    }
    expect(await flatOf(server.owner, id)).toContain('quasars');
    await runDueReflections(server.platform);
    expect(model.requestsFor('scene')).toHaveLength(3);
  });

  test('is not read when it is set not to evolve', async () => {
    const id = await newCompanion(server.owner, { parameters: { evolves: false } });
    await say(server.owner, id, NEWS, NO_REPLY);
    await sleep(server.owner, id);
    await reflected(id);
    expect(model.requestsFor('scene')).toEqual([]);
  });

  test("takes a person's evidence and proposals through the gates, and keeps them through an edit", async () => {
    const { owner } = server;
    const id = await newCompanion(owner, { parameters: { evolves: false } });
    const observe = async (text: string) =>
      (await owner.data(ADD_EVIDENCE, { id, input: { text, significance: 'MEDIUM' } })).addEvidence;
    const propose = async (value: string, ...cited: any[]) => {
      const input = {
        field: 'hobbies',
        merge: 'REPLACEMENT',
        value,
        citations: cited.map((one) => one.id),
      };
      return (await owner.data(PROPOSE, { id, input })).proposeChange;
    };
    await say(owner, id, 'Hello.', NO_REPLY);
    const [first, second] = [await observe('She rowed.'), await observe('She rowed again.')];
    expect(await propose('Rowing.', first)).toMatchObject({ accepted: false, gate: 'EVIDENCE' });
    expect(await propose('Rowing.', first, second)).toMatchObject({ accepted: true });

    await say(owner, id, 'Good day.', { ...NO_REPLY, replaces: 1 });
    expect(
      await readTree(owner, id, 'evidence { nodes { id status } } proposals { totalCount }'),
    ).toEqual({
      evidence: { nodes: [second, first].map((entry) => ({ id: entry.id, status: 'USED' })) },
      proposals: { totalCount: 2 },
    });

    const later = [await observe('She sailed.'), await observe('She sailed again.')];
    await sleep(owner, id);
    expect(await propose('Sailing.', ...later)).toMatchObject({ gate: 'COOLDOWN' });
    await sleep(owner, id);
    const { step } = await propose('Sailing.', ...later);
    expect(await flatOf(owner, id)).toContain('Sailing.');
    await owner.data(UNDO, { id, step });
    expect(await flatOf(owner, id)).toContain('Rowing.');
  });
}
