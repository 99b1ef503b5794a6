import { beforeAll, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { apiAt, type Api } from '../support/api';
import { launch, ROOT } from '../support/cli';
import { memoriesOf, say, TAKE_TURN, UNDO } from '../support/conversation';
import { EDIT_TREE, MEET, readMember, readTree } from '../support/evolution';
import { readTimeline } from '../support/operations';
import type { TestServer } from '../support/test-server';

export function testSerial(server: TestServer): void {
  const NO_REPLY = { reply: false };
  const flatOf = async (api: Api, id: string) => (await readTree(api, id, 'flattened')).flattened;

  let id: string;
  beforeAll(async () => {
    [{ id }] = (await server.owner.data('{ stories { nodes { id } } }')).stories.nodes;
  });
  const flatAt = async (speaker: string, scene: number, more = '') =>
    (await readMember(server.owner, id, speaker, `tree(scene: ${scene} ${more}) { flattened }`))
      .tree.flattened;
  const meet = async (speaker: string, scene: number, userId = 'ada') =>
    (await server.owner.data(MEET, { id, speaker, scene, userId })).startTimelineAtScene.id;

  test('changes a heart only once sixteen episodes bear it out, and says what it rests on', async () => {
    expect(await flatAt('Odile', 18)).toContain('Expects to be cheated');
    expect(await flatAt('Odile', 19)).toContain('Takes people at their word');
    expect(await flatAt('Odile', 19, 'static: true')).toBe(await flatAt('Odile', 0));
    const fields = 'episode gate source evidence { scene source }';
    const query = `tree { proposals(field: PERSONALITY) { nodes { ${fields} } } }`;
    const { nodes } = (await readMember(server.owner, id, 'odile', query)).tree.proposals;
    expect(
      nodes.map(({ episode, gate, evidence }: any) => [episode, gate, evidence.length]),
    ).toEqual([
      [16, null, 16],
      [12, 'EVIDENCE', 12],
      [3, 'EVIDENCE', 3],
    ]);
    expect(nodes[2]).toMatchObject({
      source: 'SCRIPTED',
      evidence: [{ scene: 1, source: 'SCRIPTED' }, {}, {}],
    });
  });

  test('lets a mood pass', async () => {
    expect(await flatAt('Tomas', 7)).toMatch(/The village baker[^]*Sunny[^]*intense anger/);
    expect(await flatAt('Tomas', 9)).toMatch(/The village baker[^]*Sunny[^]*"joy"/);
  });

  test('joins and parts a couple on both sides', async () => {
    const query =
      'tree { relationshipHistory { nodes { episode reasons relationships { text } } } }';
    const historyOf = async (speaker: string) =>
      (await readMember(server.owner, id, speaker, query)).tree.relationshipHistory.nodes;
    expect((await historyOf('Wren')).at(-1)).toEqual({
      episode: 5,
      reasons: ['The other has long called them a couple.'],
      relationships: [{ text: 'boyfriend is Tomas' }],
    });
    expect((await historyOf('Tomas'))[0]).toMatchObject({
      episode: 13,
      reasons: ['The other calls them an ex.'],
      relationships: [{}, {}, { text: 'ex-girlfriend is Wren' }],
    });
  });

  test('pages through evidence, also within one step', async () => {
    const ids: string[] = [];
    for (let after = null, more = true; more;) {
      const query = `tree { evidence(first: 1, after: ${JSON.stringify(after)}) {
        totalCount nodes { id } pageInfo { hasNextPage endCursor } } }`;
      const { evidence }: any = (await readMember(server.owner, id, 'Odile', query)).tree;
      ids.push(evidence.nodes[0].id);
      ({ endCursor: after, hasNextPage: more } = evidence.pageInfo);
      expect(evidence.totalCount).toBe(17);
    }
    expect(new Set(ids).size).toBe(17);
  });

  test('lets a character be met who knows nothing later, and nothing that they missed', async () => {
    const knownTo = async (timelineId: string) =>
      (await say(server.owner, timelineId, 'Is she leaving on a ship?', NO_REPLY)).prompt +
      (await memoriesOf(server.owner, timelineId, 'ship'));
    const tomas = await knownTo(await meet('Tomas', 14));
    expect(tomas).toContain('girlfriend is Wren');
    expect(tomas).toContain('flood');
    expect(tomas).not.toMatch(/Halcyon|ex-girlfriend|Harl/);
    expect(await knownTo(await meet('Odile', 11))).not.toContain('Halcyon');
    expect(await knownTo(await meet('Odile', 12))).toContain('Halcyon');
    expect(await knownTo(await meet('Odile', 19))).not.toContain('trusts nobody');
  });

  test("gives each user a past of their own, with the story's reasons", async () => {
    const [own, other] = [await meet('Wren', 19, 'ada'), await meet('Wren', 19, 'bob')];
    const why = 'why(path: "persona.occupation.value") { nodes { step { number kind } } }';
    const [latest] = (await readTimeline(server.owner, own, why)).why.nodes;
    expect(latest.step.kind).toBe('EPISODE');
    await server.owner.data(UNDO, {
      id: own,
      step: latest.step.number,
      path: 'persona.occupation',
    });
    expect(await flatOf(server.owner, own)).toContain('Occupation: "Deckhand');

    const { memories } = await readTimeline(
      server.owner,
      own,
      'memories(first: 100) { nodes { id text } }',
    );
    const theft = memories.nodes.find(({ text }: any) => text.includes('Harl'));
    await server.owner.data(`mutation { forget(memoryId: "${theft.id}") }`);
    const steps = 'steps(first: 100) { nodes { changes { from to } } }';
    expect(JSON.stringify(await readTimeline(server.owner, own, steps))).not.toContain('Harl');
    expect(await memoriesOf(server.owner, other)).toContain('Harl');
    expect(await flatOf(server.owner, other)).toContain('Occupation: "Rigger');
  });

  test('refuses what does not fit, and whoever may not see it', async () => {
    const { owner } = server;
    const { timeline } = await readMember(owner, id, 'Wren', 'timeline { id }');
    const turn = { input: { timelineId: timeline.id, text: 'Hello.', ...NO_REPLY } };
    expect((await owner.fault(TAKE_TURN, turn)).message).toContain('startTimelineAtScene');
    expect((await owner.fault(MEET, { id, speaker: 'Wren', scene: 20 })).message).toContain(
      '0 to 19',
    );
    expect((await owner.fault(MEET, { id, speaker: 'Boy' })).message).toContain('Odile, ');
    const stranger = await server.newWorkspace();
    expect((await stranger.fault(MEET, { id, speaker: 'Wren' })).code).toBe('NOT_FOUND');

    const { createUserToken } = await owner.data(
      'mutation { createUserToken(userId: "ada") { secret } }',
    );
    const ada = apiAt(server.url, createUserToken.secret);
    const own = await meet('Wren', 1);
    expect(await flatOf(ada, own)).toContain('Deckhand');
    expect((await ada.fault(MEET, { id, speaker: 'Wren' })).code).toBe('FORBIDDEN');
    expect((await ada.fault(EDIT_TREE, { id: own, input: {} })).code).toBe('FORBIDDEN');
  });

  test('runs the commands of its manual', async () => {
    const manual = readFileSync(`${ROOT}docs/guides/evolution.md`, 'utf8');
    const commands = [...manual.matchAll(/^```sh\n([^]*?)^```/gm)].map(([, text]) => text).join('');
    const mien = `mien() { "${process.execPath}" dist/mien.js "$@"; }`;
    const variables = { MIEN_HOME: server.home, MIEN_URL: server.url, MIEN_KEY: server.owner.key };
    const { status, stdout, stderr } = await launch(
      'bash',
      ['-ec', `${mien}\n${commands}`],
      variables,
    ).ended;
    expect({ status, stderr }).toMatchObject({ status: 0 });
    expect(stdout).toMatch(/Expects to be cheated[^]*needs entries from 16 episodes[^]*Accepted/);
  });
}
