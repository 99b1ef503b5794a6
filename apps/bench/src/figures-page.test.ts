import { expect, test } from '@jest/globals';
import { figureTable } from './figure-table';
import { withFigures } from './figures-page';

const block = (suite: string, text: string) =>
  `<!-- figures: ${suite} -->\n\n${text}\n\n<!-- end: ${suite} -->`;

const PAGE = ['The method.', block('mood', 'old'), block('mood-fit', 'kept')].join('\n\n');

test('a run replaces its own block, with its misses and its machine, and nothing else', () => {
  const first = withFigures(PAGE, 'mood', { json: {}, text: 'earlier', missed: ['an old miss'] });
  const page = withFigures(first, 'mood', { json: {}, text: 'costs $& more', missed: ['speed'] });
  expect(page.replace(/_Measured on \d+ cores.*Node \d.*_/, 'MACHINE')).toBe(
    PAGE.replace('old', () => 'costs $& more\n\n**Missed:** speed\n\nMACHINE'),
  );
});

test('a suite with no block is refused', () => {
  expect(() => withFigures(PAGE, 'web', { json: {}, text: '' })).toThrow('<!-- figures: web -->');
});

test('a bar in a cell does not end the cell', () => {
  expect(figureTable(['Tests', 'ms'], [['a|b', '1']])).toContain('| a\\|b | 1 |');
});
