import { Fault, parseInput } from '@mien/faults';
import { facetsOfFilter, signatureOf, type ShowcaseFilter } from '@mien/lens';
import { MAX_SEARCH_LIMIT } from '@mien/search';
import { z } from 'zod';
import { permit } from '../access/permit';
import { embedOne } from '../embed-one';
import { requireLens } from '../packages/packages';
import { pageSize, readCursor, writeCursor, type Edge, type Page, type PageRequest } from '../page';
import type { Caller } from '../platform';
import type { ListedPackage } from './listed-package';
import { countPublished, listPublished, ORDERS, type ShowcaseOrder } from './published';
import { currentAtlas } from './survey';
import type { Space } from './showcase-index';

export const SHOWCASE_ORDERS = Object.keys(ORDERS) as ShowcaseOrder[];

export interface ShowcaseRequest extends PageRequest {
  filter?: ShowcaseFilter;
  search?: string;
  similarTo?: string;
  orderBy?: ShowcaseOrder;
}

export type ShowcasePage = Page<ListedPackage, Edge<ListedPackage> & { similarity?: number }>;

const searchSchema = z.string().max(2000).trim();
const facetsSchema = z.array(z.string().max(200)).max(50);

/** A filter by species is answered from the latest survey. */
export async function facetsFor(caller: Caller, filter: ShowcaseFilter): Promise<string[]> {
  const facets = parseInput(facetsSchema, facetsOfFilter(filter), 'filter');
  if (filter.speciesId) await currentAtlas(caller);
  return facets;
}

async function findNearest(
  caller: Caller,
  { space, vector, facets }: { space: Space; vector: Float32Array; facets: string[] },
  request: PageRequest,
): Promise<ShowcasePage> {
  const start = request.after ? Math.max(0, Math.floor(readCursor(space, request.after).value)) : 0;
  const end = start + pageSize(request);
  const limit = Math.min(end + 1, MAX_SEARCH_LIMIT);
  const hits = await caller.showcaseIndex.search(space, { vector, facets, limit });

  const edges = await Promise.all(
    hits.slice(start, end).map(async ({ id, score }, offset) => {
      const node = await caller.store.packages.get(id);
      const cursor = writeCursor(space, start + offset + 1);
      return node?.status === 'published' ? [{ node, cursor, similarity: Math.min(1, score) }] : [];
    }),
  );
  return {
    edges: edges.flat(),
    hasNextPage: hits.length > end,
    hasPreviousPage: start > 0,
    count: async () => Math.min(MAX_SEARCH_LIMIT, await countPublished(caller, facets)),
  };
}

/** The published packages that pass a filter: by meaning, by behaviour, by weight or by age. */
export async function browseShowcase(
  caller: Caller,
  request: ShowcaseRequest,
): Promise<ShowcasePage> {
  permit(caller, 'reader');
  const { filter = {}, similarTo, orderBy } = request;
  const search = parseInput(searchSchema, request.search ?? '', 'search');
  const facets = await facetsFor(caller, filter);
  if ([search, similarTo, orderBy].filter(Boolean).length > 1) {
    throw new Fault(
      'BAD_USER_INPUT',
      'search, similarTo and orderBy each set the order. Give one of them.',
    );
  }

  if (search) {
    return findNearest(
      caller,
      { space: 'meaning', vector: await embedOne(caller.embedder, search), facets },
      request,
    );
  }
  if (similarTo) {
    const { lens } = (await requireLens(caller, similarTo)).content;
    facets.push(...facetsOfFilter({ profileHash: lens.origin.profileHash }));
    return findNearest(caller, { space: 'behaviour', vector: signatureOf(lens), facets }, request);
  }
  return listPublished(caller, facets, orderBy ?? 'weight', request);
}
