import { showcaseTime } from '@mien/lens';
import type { Filter } from '@mien/store';
import { findRows, pageOf, type Page, type PageRequest, type Position } from '../page';
import type { Platform } from '../platform';
import { AS_LISTED, type ListedPackage } from './listed-package';

export const ORDERS = {
  weight: { by: 'fadesAt', direction: -1 },
  newest: { by: 'publishedAt', isDate: true, direction: -1 },
  oldest: { by: 'publishedAt', isDate: true, direction: 1 },
} as const;

export type ShowcaseOrder = keyof typeof ORDERS;

export function published(facets: string[] = []): Filter {
  return { status: 'published', ...(facets.length > 0 && { facets: { $all: facets } }) };
}

/** The database counts one facet from its index, but would read every package to check a second. */
export function countPublished({ store, catalogue }: Platform, facets: string[]): Promise<number> {
  if (facets.length > 1 || catalogue.state() === 'loaded')
    return catalogue.use((copy) => copy.count(facets));
  if (facets.length === 1) return store.packages.count(published(facets));
  // Only a condition on an index's key lets the database use that index.
  return store.packages.count({ ...published(), fadesAt: { $gte: -Infinity } });
}

/** A page by weight or age, from the catalogue. While that is loaded, the database answers. */
export function listPublished(
  platform: Platform,
  facets: string[],
  order: ShowcaseOrder,
  request: PageRequest,
): Promise<Page<ListedPackage>> {
  const { store, catalogue, inBackground, now } = platform;
  const listing = { filter: published(facets), project: AS_LISTED, ...ORDERS[order] };

  async function read(limit: number, after?: Position): Promise<ListedPackage[]> {
    if (catalogue.state() === 'loaded') {
      const { rows, seenAt } = await catalogue.use(async (copy, clock) => ({
        rows: await copy.rowsOf({ facets, ...ORDERS[order], after, limit }),
        seenAt: showcaseTime(clock, now()),
      }));
      if (rows.every((row) => row !== undefined)) return rows.map((row) => ({ ...row, seenAt }));
    } else if (catalogue.state() === 'unused') {
      void inBackground(() => catalogue.use(() => undefined));
    }
    return findRows(store.packages, listing, limit, after);
  }
  return pageOf(listing, request, read, () => countPublished(platform, facets));
}
