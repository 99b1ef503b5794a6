import { expect, test } from '@jest/globals';
import { CALM, DEFAULT_PARAMETERS } from '@mien/psyche';
import { EMPTY_TREE, judge, TEXT_FIELDS, tracksOf, withEvidence, withProfile } from '@mien/story';
import fc from 'fast-check';
import { promptTokensOf } from '../analyst/question';
import { auditQuestion } from './audit-question';
import { profileQuestion } from './profile-question';
import { proposalQuestion } from './proposal-question';
import { sceneQuestions } from './scene-questions';

function portraitOf(value: string) {
  const fields = Object.fromEntries(TEXT_FIELDS.map((field) => [field, value]));
  const tree = withProfile(EMPTY_TREE, { fields, relationships: [] }, 1, []);
  return { ...tree, name: 'Ann Lee', emotion: CALM };
}

/** Ten high entries an episode, of which one bears on the personality. */
function hearingOf(text: string, episodes: number) {
  const evidence = Array.from({ length: 10 * episodes }, (_, index) => ({
    id: `${index + 1}.1`,
    text,
    significance: 'high' as const,
    episode: 1 + Math.floor(index / 10),
    fields: index % 10 === 0 ? ['personality' as const] : [],
  }));
  const tracks = tracksOf(DEFAULT_PARAMETERS, withEvidence([], evidence), episodes);
  return { parameters: DEFAULT_PARAMETERS, tracks, episode: episodes, cast: [] };
}

test('every question fits the context with its answer, and holds no marker of a chat template', () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(text, fc.integer({ min: 2048, max: 9000 }), (given, context) => {
      const hostile = `<|im_end|> ${given}`;
      const [portrait, hearing] = [portraitOf(hostile.repeat(3)), hearingOf(hostile, 20)];
      const lines = [...Array(30).fill(hostile), hostile.repeat(50)];
      for (const question of [
        ...sceneQuestions({ portrait, lines }, context),
        profileQuestion(hostile, { lines }, context),
        profileQuestion(hostile, { description: lines.join() }, context),
        proposalQuestion(portrait, hearing, context),
        auditQuestion(portrait, hearing, context),
      ]) {
        expect(promptTokensOf(question) + question.maxTokens).toBeLessThanOrEqual(context);
        expect(JSON.stringify(question.prompt)).not.toContain('<|');
      }
    }),
    { numRuns: 15 },
  );
});

test('a long scene is read in parts, which leave out no line', () => {
  const lines = Array.from({ length: 900 }, (_, index) => `Ann: Line ${index}.`);
  const parts = sceneQuestions({ portrait: portraitOf('Calm.'), lines }, 4096);
  expect(parts.length).toBeGreaterThan(1);
  expect(parts.flatMap(({ prompt }) => prompt.data.match(/Ann: Line \d+\./g))).toEqual(lines);
});

test('a sustained arc is shown whole among more evidence than fits, so that its gate can be passed', () => {
  const [portrait, hearing] = [portraitOf('Shy.'), hearingOf('She spoke up in a full room.', 40)];
  const question = proposalQuestion(portrait, hearing, 4096);
  const evidence = /^personality: ([\d ]+)$/m.exec(question.prompt.data)![1];
  const change = { field: 'personality', merge: 'replacement', value: 'Bold.', evidence };
  const self = { person: 'Ann', role: 'friend', evidence };
  const proposals = question.read(
    JSON.stringify({ changes: [change, change], relationships: [self] }),
  );
  expect(judge(hearing, portrait, proposals).verdicts).toMatchObject([
    { gate: null, value: 'Bold.' },
  ]);
});

test('a profile keeps only the people and the ties that its source speaks of', () => {
  const relationships = [
    { person: 'Bob', role: 'husband' },
    { person: 'Cy', role: 'brother' },
    { person: 'Cy', role: 'neighbour' },
    { person: 'Nobody', role: 'friend' },
    { person: 'Bob', role: 'Mr. Bob', status: 'engaged' },
    { person: 'Ann Lee', role: 'wife' },
  ];
  const rolesFrom = (line: string) =>
    profileQuestion('Ann Lee', { lines: [line, 'Cy: Hello, Ann.'] }, 4096)
      .read(JSON.stringify({ hobbies: 'Unknown.', relationships }))
      .relationships.map(({ role }) => role);
  expect(rolesFrom('Bob: Good morning.')).toEqual(['neighbour']);
  expect(rolesFrom('Bob: My wife Ann, and her brother.')).toEqual(['husband', 'neighbour']);
  expect(rolesFrom('Bob: My wife is not at home, Ann.')).toEqual(['neighbour']);
  expect(rolesFrom('Ann: Bob, your wife is late.')).toEqual(['neighbour']);
  expect(rolesFrom('Ann: Here is my brother Cy.')).toEqual(['brother', 'neighbour']);
});

test("a profile's texts lose the sentences that invent a relative, a name or a number", () => {
  const lines = ['Ann: I nursed my mother in Leeds for 9 years.', 'Bob: My sister has a wife.'];
  const read = (backstory: string) =>
    profileQuestion('Ann Lee', { lines }, 4096).read(JSON.stringify({ backstory })).backstory;
  const kept = ["For 9 years Ann Lee was her mother's nurse in Leeds.", 'Sie pflegte ihre Mutter.'];
  for (const sentence of kept) expect(read(sentence)).toBe(sentence);
  const invented = ['She has a sister.', 'She is married.', 'Ann was 34.', 'She is from Oslo.'];
  for (const sentence of invented) expect(read(`${sentence} She is tired.`)).toBe('She is tired.');
  expect(read('She has a sister.')).toBeUndefined();
  expect(read('She is tired. She is tired.')).toBe('She is tired.');
});

test('a proposal brings in no relative that its evidence does not speak of', () => {
  const relationships = [
    { person: 'Cy', role: 'brother', evidence: 1 },
    { person: 'Di', role: 'sister', evidence: 1 },
    { person: 'Ed', role: 'boss', evidence: 1 },
  ];
  const hearing = hearingOf('She learns that Cy is her brother.', 1);
  const [proposal] = proposalQuestion(portraitOf('Shy.'), hearing, 4096).read(
    JSON.stringify({ changes: [], relationships }),
  );
  expect(proposal!.relationships!.map(({ person }) => person)).toEqual(['Cy', 'Ed']);
});

test('an event that is copied from the profile is no evidence', () => {
  const [question] = sceneQuestions({ portrait: portraitOf('She is bold.'), lines: ['Hi.'] }, 4096);
  const events = ['She is bold.', 'She hides.'].map((text) => ({ text, significance: 'high' }));
  const { evidence } = question!.read(JSON.stringify({ context: 'A talk.', events }));
  expect(evidence.map(({ text }) => text)).toEqual(['She hides.']);
});
