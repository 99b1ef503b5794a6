import { facetValue, flagNames } from '@mien/lens';
import { issueKey } from '@mien/platform';
import type { PackageRow, Store } from '@mien/store';
import type { Dice } from '../dice';
import { LENS_FIELDS } from './lens-fields';
import type { Workload } from './load';

const NEXT_PAGE_SHARE = 0.6;
/** How often a list has no, one and two conditions. */
const CONDITIONS = { 0: 0.3, 1: 0.5, 2: 0.2 };

const PAGE = `query ($filter: ShowcaseFilter, $orderBy: ShowcaseOrder, $after: String) {
  showcase(filter: $filter, orderBy: $orderBy, after: $after, first: 20) {
    nodes { id summary tags flags weight publishedAt lens { ${LENS_FIELDS} } }
    pageInfo { hasNextPage endCursor }
  }
}`;
const WITHDRAW = 'mutation ($id: ID!) { withdrawPackage(id: $id) { id } }';

interface Answer {
  showcase: { pageInfo: { hasNextPage: boolean; endCursor: string } };
}

type Listed = Pick<PackageRow, '_id' | 'workspaceId' | 'flags' | 'facets'>;

/** Conditions that a package meets, so that filters are as common as what they ask for. */
function filterLike({ facets = [], flags }: Listed, dice: Dice): object {
  const conditions = [
    { model: facetValue(facets, 'model') },
    { techStack: facetValue(facets, 'techStack') },
    { dominantAxis: facetValue(facets, 'dominantAxis')?.toUpperCase() },
    { flags: dice.pick(flagNames(flags))?.toUpperCase() },
  ];
  const length = Number(dice.weighted(CONDITIONS));
  return Object.assign({}, ...Array.from({ length }, () => dice.pick(conditions)));
}

/** Every author's key browses the showcase, and now and then withdraws one of its packages. */
export async function prepareShowcaseWorkload(store: Store): Promise<Workload> {
  const listed = await store.packages.model
    .find({ status: 'published', example: false }, 'workspaceId flags facets')
    .sort({ _id: 1 })
    .lean<Listed[]>();
  const keys = new Map<string, string>();
  for (const workspaceId of new Set(listed.map((row) => row.workspaceId))) {
    const grant = { workspaceId, name: 'author', role: 'writer' } as const;
    keys.set(workspaceId, (await issueKey({ store, now: Date.now }, grant)).secret);
  }
  const keyOf = ({ workspaceId }: Listed): string => keys.get(workspaceId) ?? '';
  let withdrawn = 0;

  return {
    visit(send, dice) {
      let next: object | undefined;
      return {
        async read() {
          const variables = next ?? {
            filter: filterLike(dice.pick(listed), dice),
            orderBy: dice.weighted({ WEIGHT: 2, NEWEST: 1 }),
          };
          const answer = await send<Answer>({
            key: keyOf(dice.pick(listed)),
            query: PAGE,
            variables,
          });
          const { hasNextPage, endCursor: after } = answer.showcase.pageInfo;
          next = dice.chance(NEXT_PAGE_SHARE) && hasNextPage ? { ...variables, after } : undefined;
          return answer;
        },
        write() {
          const row = listed[withdrawn++ % listed.length] as Listed;
          return send({ key: keyOf(row), query: WITHDRAW, variables: { id: row._id } });
        },
      };
    },
  };
}
