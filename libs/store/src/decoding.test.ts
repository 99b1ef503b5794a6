import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import mongoose from 'mongoose';
import { decodeOnce } from './decoding';

const { serialize, deserialize } = mongoose.mongo.BSON;

test('whatever was decoded before, a row is what its bytes say', () => {
  const read = decodeOnce();
  const row = fc.record({
    _id: fc.constantFrom('a', 'b'),
    text: fc.string({ unit: 'grapheme', maxLength: 2 }),
    value: fc.nat(3),
  });
  fc.assert(
    fc.property(row, (one) => expect(read(serialize(one))).toEqual(deserialize(serialize(one)))),
  );
});

test('the same bytes give the same row, which nobody can change for the next reader', () => {
  const read = decodeOnce();
  const stored = { _id: 'a', state: { tags: ['one'] } };
  const row = read(serialize(stored));
  expect(read(serialize(stored))).toBe(row);
  expect(() => row.state.tags.push('two')).toThrow();
});
