import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseEmbeddedJson } from './embedded-json';

test("Python's NaN and Infinity are null, and the same words in a string stay", () =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('"', '\\', ' NaN', '-Infinity', ',') }), (text) =>
      expect(parseEmbeddedJson(`[NaN, ${JSON.stringify(text)}, -Infinity]`)).toEqual([
        null,
        text,
        null,
      ]),
    ),
  ));

test('what is no JSON gives nothing', () => expect(parseEmbeddedJson('[NaN')).toBeUndefined());
