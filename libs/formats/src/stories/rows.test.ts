import { expect, test } from '@jest/globals';
import { readStory } from './read-story';
import { jsonLines, namesIn, outline, read } from './story.fixture';

const TWO_EPISODES = [[['Ada: One.', 'Bo: Two, three.']], [['Ada: Four.']]];

test.each([
  [
    'a title, empty rows and a repeated header',
    'The Ferry;;\n;;\nEp. No;Character;Line\n1;Ada;One.\n\n1;Bo;Two, three.\nEp. No;Character;Line\n2;Ada;Four.\n;;',
  ],
  [
    'cells that continue the one above',
    'act|name|dialogue\nI|Ada|One.\n|Bo|Two, three.\nII|Ada|Four.',
  ],
  [
    'unquoted commas in the last column',
    'episode,who,text\n1,Ada,One.\n1.0,Bo,Two, three.\n02,Ada,Four.',
  ],
  ['padding', 'episode, speaker, text\n1, ADA , "One."\n1, bo, "Two,\nthree."\n2, Ada, Four.'],
  [
    'a numbered line beside its text',
    'line\tSeason\tEpisode\tspeaker\tSentence\n1\tSeason 1\tEpisode 9\tAda\tOne.\n2\tSeason 1\tEpisode 9\tBo\tTwo, three.\n3\tSeason 2\tEpisode 1\tAda\tFour.',
  ],
  ['codes', 'episode_id,speaker,text\nS01E10,Ada,One.\nS01E10,Bo,"Two, three."\ns02e01,Ada,Four.'],
  [
    'titles for numbers',
    'title,speaker,text\nPilot,Ada,One.\nPilot,Bo,"Two, three."\nAfter,Ada,Four.',
  ],
  [
    'keys of other names',
    jsonLines(
      { Chapter: 'One', characterName: 'Ada', line: 1, utterance: 'One.' },
      { Chapter: 1, characterName: 'Bo', line: 2, utterance: ['Two,', 'three.'] },
      { chapter: 'two', speakers: ['Ada'], line: 'Four.' },
    ),
  ],
  [
    'missing numbers',
    'season,episode,speaker,text\nNaN,1,Ada,One.\n1,1,Bo,"Two, three."\nN/A,２,Ada,Four.',
  ],
])('rows are read with %s', async (_, text) =>
  expect(outline(await read(text))).toEqual(TWO_EPISODES),
);

test('titles, seasons, aliases and directions come from their columns', async () => {
  const { story, notices } = await readStory([
    {
      name: 'ferry.csv',
      text: [
        'The Ferry',
        'season,episode,episode_title,scene,location,speaker,aliases,text,directions',
        '3,1,Fog,1,Deck,Scene Directions,,[Night.],',
        '3,1,Fog,1,Deck,Ada Lind,Ada; Skipper,Hold on. (Or not.),shouting',
        '3,1,Fog,2,Cabin,Bo,,,',
        '3,1,Fog,2,Cabin,SKIPPER,,In.,',
      ].join('\n'),
    },
  ]);
  expect(story).toMatchObject({
    title: 'The Ferry',
    episodes: [{ season: 3, title: 'Fog', scenes: [{ title: 'Deck' }, { title: 'Cabin' }] }],
  });
  expect(outline(story)).toEqual([
    [['[Night.]', 'Ada Lind: [shouting] Hold on. (Or not.)'], ['Ada Lind: In.']],
  ]);
  expect(namesIn(story)).toEqual([['Ada Lind', 'Ada', 'Skipper']]);
  expect(notices).toEqual(['ferry.csv, line 5: skipped a row with a speaker and no text']);
});

test('Nan speaks, and NaN does not', async () =>
  expect(outline(await read('speaker,text\nNaN,Rain.\nNan,Wet (very). (sighs)'))).toEqual([
    [['[Rain.]', 'Nan: [sighs] Wet (very).']],
  ]));

test('each object that holds lines is a scene', async () => {
  const scene = (title: string) => ({ title, lines: [{ speaker: 'Ada', text: title }] });
  const { episodes } = await read(jsonLines(scene('Deck'), scene('Cabin')));
  expect(episodes.map(({ scenes }) => scenes.map(({ title }) => title))).toEqual([
    ['Deck', 'Cabin'],
  ]);
});

test.each([
  ['speaker,text,scene\nAda,"One.\nTwo.",1\nBo,Yes, no,1', 'file, line 4: the row has 4 cells'],
  ['season,speaker,text\n1,A,a\n#REF!,A,b', 'file, line 3: the seasons "1" and "#REF!"'],
  ['Notes\n{"speaker":"Ada","text":"One."}', 'file, line 1: not valid JSON'],
  ['speaker,text\nAda,One.\nBo,"Two.\nAda,Three.', 'file, line 3: a quotation mark'],
  ['{"speaker":"Ada","text":"One."}\n{"speaker":}\n{}', 'file, line 2: not valid JSON'],
])('%j is refused', (text, message) => expect(read(text)).rejects.toThrow(message));
