import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { byAxis, ZERO } from '../axes';
import { CODING_PROFILE } from '../profile/shipped-profiles';
import { GOOD_SESSION, live, packageOf, recordOf } from '../session.fixture';
import { packSession } from './experience-package';
import { priorBlockSchema } from './prior-block-schema';

const bytes = (value) => Buffer.byteLength(JSON.stringify(value));
const { lens } = packageOf().content;
const MOMENT = live(GOOD_SESSION).moments.at(-1)!;

const longWord = (index: number) => String.fromCharCode(97 + index).repeat(32);
const longWords = (count: number) => Array.from({ length: count }, (_, index) => longWord(index));
const longNumbers = byAxis(() => -0.12345678901234566);

const LARGEST_LENS = {
  ...lens,
  origin: { ...lens.origin, model: 'm'.repeat(100), cumulativeSessions: 1_000_000_000 },
  learnedDelta: longNumbers,
  patternDistribution: Object.fromEntries(longWords(8).map((name) => [name, 0.125])),
  workContext: { techStack: longWords(5), domain: longWords(3) },
};

/** Every event turns on every axis, with the longest kind, path, memory id and times. */
function wildSession(length: number) {
  return recordOf(
    Array.from({ length }, (_, index) => ({
      focusShifted: false,
      event: {
        kind: longWord(index % 20),
        outcome: 'ok' as const,
        path: String.fromCharCode(0x4e00 + (index % 500)).repeat(80),
        memoryId: index.toString(16).padStart(24, '0'),
      },
      reading: {
        ...MOMENT.reading,
        elapsedMs: Math.floor((7e12 * index) / length),
        agentState: index % 2 ? ('delegating' as const) : ('deep_work' as const),
        emotion: byAxis(() => (index % 2 ? 0.98 : 0.01)),
      },
    })),
  );
}

test('the content is at most 8,192 bytes, however long and wild the session', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2500 }), (length) => {
      const { content } = packSession(CODING_PROFILE, LARGEST_LENS, wildSession(length));
      expect(bytes(content)).toBeLessThanOrEqual(8192);
      expect(content.priorBlock.arc.length).toBeGreaterThanOrEqual(Math.min(length, 36));
      priorBlockSchema.parse(content.priorBlock);
    }),
    { numRuns: 8, examples: [[1], [48], [1025], [10_000]] },
  );
});

test('what is kept of a session while it runs is bounded', () => {
  const { arc, runs, snapshots } = wildSession(5000);
  expect(arc.length).toBeLessThanOrEqual(1024);
  expect(runs.length).toBeLessThanOrEqual(256);
  expect(snapshots).toHaveLength(10);
});

test('a single spike survives anywhere among thousands of restless events', () => {
  fc.assert(
    fc.property(fc.nat(5999), (spike) => {
      const moments = Array.from({ length: 6000 }, (_, index) => {
        const emotion = {
          ...ZERO,
          frustration: index === spike ? 0.9 : 0,
          flow: 0.5 + 0.1 * Math.sin(index),
        };
        return { ...MOMENT, reading: { ...MOMENT.reading, elapsedMs: index, emotion } };
      });
      const { arc } = packSession(CODING_PROFILE, lens, recordOf(moments)).content.priorBlock;
      expect(arc.map(([, time]) => time)).toContain(spike);
    }),
    { numRuns: 5 },
  );
});

test('the tags are the work context, the dominant axis and the dominant state', () => {
  const workContext = { techStack: ['go'], domain: ['api'] };
  expect(packageOf(GOOD_SESSION, { workContext }).tags).toEqual([
    'go',
    'api',
    'confidence',
    'deep-work',
  ]);
});
