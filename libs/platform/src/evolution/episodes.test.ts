import { expect, test } from '@jest/globals';
import type { SceneRow, StoryRow } from '@mien/store';
import { witnessIn } from './episodes';

const speakers = ['Ann', 'Bob'].map((name) => ({ key: name, name, aliases: [] }));

test('a character is told only the lines that they were there for', () => {
  const lines = [
    { speakers: ['Ann'], text: 'Good night.', exit: ['Ann'] },
    { speakers: ['Bob'], text: 'I took her money.' },
  ];
  const scenes = [
    { number: 1, present: ['Ann', 'Bob'], lines },
    { number: 2, present: ['Bob'], lines: lines.slice(1) },
  ] as SceneRow[];
  const witness = witnessIn({ speakers } as unknown as StoryRow);
  expect(witness({ number: 1, lastScene: 2, scenes }, 'Ann')).toEqual([
    { scene: 1, lines: ['Ann: Good night.'], speeches: 1 },
  ]);
});
