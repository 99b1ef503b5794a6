import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { keywordsOf, wordsOf } from './words';

test('words are found in any script, without case or punctuation', () => {
  expect(wordsOf('Don’t GO, Grete! Привет')).toEqual(["don't", 'go', 'grete', 'привет']);
  expect(wordsOf('私は東京に行く')).toContain('東京');
});

test('the quick way with plain words finds what the segmenter does', () => {
  const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
  const piece = fc.stringMatching(/^["'(*]{0,2}[ab']{1,4}["')*.,;:!?a]{0,3}$/);
  fc.assert(
    fc.property(piece, (text) => {
      const parts = [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike);
      expect(wordsOf(text)).toEqual(parts.map(({ segment }) => segment));
    }),
    { numRuns: 1000 },
  );
});

test('keywords leave out common words', () => {
  expect([...keywordsOf('What is in the violin case?')]).toEqual(['violin', 'case']);
});
