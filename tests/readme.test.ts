import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { apiAt } from './support/api';
import { launch, ROOT } from './support/cli';
import { readTimeline } from './support/operations';
import { useServer } from './support/test-server';

const server = useServer();

/** The first shell example under a heading of the README, after the line that defines `mien`. */
function exampleUnder(heading: string): string {
  const readme = readFileSync(`${ROOT}README.md`, 'utf8');
  const [definition] = /^mien\(\).*$/m.exec(readme)!;
  const [, example] = /^```bash\n(.*?)^```/ms.exec(readme.split(`## ${heading}`)[1]!)!;
  return `${definition}\n${example}`;
}

const run = (script: string) => launch('bash', ['-ec', script], { MIEN_HOME: server.home }).ended;

test('kindness and hostility make two different Gregors, with two different prompts', async () => {
  const { status, stdout, stderr } = await run(exampleUnder('One character'));
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });

  const [kind, hostile] = await Promise.all(
    ['kind', 'hostile'].map(async (userId) => {
      const { timelines } = await server.owner.data(`{ timelines(userId: "${userId}") { nodes {
        state { affection beliefs { value catastrophes arc } }
        turns(first: 1, newestFirst: true) { totalCount nodes { prompt } }
      } } }`);
      const [{ state, turns }] = timelines.nodes;
      expect(turns.totalCount).toBe(30);
      const [selfWorth, trust] = state.beliefs;
      return { ...state, selfWorth, trust, prompt: turns.nodes[0].prompt };
    }),
  );
  expect(kind.selfWorth.catastrophes).toBe(0);
  expect(kind.selfWorth.value).toBeGreaterThan(0.45);
  expect(hostile.selfWorth).toMatchObject({ catastrophes: 1, arc: 'SUDDEN_JUMP' });
  expect(kind.trust.value - hostile.trust.value).toBeGreaterThan(0.25);
  expect(kind.affection - hostile.affection).toBeGreaterThan(0.15);
  for (const { prompt } of [kind, hostile]) expect(stdout).toContain(prompt);
  const beliefsIn = (prompt: string) => /What you believe:.*?\n\n/s.exec(prompt)![0];
  expect(beliefsIn(kind.prompt)).not.toBe(beliefsIn(hostile.prompt));
  expect(stdout).toContain('Catastrophe');
});

test('a memory is found by meaning', async () => {
  const { status, stdout } = await run(exampleUnder('Remember'));
  expect(status).toBe(0);
  expect(stdout.trim().split('\n').at(-1)).toContain('violin');
});

test('a lens passes from one workspace to another', async () => {
  const example = exampleUnder('Pass a lens');
  const showVariables = `trap 'echo $MIEN_KEY $package $lens $plain $tinted' EXIT`;
  const { status, stdout, stderr } = await run(`${showVariables}\n${example}`);

  // Under -e, the script gets as far as its last line, the refusal, only if all else succeeded.
  const { coding, conversation } = await server.owner.data(`{
    coding: emotionProfile(name: "coding") { hash }
    conversation: emotionProfile(name: "conversation") { hash }
  }`);
  expect(stderr).toMatch(new RegExp(`refused.*${coding.hash}.*${conversation.hash}`));
  expect(status).toBe(1);

  const [key, published, found, plain, tinted] = stdout.trim().split('\n').at(-1)!.split(' ');
  expect(found).toBe(published);
  expect(stdout).toContain('read with no lens');
  expect(stdout).toContain(`read with the lens ${published}`);
  const [plainSpike, tintedSpike] = [...stdout.matchAll(/^frustration_spike +(\d+)/gm)];
  expect(Number(tintedSpike![1])).toBeGreaterThan(Number(plainSpike![1]));

  const second = apiAt(server.url, key!);
  const fields =
    'lens { id } steps(kind: EVENTS) { nodes { moments { reading { emotion { frustration } } } } }';
  const reverted = await readTimeline(second, tinted!, fields);
  expect(reverted.lens).toBeNull();
  expect(reverted).toEqual(await readTimeline(second, plain!, fields));
  expect(await readTimeline(server.owner, tinted!, 'id')).toBeNull();
});

test.each([
  [
    'start',
    /spoke against it.*Step 2 is undone.*violin.*"prompt":.*violin.*signals differ.*wears/s,
  ],
  ['guides/api', /"role":"WRITER"/],
  ['guides/conversations', /Thank you for waiting.*self_worth/s],
  ['guides/lenses', /read with the lens.*frustration_spike/s],
  ['guides/memory', /meaning,dates +I live in Lima/],
  ['reference/emotion-profiles', /imported.*Reviewer/s],
])('the examples of docs/%s.md run', async (page, expected) => {
  const examples = [
    ...readFileSync(`${ROOT}docs/${page}.md`, 'utf8').matchAll(/^```bash\n(.*?)^```/gms),
  ];
  const script = [
    // In a folder of its own, since examples write files.
    `cd "$(mktemp -d "$MIEN_HOME/example.XXXX")"; ln -s "${ROOT}seeds" .`,
    `mien() { node "${ROOT}dist/mien.cjs" "$@"; }`,
    ...examples.map(([, example]) => example!.replaceAll('http://127.0.0.1:4747', server.url)),
  ];
  const { status, stdout, stderr } = await run(script.join('\n'));
  expect({ status, stderr }).toMatchObject({ status: 0 });
  expect(stdout).toMatch(expected);
});
