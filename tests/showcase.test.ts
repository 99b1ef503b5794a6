import { beforeAll, describe, expect, test } from '@jest/globals';
import { apiAt, type Api } from './support/api';
import {
  goodEvents,
  MINUTE,
  newPackage,
  newTimeline,
  publish,
  readPackage,
  readTimeline,
  repeat,
  SHOWCASE,
  showcaseIds,
  swap,
  withdraw,
} from './support/operations';
import { useServer } from './support/test-server';
import { until } from './support/until';

const server = useServer();
const FIELDS = `id example tags flags weight publishedAt lens {
  origin { model profileHash } workContext { techStack domain }
  emotionProfile { dominantAxis } stateDistribution { name }
}`;
let author: Api;
let reader: Api;

const everything = async (): Promise<any[]> =>
  (await reader.data(`{ showcase(first: 100) { nodes { ${FIELDS} } } }`)).showcase.nodes;
const idsOf = (packages: any[]) => packages.map(({ id }) => id);

beforeAll(async () => {
  [author, reader] = [await server.newWorkspace(), await server.newWorkspace()];
  // With the clock stopped, these five tie in weight and in age.
  server.freezeClock();
  server.advance(MINUTE);
  for (const model of ['model-a', 'model-a', 'model-b', 'model-b', 'Model-C']) {
    const workContext = { techStack: ['C++'], domain: ['games'] };
    await publish(author, await newPackage(author, { model, workContext }));
  }
  const companion = await newTimeline(author, { profile: 'conversation' });
  const events = repeat(20, { kind: 'warmth' });
  await publish(author, await newPackage(author, { timelineId: companion, events }));
  server.advance(MINUTE);
  const adopted = await publish(author, await newPackage(author));
  await swap(reader, await newTimeline(reader), adopted);
});

test('at least 12 examples are seeded, and a sentence finds the one that means the same', async () => {
  expect((await showcaseIds(reader, { filter: { example: true } })).length).toBeGreaterThanOrEqual(
    12,
  );
  const { showcase } = await reader.data(
    '{ showcase(search: "make my program run faster", first: 1) { nodes { summary example } } }',
  );
  expect(showcase.nodes).toEqual([{ summary: expect.stringMatching(/^Profiling/), example: true }]);
});

describe('filters', () => {
  /** For each filter, the values that a package has. */
  const VALUES: Record<string, (found: any) => unknown[]> = {
    profileHash: ({ lens }) => [lens.origin.profileHash],
    model: ({ lens }) => [lens.origin.model],
    tags: ({ tags }) => tags,
    techStack: ({ lens }) => lens.workContext.techStack,
    domain: ({ lens }) => lens.workContext.domain,
    flags: ({ flags }) => flags,
    dominantAxis: ({ lens }) => [lens.emotionProfile.dominantAxis],
    dominantState: ({ lens }) => [lens.stateDistribution[0].name.toUpperCase()],
    example: ({ example }) => [example],
  };

  test.each(Object.entries(VALUES))(
    '%s passes just the packages that have the value, with and without search',
    async (name, valuesOf) => {
      const all = await everything();
      const values = [...new Set(all.flatMap(valuesOf))];
      expect(values.length).toBeGreaterThan(1);
      for (const value of values.slice(0, 4)) {
        const expected = idsOf(all.filter((found) => valuesOf(found).includes(value)));
        const filter = { [name]: value };
        expect(await showcaseIds(reader, { filter })).toEqual(expected);
        expect((await showcaseIds(reader, { filter, search: 'tests' })).sort()).toEqual(
          expected.sort(),
        );
      }
    },
  );

  test('every part must be met, in any spelling', async () => {
    const count = async (filter: object) =>
      (await reader.data(SHOWCASE, { filter })).showcase.totalCount;
    expect(await count({ techStack: ['c++', 'TypeScript'] })).toBe(5);
    expect(await count({ techStack: ['c++'], model: 'model-c' })).toBe(1);
    expect(await count({ domain: ['games', 'security'] })).toBe(0);
    expect(await count({ domain: [], model: null })).toBe((await everything()).length);
  });
});

describe('orders and pages', () => {
  test.each([
    ['WEIGHT', ({ weight }: any) => -weight.toFixed(9)],
    ['NEWEST', ({ publishedAt }: any) => -Date.parse(publishedAt)],
    ['OLDEST', ({ publishedAt }: any) => Date.parse(publishedAt)],
  ])('%s lists each package once, ties included', async (orderBy, rankOf) => {
    const all = await everything();
    const paged = await showcaseIds(reader, { orderBy, first: 2 });
    expect([...paged].sort()).toEqual(idsOf(all).sort());
    const ranks = paged.map((id) => rankOf(all.find((found) => found.id === id)));
    expect(ranks).toEqual([...ranks].sort((one, other) => one - other));
    expect(new Set(ranks).size).toBeLessThan(ranks.length);
  });

  test('search and likeness page as they list, nearest first', async () => {
    const [adopted] = await everything();
    for (const order of [{ search: 'editing files' }, { similarTo: adopted.id }]) {
      const { edges, totalCount } = (await reader.data(SHOWCASE, order)).showcase;
      const similarities = edges.map(({ similarity }: any) => similarity);
      expect(similarities).toEqual([...similarities].sort((one, other) => other - one));
      expect(edges).toHaveLength(totalCount);
      expect(await showcaseIds(reader, { ...order, first: 4 })).toEqual(
        edges.map(({ node }: any) => node.id),
      );
    }
  });

  test('likeness puts the same way of working first, and stays within one profile', async () => {
    const all = await everything();
    const coding = all.filter(
      ({ lens }) => lens.origin.profileHash === all[0].lens.origin.profileHash,
    );
    const twins = idsOf(coding.filter(({ example }) => !example));
    const alike = await showcaseIds(reader, { similarTo: all[0].id });
    expect(alike.slice(0, twins.length).sort()).toEqual(twins.sort());
    expect(alike.sort()).toEqual(idsOf(coding).sort());
  });

  test('two orders, a foreign cursor and an oversized page are refused', async () => {
    const { endCursor } = (await reader.data(SHOWCASE, { first: 1 })).showcase.pageInfo;
    for (const variables of [
      { search: 'tests', orderBy: 'NEWEST' },
      { orderBy: 'NEWEST', after: endCursor },
      { search: 'tests', after: endCursor },
      { after: 'nonsense' },
      { first: 101 },
      { first: -1 },
    ]) {
      expect((await reader.fault(SHOWCASE, variables)).code).toBe('BAD_USER_INPUT');
    }
  });
});

test('a withdrawn package leaves the showcase, and its wearer keeps the lens', async () => {
  const id = await publish(author, await newPackage(author));
  const wearer = await newTimeline(reader);
  await swap(reader, wearer, id);
  await withdraw(author, id);

  for (const order of [{}, { search: 'editing files' }]) {
    expect(await showcaseIds(reader, order)).not.toContain(id);
  }
  expect(await readPackage(reader, id, 'id')).toBeNull();
  expect(await readPackage(author, id, 'status')).toEqual({ status: 'WITHDRAWN' });
  expect(await readTimeline(reader, wearer, 'lens { id }')).toEqual({ lens: { id } });
  await expect(swap(reader, await newTimeline(reader), id)).rejects.toThrow('NOT_FOUND');
});

test('what one server publishes, rewords or withdraws, the next search on another knows', async () => {
  const elsewhere = apiAt((await server.startPeer()).url, reader.key);
  const best = async (search: string) =>
    (await elsewhere.data(SHOWCASE, { search, first: 1 })).showcase.edges[0].node.id;
  const id = await newPackage(author);
  expect(await best('astronomy')).not.toBe(id);
  await publish(author, id, 'Steering a telescope towards distant stars.');
  expect(await best('astronomy')).toBe(id);
  await publish(author, id, 'Scaling recipes for bread and cakes.');
  expect(await best('baking')).toBe(id);
  await withdraw(author, id);
  expect(await best('baking')).not.toBe(id);
});

test('pages and counts follow every publishing, use and withdrawal at once', async () => {
  const filter = { model: 'newcomer' };
  const shown = async () =>
    (
      await reader.data(
        'query ($filter: ShowcaseFilter) { showcase(filter: $filter) { totalCount nodes { id summary weight } } }',
        { filter },
      )
    ).showcase;
  expect(await shown()).toEqual({ totalCount: 0, nodes: [] });
  await until(() => server.platform.catalogue.state() === 'loaded');

  const older = await publish(author, await newPackage(author, filter));
  server.advance(MINUTE);
  const newer = await publish(
    author,
    await newPackage(author, { ...filter, events: goodEvents('b.ts') }),
  );
  const before = await shown();
  expect(idsOf(before.nodes)).toEqual([newer, older]);

  await swap(reader, await newTimeline(reader), older);
  const [adopted] = (await shown()).nodes;
  expect(adopted.id).toBe(older);
  expect(adopted.weight).toBeGreaterThan(before.nodes[1].weight);

  await author.data(`mutation { publishPackage(id: "${newer}", summary: "Reworded.") { id } }`);
  await withdraw(author, older);
  expect(await shown()).toMatchObject({
    totalCount: 1,
    nodes: [{ id: newer, summary: 'Reworded.' }],
  });
});
