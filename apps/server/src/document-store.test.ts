import { expect, test } from '@jest/globals';
import { parse } from 'graphql';
import { createDocumentStore } from './document-store';

test('a query is kept by the size of its text, comments included', async () => {
  const store = createDocumentStore();
  const padded = (length: number) => parse(`{ viewer { id } } #${'x'.repeat(length)}`);
  await store.set('first', padded(0));
  await store.set('long', padded(1_000_000));
  expect([Boolean(await store.get('first')), await store.get('long')]).toEqual([true, undefined]);

  for (let count = 0; count < 100; count++) await store.set(String(count), padded(10_000));
  expect(await store.get('first')).toBeUndefined();
});
