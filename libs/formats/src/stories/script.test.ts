import { expect, test } from '@jest/globals';
import { readHeading } from './script-headings';
import { namesIn, outline, read } from './story.fixture';

test.each([
  ['Season 2, Episode 3: The Fog', { season: 2, episode: 3, title: 'The Fog' }],
  ['## S02E03 - "The Fog"', { season: 2, episode: 3, title: 'The Fog' }],
  ['2x03', { season: 2, episode: 3 }],
  ['ACT IV.', { act: 4 }],
  ['Act Fourteen Scene 2', { act: 14, isScene: true }],
  ['SCENE III. A room.', { isScene: true, title: 'A room.' }],
  ['[Scene: the deck]', { isScene: true, title: 'the deck' }],
  ['INT. CABIN - NIGHT', { isScene: true, title: 'INT. CABIN - NIGHT' }],
  ['* * *', { isScene: true }],
  ['Act one more time and see.', undefined],
  ['Scenery: none', undefined],
  ['ACTOR: Yes.', undefined],
])('the heading in %j', (line, heading) => expect(readHeading(line)).toEqual(heading));

test.each([
  'ADA (softly): One, two.\nBO: Three.',
  '**Ada** (softly): One,\ntwo.\n\n**Bo:** Three.',
  'ADA:\n(softly)\nOne, two.\n\nBO:\nThree.',
  'Ada：[softly] One, two.\nBo：Three.',
  'ADA.\n[_softly_] One, two.\n\nBO. Three.',
])('%j is one dialogue', async (text) =>
  expect(outline(await read(text))).toEqual([[['Ada: [softly] One, two.', 'Bo: Three.']]]),
);

test('a screenplay has its names on lines of their own', async () => {
  const text = [
    'INT. DECK - NIGHT',
    'Fog. ADA leans on the rail.',
    '      ADA\n  One,\n    (softly)\n  two.',
    '      BO (O.S.)\n  Three: no more.',
    "      ADA (CONT'D)\n  Four.",
    'CUT TO:',
  ].join('\n\n');
  expect(outline(await read(text))).toEqual([
    [
      [
        '[Fog. ADA leans on the rail.]',
        'Ada: [softly] One, two.',
        'Bo: [O.S.] Three: no more.',
        'Ada: Four.',
        '[CUT TO:]',
      ],
    ],
  ]);
  await expect(read('NAME\nls lists files.\n\nUSAGE\nRun it.')).rejects.toThrow('no speakers');
});

test.each(['csv\nspeaker,text\nAda,One.', 'json\n{"speaker":"Ada","text":"One."}', '\nADA: One.'])(
  'a Markdown fence around %j is passed over',
  async (text) => {
    const story = await read(`\`\`\`${text}\n\`\`\`\n`);
    expect([story.title, outline(story)]).toEqual(['file', [[['Ada: One.']]]]);
  },
);

test('a colon in a speech that wraps starts no speech', async () => {
  const story = await read(
    `${'ADA: Yes.\nBO: No.\n'.repeat(5)}ADA: I have one\nthing to say: look at\nhttps://example.com and at\nParis: it burns.`,
  );
  expect(namesIn(story)).toEqual([['Ada'], ['Bo']]);
  expect(outline(story).flat(2).at(-1)).toBe(
    'Ada: I have one thing to say: look at https://example.com and at Paris: it burns.',
  );
});

test('a title page, a cast and a table of contents are no part of the dialogue', async () => {
  const story = await read(
    [
      'Title: The Ferry',
      'Written by: Nobody',
      '',
      'ACT I',
      'ACT II',
      '',
      'Characters',
      '',
      'ADA LIND (Ada, Skipper): runs the ferry',
      '',
      'ACT I',
      'A deck.',
      '',
      'ADA: One.',
      '(Thunder.)',
      'ACT II',
      'SKIPPER: Two.',
    ].join('\n'),
  );
  expect(story).toMatchObject({
    title: 'The Ferry',
    speakers: [{ name: 'Ada Lind', aliases: ['Ada', 'Skipper'], description: 'runs the ferry' }],
  });
  expect(outline(story)).toEqual([
    [['[A deck.]', 'Ada Lind: One.', '[Thunder.]']],
    [['Ada Lind: Two.']],
  ]);
});

test('in a script with episodes, acts only part scenes', async () => {
  const episode = 'Episode 1\nACT ONE\nA: a\nACT TWO\nA: b\n';
  const { episodes } = await read(`Season 1\n${episode}Season 2\n${episode}`);
  expect(episodes.map(({ season, scenes }) => [season, scenes.length])).toEqual([
    [1, 2],
    [2, 2],
  ]);
});
