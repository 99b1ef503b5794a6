import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseJsonFile } from '@mien/faults';
import { AXES, byAxis, ZERO } from '../axes';
import { packageFileSchemaFor, writePackageFile } from '../package/package-file';
import { profileHash } from '../profile/profile-hash';
import { CODING_PROFILE, CONVERSATION_PROFILE } from '../profile/shipped-profiles';
import { agentEventSchema } from '../receptor/event-schema';
import {
  anyEvents,
  anyProfile,
  endingWell,
  eventsOf,
  GOOD_SESSION,
  live,
  packageOf,
  times,
} from '../session.fixture';
import { distilEvents } from './distil';

const average = (values: number[]) => values.reduce((a, b) => a + b) / values.length;

test('a lens holds the ordinary level and the shares of the whole session', () => {
  fc.assert(
    fc.property(anyEvents.map(endingWell), (events) => {
      const { lens } = packageOf(events).content;
      const readings = live(events).moments.map(({ reading }) => reading);
      const expectMean = (value: number, of, among = readings) =>
        expect(Math.abs(value - average(among.map(of)))).toBeLessThan(0.000501);
      const snapshots = readings
        .filter(({ signals }) =>
          signals.some(({ name, firing }) => firing && /^(flow|confidence)/.test(name)),
        )
        .slice(-10);

      for (const axis of AXES) {
        expectMean(lens.emotionProfile.meanEmotion[axis], ({ emotion }) => emotion[axis]);
        expectMean(lens.fieldAdjustment[axis], (at) => at.fieldAdjustment[axis], snapshots);
      }
      for (const [name, share] of Object.entries(lens.patternDistribution)) {
        expectMean(share, ({ pattern }) => Number(pattern === name));
      }
      for (const [name, share] of Object.entries(lens.stateDistribution)) {
        expectMean(share, ({ agentState }) => Number(agentState === name));
      }
      expectMean(lens.sessionMeta.confidenceAvg, ({ emotion }) => emotion.confidence, snapshots);
    }),
    { numRuns: 40 },
  );
});

test('a lens names its origin, and only inherits a learned delta', () => {
  expect(packageOf().content.lens).toMatchObject({
    origin: { model: 'unknown', profileHash: profileHash(CODING_PROFILE), cumulativeSessions: 1 },
    learnedDelta: ZERO,
    sessionMeta: { events: 20, activeMs: 190_000, snapshots: 10 },
  });
  const parent = { id: 'a'.repeat(24), learnedDelta: byAxis(() => 0.2), cumulativeSessions: 4 };
  expect(packageOf(GOOD_SESSION, { model: 'qwen3', parent }).content.lens).toMatchObject({
    origin: { model: 'qwen3', cumulativeSessions: 5 },
    learnedDelta: parent.learnedDelta,
  });
});

test.each([
  ['looking around', times(40, 'read')],
  ['commands that check nothing', times(3, 'shell', 'read', 'other')],
  ['failing throughout', times(20, 'edit', 'verify failed')],
])('%s gives no lens', (_, lines) => {
  expect(distilEvents(CODING_PROFILE, eventsOf(lines, 10), {}).experiencePackage).toBeNull();
});

test('a conversation gives a lens of its own profile', () => {
  const events = eventsOf(times(10, 'warmth', 'disclosure'), 20);
  const { summary, content } = packageOf(events, {}, CONVERSATION_PROFILE);
  expect(content.lens.origin.profileHash).toBe(profileHash(CONVERSATION_PROFILE));
  expect(summary).toContain('session of warm, open conversation.');
});

test('whatever any profile distils can be exported and imported', () => {
  fc.assert(
    fc.property(anyEvents, anyProfile, (events, profile) => {
      const parent = { id: 'a'.repeat(24), learnedDelta: ZERO, cumulativeSessions: 1_000_000_000 };
      const { experiencePackage } = distilEvents(profile, events, { parent, model: '\n' });
      fc.pre(experiencePackage !== null);
      const text = writePackageFile(experiencePackage);
      const read = parseJsonFile(packageFileSchemaFor(profile), { name: 'package.json', text });
      expect(read).toEqual(experiencePackage);
    }),
  );
});

test('no home folder or absolute path reaches a package', () => {
  const folders = [
    '/home/',
    'home/',
    './Users/',
    '/Users/',
    'C:\\Users\\',
    '/mnt/c/Users/',
    'mnt/c/Users/',
    '~',
    '~/',
    '/srv/',
    '../',
    '\\\\host\\',
    'file:///',
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...folders),
      fc.stringMatching(/^([a-z]{1,5}[/\\]){0,3}[a-z]{1,5}\.ts$/),
      (folder, rest) => {
        const path = `${folder}privatename/${rest}`;
        const events = GOOD_SESSION.map((event) => agentEventSchema.parse({ ...event, path }));
        expect(writePackageFile(packageOf(events, { model: path }))).not.toContain('privatename');
      },
    ),
  );
});
