import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { inferWorkContext, toTag } from './work-context';
import { workContextSchema } from './work-context-schema';

const infer = (touches: Record<string, number>, stated = {}) =>
  inferWorkContext(new Map(Object.entries(touches)), workContextSchema.parse(stated));

test('tags are sanitised, and counted once', () => {
  expect(workContextSchema.parse({ techStack: ['C++', 'C#', ' Node.js ', 'node js'] })).toEqual({
    techStack: ['cpp', 'csharp', 'node-js'],
    domain: [],
  });
});

test.each([
  { techStack: [...'abcdef'] },
  { domain: [...'abcd'] },
  { domain: ['!!'] },
  { domain: ['#'.repeat(7)] },
])('%j is refused', (context) => {
  expect(workContextSchema.safeParse(context).success).toBe(false);
});

test('any text gives a plain tag that is its own tag', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string(), (odd, plain) => {
      const tag = toTag(odd + plain);
      expect(tag).toMatch(/^[a-z0-9-]*$/);
      expect(toTag(tag)).toBe(tag);
    }),
  );
});

test('paths suggest tags by extension and by whole words', () => {
  expect(infer({ 'src/authRoutes.ts': 3, 'contest/Client.py': 1 })).toEqual({
    techStack: ['typescript', 'python'],
    domain: ['api', 'security'],
  });
});

test('a tag needs a tenth of the touches', () => {
  expect(infer({ 'a.go': 27, 'b.rs': 3 }).techStack).toEqual(['go', 'rust']);
  expect(infer({ 'a.go': 28, 'b.rs': 3 }).techStack).toEqual(['go']);
});

test('stated tags come first, within five and three', () => {
  expect(
    infer({ 'docs/a.go': 2, 'cli/b.rs': 1 }, { techStack: [...'abcd'], domain: [...'xy'] }),
  ).toEqual({
    techStack: [...'abcd', 'go'],
    domain: [...'xy', 'documentation'],
  });
});
