import { createCatalogue, type Catalogue, type CatalogueQuery } from '@mien/search';
import { SETTLED, type Filter, type Store } from '@mien/store';
import { LRUCache } from 'lru-cache';
import { AS_LISTED, type ListedPackage } from './listed-package';
import { createMirror, type Copy, type Mirror } from './mirror';

/** Each takes about 3 KB. */
const KEPT_ROWS = 20_000;

export type CatalogueOrder = 'fadesAt' | 'publishedAt';

/** The order and facets of every published package, and the rows of those that were shown last. */
interface CatalogueCopy extends Copy, Catalogue<CatalogueOrder> {
  /** A package that has left the showcase since the copy caught up leaves a gap. */
  rowsOf(query: CatalogueQuery<CatalogueOrder>): Promise<(ListedPackage | undefined)[]>;
}

export type ShowcaseCatalogue = Mirror<CatalogueCopy>;

function emptyCopy({ packages }: Store): CatalogueCopy {
  const catalogue = createCatalogue<CatalogueOrder>(['fadesAt', 'publishedAt']);
  /** A change takes a row's place away, so a read that was under way fills one that nobody finds. */
  const places = new LRUCache<string, { row?: ListedPackage }>({ max: KEPT_ROWS });

  function placeOf(id: string): { row?: ListedPackage } {
    const place = places.get(id) ?? {};
    if (!place.row) places.set(id, place);
    return place;
  }

  return {
    ...catalogue,
    apply(rows) {
      const ids = rows.map(({ _id }) => _id);
      for (const id of ids) places.delete(id);
      const items = rows.flatMap(({ _id: id, facets, fadesAt = 0, publishedAt }) =>
        facets ? { id, facets, values: { fadesAt, publishedAt: Number(publishedAt) } } : [],
      );
      catalogue.replace(ids, items);
    },
    async rowsOf(query) {
      const page = new Map(catalogue.page(query).map((id) => [id, placeOf(id)]));
      const missing = [...page.keys()].filter((id) => !page.get(id)?.row);
      if (missing.length > 0) {
        const filter: Filter = { _id: { $in: missing }, status: 'published' };
        const options = { ...SETTLED, projection: AS_LISTED };
        for (const row of await packages.model.collection
          .find<ListedPackage>(filter, options)
          .toArray())
          Object.assign(page.get(row._id) ?? {}, { row });
      }
      return [...page.values()].map(({ row }) => row);
    },
  };
}

export function createShowcaseCatalogue(store: Store): ShowcaseCatalogue {
  return createMirror(store, {
    fields: ['fadesAt', 'publishedAt'],
    followsUses: true,
    open: () => emptyCopy(store),
  });
}
