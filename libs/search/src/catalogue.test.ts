import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createCatalogue } from './catalogue';

const id = fc.integer({ min: 0, max: 150 }).map(String);
const value = fc.integer({ min: -3, max: 3 });
const facets = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 3 });
const item = fc.record({ id, facets, values: fc.record({ weight: value, age: value }) });
const change = fc.record({
  gone: fc.array(id, { maxLength: 5 }),
  items: fc.uniqueArray(item, { selector: (one) => one.id, maxLength: 110, size: 'max' }),
});
const query = fc.record({
  facets: fc.array(fc.constantFrom('a', 'b', 'c', 'a', 'b', 'c', 'unknown'), { maxLength: 3 }),
  by: fc.constantFrom('weight', 'age'),
  direction: fc.constantFrom(1, -1),
  after: fc.option(fc.record({ value, id }), { nil: undefined }),
  limit: fc.integer({ min: 0, max: 30 }),
});

test('pages and counts are those of a plain filter and sort, through any changes', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(change, fc.array(query)), { maxLength: 5 }), (rounds) => {
      const catalogue = createCatalogue(['weight', 'age']);
      const plain = new Map();
      for (const [{ gone, items }, queries] of rounds) {
        catalogue.replace([...gone, ...items.map((one) => one.id)], items);
        gone.forEach((one) => plain.delete(one));
        items.forEach((one) => plain.set(one.id, one));
        for (const asked of queries) {
          const { by, direction, after, limit } = asked;
          const word = (place, name) => `${place + 3} ${name}`;
          const words = [...plain.values()]
            .filter((one) => asked.facets.every((facet) => one.facets.includes(facet)))
            .map((one) => word(one.values[by], one.id))
            .sort();
          const last = after && word(after.value, after.id);
          const expected = (direction === 1 ? words : words.toReversed())
            .filter((one) => !last || (direction === 1 ? one > last : one < last))
            .slice(0, limit);
          expect(catalogue.page(asked)).toEqual(expected.map((one) => one.slice(2)));
          expect(catalogue.count(asked.facets)).toBe(words.length);
        }
      }
    }),
  );
});
