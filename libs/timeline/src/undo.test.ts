import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { HOSTILE, KIND, startLife, treatment } from './conversation.fixture';
import { INITIAL_STATE } from './timeline.fixture';
import { undoneSteps } from './withdrawn';

test('an undo takes back one amount, keeps later changes, and works once', () => {
  const life = startLife();
  life.slide('humor', 0.7);
  life.drift('humor');
  life.undo(1);
  expect(life.state.dials.humor).toBe(0.54);
  expect(life.undo(1)).toBeNull();
});

test('undoing an earlier turn leaves the emotion that a later one has brought', () => {
  const life = startLife();
  for (const percept of [HOSTILE, HOSTILE]) life.turn(percept);
  life.undo(1);
  expect(life.state.emotion).toEqual(life.stateAt(2).emotion);
});

test('undoing turns from the last to the first takes their emotion back', () => {
  const life = startLife();
  for (const percept of [HOSTILE, HOSTILE, KIND]) life.turn(percept);
  for (const step of [3, 2, 1]) life.undo(step);
  expect(life.state.emotion).toEqual(INITIAL_STATE.emotion);
});

test('one change of a step can be undone alone, and is not undone again with the rest', () => {
  const life = startLife();
  life.drift('humor', 'depth');
  life.undo(1, 'dials.humor');
  expect(life.state.dials).toMatchObject({ humor: 0.5, depth: 0.54 });
  expect([life.undo(1, 'dials.humor'), life.undo(1, 'affection')]).toEqual([null, null]);
  life.undo(1);
  expect(life.state.dials).toEqual(INITIAL_STATE.dials);
});

test('undoing the latest turn restores the psyche and the receptor', () => {
  const life = startLife();
  life.turn(KIND);
  life.turn(HOSTILE);
  life.undo(2);
  expect({ ...life.state, bookkeeping: null }).toEqual({ ...life.stateAt(1), bookkeeping: null });
});

test('an undone insult cannot be taken back twice by way of an older undo', () => {
  const life = startLife();
  life.turn(HOSTILE);
  for (const step of [1, 2, 1]) life.undo(step);
  expect(life.undo(3)).toBeNull();
  expect(life.state.beliefs).toEqual(INITIAL_STATE.beliefs);
});

test('any turn can be taken out from under later ones, and undoing that restores it', () => {
  fc.assert(
    fc.property(
      fc.array(fc.boolean(), { minLength: 1, maxLength: 25, size: 'max' }),
      fc.nat(),
      (kindnesses, pick) => {
        const life = startLife();
        for (const isKind of kindnesses) life.turn(treatment(isKind));
        const [step, last] = [1 + (pick % kindnesses.length), kindnesses.length];
        const worth = (at) => life.stateAt(at).beliefs.self_worth.value;

        life.undo(step);
        expect(worth(last + 1)).toBeCloseTo(worth(last) - worth(step) + worth(step - 1), 9);
        life.undo(last + 1);
        expect({ ...life.state, bookkeeping: null }).toEqual({
          ...life.stateAt(last),
          bookkeeping: null,
        });
        expect(undoneSteps(life.state)).toEqual([last + 1]);
      },
    ),
    { numRuns: 50 },
  );
});
