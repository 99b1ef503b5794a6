import { describe, expect, test } from '@jest/globals';
import {
  byAxis,
  CODING_PROFILE,
  distance,
  eventLinesSchema,
  distilEvents,
  settingsOf,
} from '@mien/lens';
import fc from 'fast-check';
import { outlookOf } from './outlook';
import { chooseProposal } from './proposal';
import {
  expectedLevel,
  rankLenses,
  RANKING,
  shortlist,
  type Candidate,
  type Need,
} from './ranking';
import { reasonFor } from './reason';

const events = (repeat, ...lines) => eventLinesSchema.parse([{ repeat, lines }]);
const WORK = {
  building: events(20, 'edit src/a.ts', 'verify'),
  reading: events(20, 'read a.py', 'read b.py', 'search'),
  debugging: events(20, 'edit a.go', 'verify failed'),
};
const NO_CONTEXT = { techStack: [], domain: [] };

function candidate(id: keyof typeof WORK, more: Partial<Candidate> = {}): Candidate {
  const ending = events(6, 'edit', 'verify').map((event) => ({ ...event, at: event.at! + 1e6 }));
  const { lens } = distilEvents(CODING_PROFILE, [...WORK[id], ...ending], {}).experiencePackage!
    .content;
  return {
    id,
    lens,
    example: false,
    weight: 0,
    record: 0.5,
    newcomer: false,
    task: null,
    moments: null,
    ...more,
  };
}

function need(work?: keyof typeof WORK, count = 10, more: Partial<Need> = {}): Need {
  const recent = work ? WORK[work].slice(0, count) : [];
  return {
    outlook: outlookOf(CODING_PROFILE, recent),
    events: recent.length,
    workContext: NO_CONTEXT,
    model: null,
    ...more,
  };
}

const ALL = [candidate('building'), candidate('reading'), candidate('debugging')];
const [building, reading, debugging] = ALL;
const first = (wanted: Need, candidates = ALL) => rankLenses(wanted, candidates)[0].candidate.id;

describe('the ranking', () => {
  test.each(['building', 'reading', 'debugging'] as const)(
    'ten events of %s find its lens',
    (work) => {
      expect(first(need(work))).toBe(work);
    },
  );

  test('the task leads before any event, and the events lead later', () => {
    const told = ALL.map((one) => ({ ...one, task: one.id === 'reading' ? 0.55 : 0.2 }));
    expect(first(need(), told)).toBe('reading');
    expect(first(need('building', 24), told)).toBe('building');
  });

  test.each([
    ['weight', { weight: 10 }],
    ['record', { record: 0.9 }],
    ['meaning', { moments: 0.9 }],
    ['context', { lens: { ...building.lens, workContext: { techStack: ['zig'], domain: [] } } }],
  ])('of two lenses that behave alike, %s decides', (_, better) => {
    const wanted = need('building', 10, { workContext: { techStack: ['zig'], domain: [] } });
    const plain = { ...building, id: 'a', moments: 0.3 };
    expect(first(wanted, [plain, { ...plain, ...better, id: 'b' }])).toBe('b');
  });

  test('no weight makes up for a lens that does not fit', () => {
    expect(first(need('reading', 24), [reading, { ...debugging, weight: 1e6, record: 1 }])).toBe(
      'reading',
    );
  });

  test('scripted examples do not say what is typical', () => {
    const wanted = need('reading', 3);
    const many = Array(10).fill(building);
    const own = wanted.outlook!.emotionProfile.meanEmotion;
    expect(
      expectedLevel(
        wanted,
        many.map((one) => ({ ...one, example: true })),
      ),
    ).toEqual(own);
    expect(expectedLevel(wanted, many)!.confidence).toBeGreaterThan(own.confidence + 0.3);
  });

  test('scores are from 0 to 1, descend, and do not depend on the order given', () => {
    const share = fc.double({ min: 0, max: 1, noNaN: true });
    const varied = fc.record({
      like: fc.constantFrom(...ALL),
      weight: fc.nat(1000),
      record: share,
      task: fc.double({ min: -1, max: 1, noNaN: true }),
      example: fc.boolean(),
    });
    const work = fc.constantFrom(undefined, 'building', 'reading');
    fc.assert(
      fc.property(
        fc.array(varied, { maxLength: 8 }),
        work,
        fc.integer({ min: 1, max: 24 }),
        (given, kind, count) => {
          const candidates = given.map(({ like, ...rest }, index) => ({
            ...like,
            ...rest,
            id: `p${index}`,
          }));
          const ranked = rankLenses(need(kind, count), candidates);
          const scores = ranked.map(({ score }) => score);
          expect(scores).toEqual(scores.toSorted((one, other) => other - one));
          expect(scores.every((score) => score >= 0 && score <= 1)).toBe(true);
          expect(
            rankLenses(need(kind, count), candidates.toReversed()).map(({ score }) => score),
          ).toEqual(scores);
        },
      ),
    );
  });
});

describe('exposure', () => {
  const old = ['a', 'b', 'c'].map((id) => ({ ...building, id, weight: 50, record: 0.9 }));
  const listed = (newcomer: Candidate, length: number) =>
    shortlist(
      rankLenses(need('building', 24), [...old, { ...newcomer, newcomer: true }]),
      length,
      0.5,
    ).map(({ candidate }) => candidate.id);

  test('a newcomer that fits takes the last place', () => {
    expect(listed(building, RANKING.exposureFrom)).toEqual(['a', 'b', 'building']);
  });

  test('but not in a very short list, nor if it does not fit', () => {
    expect(listed(building, RANKING.exposureFrom - 1)).toEqual(['a', 'b']);
    expect(listed(reading, RANKING.exposureFrom)).toEqual(['a', 'b', 'c']);
  });
});

describe('a proposal', () => {
  const wanted = need('reading', 20);
  const ranked = rankLenses(wanted, ALL);
  const wearing = ({ lens }: Candidate) => settingsOf(lens);

  test('is the best lens, when another is worn or none', () => {
    expect(chooseProposal(wanted, ranked, wearing(building), [])?.candidate.id).toBe('reading');
    expect(chooseProposal(wanted, ranked, undefined, [])?.candidate.id).toBe('reading');
  });

  test('is not made when the worn lens is as good, or one as good was declined', () => {
    expect(chooseProposal(wanted, ranked, wearing(reading), [])).toBeNull();
    const twins = rankLenses(wanted, [...ALL, { ...reading, id: 'twin' }]);
    expect(chooseProposal(wanted, twins, undefined, ['twin'])).toBeNull();
  });

  test('is not made for a gain too small to be worth a swap', () => {
    const { meanEmotion, ...rest } = wearing(reading);
    const ideal = wanted.outlook!.emotionProfile.meanEmotion;
    const further = (by: number) => ({
      ...rest,
      meanEmotion: byAxis((axis) => ideal[axis] + distance(ideal, meanEmotion) + by),
    });
    expect(chooseProposal(wanted, ranked, further(0.02), [])).toBeNull();
    expect(chooseProposal(wanted, ranked, further(0.04), [])).not.toBeNull();
  });
});

test('a reason names what the two have in common, in words', () => {
  const wanted = need('building', 20, { workContext: { techStack: ['typescript'], domain: [] } });
  const [best, , worst] = rankLenses(wanted, ALL).map((ranked) =>
    reasonFor(CODING_PROFILE, wanted, ranked),
  );
  expect(best).toMatch(/implementing changes, like the work now.*close to.*TypeScript/);
  expect(worst).toMatch(/and the work now is implementing changes.*far from/);
});
