export interface Listed<Order extends string> {
  id: string;
  facets: string[];
  /** Its place in each order. Ties are broken by id. */
  values: Record<Order, number>;
}

export interface CatalogueQuery<Order extends string> {
  facets: string[];
  by: Order;
  direction: 1 | -1;
  after?: { value: number; id: string };
  limit: number;
}

/** Ids in several orders, to be paged through by the facets that they have. */
export interface Catalogue<Order extends string> {
  /** Takes these ids out, and then puts these items in. */
  replace(ids: string[], items: Listed<Order>[]): void;
  /** Of those that have all the facets. */
  page(query: CatalogueQuery<Order>): string[];
  count(facets: string[]): number;
}

/** With more changes than this, sorting anew is quicker than moving each into its place. */
const MOST_MOVES = 100;
/** The facet that all have. */
const ALL = 0;

type Entry<Order extends string> = Omit<Listed<Order>, 'facets'> & { facets: number[] };

/**
 * A facet's list in an order is made when it is first the rarest of a query, and then kept up.
 * Lists hold slots, not entries, since moving plain numbers costs the collector nothing.
 */
export function createCatalogue<Order extends string>(
  orders: [Order, ...Order[]],
): Catalogue<Order> {
  const entries: Entry<Order>[] = [];
  const freeSlots: number[] = [];
  const slots = new Map<string, number>();
  const codes = new Map<string, number>();
  /** How many entries have each facet. */
  const sizes: number[] = [];
  const lists = new Map(orders.map((by) => [by, new Map<number, number[]>()]));

  const at = (slot: number | undefined): Entry<Order> => entries[slot as number] as Entry<Order>;

  function codeOf(facet: string): number {
    if (!codes.has(facet)) codes.set(facet, codes.size + 1);
    return codes.get(facet) as number;
  }

  /** Negative if a slot's entry comes before a place in the ascending order. */
  function compare(slot: number | undefined, by: Order, value: number, id: string): number {
    const { values, id: itsId } = at(slot);
    return values[by] === value ? Number(itsId > id) - Number(itsId < id) : values[by] - value;
  }

  function countBefore(list: number[], by: Order, value: number, id: string): number {
    let [low, high] = [0, list.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(list[middle], by, value, id) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  function listOf(by: Order, code: number): number[] {
    const list =
      lists.get(by)?.get(code) ??
      (code === ALL
        ? [...slots.values()].sort((one, other) =>
            compare(one, by, at(other).values[by], at(other).id),
          )
        : having(listOf(by, ALL), code));
    lists.get(by)?.set(code, list);
    return list;
  }

  /** Entries are read in the order of their slots, which is nearly their order in memory. */
  function having(list: number[], code: number): number[] {
    const has = entries.map(({ facets }) => facets.includes(code));
    return list.filter((slot) => has[slot]);
  }

  function move(slot: number, change: 1 | -1): void {
    const { id, facets, values } = at(slot);
    for (const code of [ALL, ...facets]) {
      sizes[code] = (sizes[code] ?? 0) + change;
      for (const by of orders) {
        const list = lists.get(by)?.get(code);
        if (!list) continue;
        const place = countBefore(list, by, values[by], id);
        if (change === 1) list.splice(place, 0, slot);
        else list.splice(place, 1);
      }
    }
  }

  /** The shortest list that holds all matches, and the test for the other facets. */
  function candidates(
    by: Order,
    facets: string[],
  ): { list: number[]; matches(slot?: number): boolean } {
    const wanted = facets.flatMap((facet) => codes.get(facet) ?? []);
    const [rarest = ALL, ...others] = wanted.sort(
      (one, other) => (sizes[one] ?? 0) - (sizes[other] ?? 0),
    );
    return {
      list: wanted.length < facets.length ? [] : listOf(by, rarest),
      matches: (slot) => others.every((code) => at(slot).facets.includes(code)),
    };
  }

  return {
    replace(ids, items) {
      if (ids.length + items.length > MOST_MOVES) lists.forEach((byFacet) => byFacet.clear());
      for (const id of ids) {
        const slot = slots.get(id);
        if (slot === undefined) continue;
        move(slot, -1);
        slots.delete(id);
        freeSlots.push(slot);
      }
      for (const { id, values, facets } of items) {
        const slot = freeSlots.pop() ?? entries.length;
        entries[slot] = { id, values, facets: [...new Set(facets)].map(codeOf) };
        slots.set(id, slot);
        move(slot, 1);
      }
    },
    page({ facets, by, direction, after, limit }) {
      const { list, matches } = candidates(by, facets);
      let place = direction === 1 ? 0 : list.length - 1;
      if (after) {
        place = countBefore(list, by, after.value, after.id);
        const isLast = place < list.length && compare(list[place], by, after.value, after.id) === 0;
        place += direction === 1 ? Number(isLast) : -1;
      }
      const ids: string[] = [];
      for (; ids.length < limit && place >= 0 && place < list.length; place += direction)
        if (matches(list[place])) ids.push(at(list[place]).id);
      return ids;
    },
    count(facets) {
      const { list, matches } = candidates(orders[0], facets);
      return facets.length > 1 ? list.filter(matches).length : list.length;
    },
  };
}
