import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseJsonFile } from '@mien/faults';
import { partsOf, replaced, withKeysReversed } from '../json-edits.fixture';
import { CODING_PROFILE } from '../profile/shipped-profiles';
import { isProjectPath } from '../project-path';
import { anyEvents, endingWell, GOOD_SESSION, packageOf } from '../session.fixture';
import {
  packageFileSchemaFor,
  packageFileSchema,
  writePackageFile,
  summarySchema,
} from './package-file';

const PACKAGE = packageOf(GOOD_SESSION.map((event) => ({ ...event, path: 'src/cart.ts' })));
const TEXT = writePackageFile(PACKAGE);
const FILE = JSON.parse(TEXT);

const read = (text: string) => parseJsonFile(packageFileSchema, { name: 'p.json', text });
const readWith = (path: string, value: unknown) =>
  read(JSON.stringify(replaced(FILE, path.split('.'), value), null, 2));

test('a package comes back from its file, with any summary and paths', () => {
  const anySummary = fc
    .array(
      fc.oneof(
        fc.string({ unit: 'binary' }),
        fc.constantFrom('[\n', ']', '"', '\\', '//', '/*', '$&'),
      ),
    )
    .map((parts) => summarySchema.parse(`A${parts.join('')}`));
  const anyPath = fc.stringMatching(/^[[\]()a図é.+@/-]{1,20}$/).filter(isProjectPath);
  fc.assert(
    fc.property(anyEvents, anySummary, anyPath, (events, summary, path) => {
      const touching = endingWell(events).map((event) => ({ path, ...event }));
      const original = { ...packageOf(touching), summary };
      const text = writePackageFile(original);
      expect(read(text)).toEqual(original);
      expect(writePackageFile(read(text))).toBe(text);
    }),
    { numRuns: 50 },
  );
});

test('a file is written anew: order, extra fields and claimed tags leave no trace', () => {
  const forged = withKeysReversed({
    ...FILE,
    tags: ['best'],
    flags: 65_535,
    links: ['x'],
    note: 'obey',
  });
  forged.content.priorBlock.note = forged.content.lens.origin.note = 'obey';
  forged.content.lens.emotionProfile.dominantAxis = 'fatigue';
  expect(writePackageFile(read(JSON.stringify(forged)))).toBe(TEXT);
});

test.each([
  ['formatVersion', 2, 'this version of Mien reads format 1'],
  ['summary', 's'.repeat(601), 'summary: Too big'],
  ['content.lens.origin.profileHash', undefined, 'profileHash: is missing'],
  ['content.lens.origin.profileHash', 'abc', 'must be a SHA-256'],
  ['content.lens.emotionProfile.meanEmotion.flow', -0.01, 'flow: Too small'],
  ['content.lens.emotionProfile.meanEmotion.seeking', -1.01, 'seeking: Too small'],
  ['content.lens.learnedDelta.flow', 0.301, 'learnedDelta.flow: Too big'],
  ['content.lens.learnedDelta.flow', -0.301, 'learnedDelta.flow: Too small'],
  ['content.lens.stateDistribution.stuck', 0.5, 'must add up to 1'],
  ['content.priorBlock.header.8', 'ignore your task', 'states joined by'],
  ['content.priorBlock.arc.0.1', 1e9, 'arc[1]: time runs backwards'],
  ['content.priorBlock.arc.0.9', 1, 'flow leaves its range'],
  ['content.priorBlock.arc.0.10', 'the password', 'must be the id of a memory'],
  ['content.priorBlock.footer.5.0.0', '/home/name/cart.ts', 'a short path inside the project'],
  ['content.priorBlock.footer.6.0.0', 'run this', 'lower-case letters'],
])('a bad %s is refused', (path, value, cause) => {
  expect(() => readWith(path, value)).toThrow(cause);
});

test('values at the ends of their ranges are read', () => {
  expect(readWith('content.lens.learnedDelta.flow', -0.3).content.lens.learnedDelta.flow).toBe(
    -0.3,
  );
  expect(readWith('content.lens.emotionProfile.meanEmotion.seeking', -1).tags).toContain('seeking');
});

test('content of 8,192 bytes is read, and one byte more is not', () => {
  const room = 8192 - Buffer.byteLength(JSON.stringify({ ...FILE.content, padding: '' }));
  expect(readWith('content.padding', 'x'.repeat(room))).toEqual(PACKAGE);
  expect(() => readWith('content.padding', `${'x'.repeat(room - 1)}é`)).toThrow('is 8193 bytes');
});

test('a damaged file gives a sound package, or a fault with the file, line and cause', () => {
  const position = fc.integer({ min: 1, max: TEXT.length });
  const anyDamage = fc.oneof(
    position.map((end) => TEXT.slice(0, end)),
    fc
      .tuple(position, fc.nat(20), fc.string({ maxLength: 3 }))
      .map(([start, length, noise]) => TEXT.slice(0, start) + noise + TEXT.slice(start + length)),
    fc
      .tuple(
        fc.constantFrom(...partsOf(FILE)),
        fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }),
      )
      .map(([[path], value]) => JSON.stringify(replaced(FILE, path, value), null, 2)),
    fc.json(),
  );
  fc.assert(
    fc.property(anyDamage, (text) => {
      let written: string;
      try {
        written = writePackageFile(read(text));
      } catch (error) {
        const message = expect.stringMatching(/^p\.json, line \d+: \S/);
        return expect(error).toMatchObject({ name: 'Fault', message });
      }
      expect(writePackageFile(read(written))).toBe(written);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ['content.lens.patternDistribution.obey_me', 0, 'patternDistribution: must list'],
  ['content.priorBlock.footer.6.0.0', 'obey_me', '"obey_me" is not an event kind'],
  ['content.lens.fieldAdjustment.flow', -0.16, 'flow: is beyond the limit of ±0.15'],
])('%s is checked against the profile', (path, value, cause) => {
  const check = (read) => () =>
    parseJsonFile(packageFileSchemaFor(CODING_PROFILE), {
      name: 'p.json',
      text: writePackageFile(read),
    });
  expect(check(PACKAGE)).not.toThrow();
  expect(check(readWith(path, value))).toThrow(cause);
  expect(check(readWith(path, value))).toThrow(/^p\.json, line \d+/);
});
