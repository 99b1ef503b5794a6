import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { times } from '../session.fixture';
import {
  countUse,
  DAY_MS,
  expiresAt,
  fadesAt,
  recordAt,
  standingOnPublishing,
  trendAt,
  weightAt,
  type Use,
} from './metabolism';

const NEW = standingOnPublishing(undefined, 0);

const anyUses = fc
  .array(
    fc.record({
      use: fc.constantFrom<Use>('adoption', 'good_session', 'quick_revert'),
      byAuthor: fc.boolean(),
      at: fc.nat(100).map((day) => day * DAY_MS),
    }),
    { maxLength: 30, size: 'max' },
  )
  .map((uses) => uses.toSorted((left, right) => left.at - right.at));

const after = (uses) =>
  uses.reduce((standing, { use, byAuthor, at }) => countUse(standing, use, byAuthor, at), NEW);

test.each([
  ['adoption', false, 1.5],
  ['good_session', false, 1],
  ['quick_revert', false, 0],
  ['adoption', true, 0.75],
  ['good_session', true, 0.625],
  ['quick_revert', true, 0.5],
] as const)(
  '%s (by the author: %s) takes a new package from 0.5 to %d',
  (use, byAuthor, weight) => {
    expect(weightAt(countUse(NEW, use, byAuthor, 0), 0)).toBe(weight);
  },
);

test('a quick revert takes back three quarters of its adoption', () => {
  const uses = ['adoption', 'quick_revert'].map((use) => ({ use, byAuthor: false, at: 0 }));
  expect(weightAt(after(uses), 0)).toBe(0.75);
});

test('weight is the sum of the uses, each halved every 14 days', () => {
  const end = 100 * DAY_MS;
  const left = (at: number) => Math.exp((-Math.LN2 * (end - at)) / (14 * DAY_MS));
  fc.assert(
    fc.property(anyUses, (all) => {
      const uses = all.filter(({ use, byAuthor }) => !byAuthor && use !== 'quick_revert');
      const expected = uses.reduce(
        (total, { use, at }) => total + (use === 'adoption' ? 1 : 0.5) * left(at),
        0.5 * left(0),
      );
      expect(weightAt(after(uses), end)).toBeCloseTo(expected, 9);
    }),
  );
});

test("the author's uses rank a package, and together never pass one outside adoption", () => {
  const weight = (count: number) =>
    weightAt(after(times(count, { use: 'adoption', byAuthor: true, at: 0 })), 0);
  expect(weight(3)).toBeCloseTo(0.5 + 1 - 0.75 ** 3, 9);
  expect(weight(10_000)).toBeLessThanOrEqual(1.5);
});

test('ordering by the time of fading is ordering by weight, at any later time', () => {
  fc.assert(
    fc.property(anyUses, anyUses, fc.integer({ min: 100, max: 200 }), (first, second, day) => {
      const [one, other] = [after(first), after(second)];
      const [weight, rival] = [weightAt(one, day * DAY_MS), weightAt(other, day * DAY_MS)];
      expect(weight).toBeGreaterThanOrEqual(0);
      expect(Number.isFinite(fadesAt(one))).toBe(true);
      if (weight > rival * (1 + 1e-9)) expect(fadesAt(one)).toBeGreaterThan(fadesAt(other));
    }),
  );
});

test('an unused package expires in its 33rd day, at a weight of 0.1; an adopted one later', () => {
  expect(expiresAt(NEW) / DAY_MS).toBeCloseTo(32.5, 1);
  expect(weightAt(NEW, expiresAt(NEW))).toBeCloseTo(0.1, 9);
  expect(expiresAt(countUse(NEW, 'adoption', false, 0)) / DAY_MS).toBeCloseTo(54.7, 1);
});

test('a package with no weight stays for its 14 days of grace', () => {
  expect(expiresAt(countUse(NEW, 'quick_revert', false, 0))).toBe(14 * DAY_MS);
});

test('publishing again renews the grace and buys no rank', () => {
  const faded = countUse(NEW, 'bad_session', false, 40 * DAY_MS);
  const again = standingOnPublishing(faded, 50 * DAY_MS);
  expect(expiresAt(again)).toBe(64 * DAY_MS);
  expect(fadesAt(again)).toBe(fadesAt(faded));
});

test('a clock that is behind inflates nothing', () => {
  const standing = standingOnPublishing(undefined, 20 * DAY_MS);
  expect(weightAt(countUse(standing, 'adoption', false, 0), 0)).toBe(1.5);
});

test('a trend is above 0 while use grows, near 0 while it is steady, and below 0 without it', () => {
  let standing = standingOnPublishing(undefined, 0);
  const trends = [];
  for (let hour = 1; hour <= 200 * 24; hour++) {
    standing = countUse(standing, 'adoption', false, (hour * DAY_MS) / 24);
    trends.push(trendAt(standing, standing.at) / weightAt(standing, standing.at));
  }
  expect(trends[48]).toBeGreaterThan(0.5);
  expect(trends.at(-1)).toBeCloseTo(0, 1);
  expect(trendAt(standing, 207 * DAY_MS)).toBeLessThan(0);
});

test("a record follows other workspaces' sessions, and not the author's", () => {
  const after = (use, byAuthor) =>
    recordAt(
      Array(20)
        .fill(use)
        .reduce(
          (standing) => countUse(standing, use, byAuthor, 0),
          standingOnPublishing(undefined, 0),
        ),
      0,
    );
  expect(after('good_session', false)).toBeCloseTo(23 / 26);
  expect(after('bad_session', false)).toBeCloseTo(3 / 26);
  expect(after('quick_revert', false)).toBeCloseTo(3 / 26);
  expect([after('adoption', false), after('good_session', true)]).toEqual([0.5, 0.5]);
});
