import { afterAll, describe, expect, test } from '@jest/globals';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { apiAt, type Api } from './support/api';
import { launch, launchMien, ROOT } from './support/cli';
import { startScriptedModelServer, type ReceivedRequest } from './support/scripted-model-server';
import { useServer } from './support/test-server';

const server = useServer();
const model = await startScriptedModelServer();
afterAll(() => model.close());

const SCRIPT = `Title: Fog
Episode 1
ADA: A secret.
[Enter Bo.]
BO: Hello.
SKIPPER: Aboard.
Episode 2
Scene: deck
ADA: Alone.
Scene: cabin
BO: Asleep.`;

const IMPORT = `mutation ($files: [StoryFileInput!]!) {
  importStory(files: $files) { alreadyImported story { id } }
}`;

async function importText(api: Api, text = SCRIPT) {
  return (await api.data(IMPORT, { files: [{ name: 'fog.txt', text }] })).importStory;
}

async function newStory() {
  const api = await server.newWorkspace();
  const { id } = (await importText(api)).story;
  const read = async (fields: string) =>
    (await api.data(`{ story(id: "${id}") { ${fields} } }`)).story;
  return { api, id, read };
}

const variables = () => ({ MIEN_HOME: server.home, OPENAI_BASE_URL: model.baseUrl });
const run = (...words: string[]) => launchMien([...words, '--json'], variables()).ended;

/** Runs the first shell example of a page. */
function runExample(page: string) {
  const [, example] = /^```bash\n(.*?)^```/ms.exec(
    readFileSync(`${ROOT}docs/guides/${page}`, 'utf8'),
  )!;
  const script = `mien() { node ${ROOT}dist/mien.js "$@"; }\ncd "$MIEN_HOME"\n${example}`;
  return launch('bash', ['-ec', script], { ...variables(), MIEN_CHAT_MODEL: 'small' }).ended;
}

describe('the API', () => {
  test('a story is browsed by episode, speaker and witness, a page at a time', async () => {
    const { read } = await newStory();
    const story = await read(`title episodeCount sceneCount utteranceCount
      speakers(first: 1) { totalCount nodes { name utteranceCount sceneCount } pageInfo { endCursor } }
      episodes { nodes { firstScene sceneCount } }
      second: scenes(episode: 2) { nodes { title } }
      none: scenes(episode: 3) { totalCount }
      bos: scenes(speaker: "BO") { nodes { number } }
      scene(number: 1) { present { key } lines(witness: "bo", first: 2) { nodes { number text speakers { key } } } }`);
    expect(story).toMatchObject({
      title: 'Fog',
      episodeCount: 2,
      sceneCount: 3,
      utteranceCount: 5,
      speakers: { totalCount: 3, nodes: [{ name: 'Ada', utteranceCount: 2, sceneCount: 2 }] },
      episodes: {
        nodes: [
          { firstScene: 1, sceneCount: 1 },
          { firstScene: 2, sceneCount: 2 },
        ],
      },
      second: { nodes: [{ title: 'deck' }, { title: 'cabin' }] },
      none: { totalCount: 0 },
      bos: { nodes: [{ number: 1 }, { number: 3 }] },
    });
    expect(story.scene.lines.nodes).toEqual([
      { number: 2, text: 'Enter Bo.', speakers: [] },
      { number: 3, text: 'Hello.', speakers: [{ key: 'bo' }] },
    ]);
    const rest = await read(
      `speakers(after: "${story.speakers.pageInfo.endCursor}") { nodes { key } }`,
    );
    expect(rest.speakers.nodes).toEqual([{ key: 'bo' }, { key: 'skipper' }]);
  });

  test('the same story is stored once, and a bad series not at all', async () => {
    const { api, id } = await newStory();
    expect(await importText(api)).toEqual({ alreadyImported: true, story: { id } });
    const files = [
      { name: 'a', text: 'A: Other.\nB: Yes.' },
      { name: 'b.xml', text: '<TEI>\n<sp>' },
    ];
    expect(await api.fault(IMPORT, { files })).toEqual({
      code: 'BAD_USER_INPUT',
      message: expect.stringMatching(/^b\.xml, line 2/),
    });
    expect((await api.data('{ stories { totalCount } }')).stories.totalCount).toBe(1);
  });

  test('a name belongs to one speaker, and a merge survives an export', async () => {
    const { api, id, read } = await newStory();
    const edit = (input: string) =>
      `mutation { updateSpeaker(storyId: "${id}", speaker: "ada", input: ${input}) { name aliases } }`;
    expect((await api.fault(edit('{ aliases: ["skipper"] }'))).code).toBe('CONFLICT');
    await api.data(edit('{ aliases: ["Captain", "captain", "Ada Lind"] }'));
    expect((await api.data(edit('{ name: "Ada Lind" }'))).updateSpeaker).toEqual({
      name: 'Ada Lind',
      aliases: ['captain'],
    });
    await api.data(
      `mutation { mergeSpeakers(storyId: "${id}", speakers: ["Skipper"], into: "Captain") { id } }`,
    );

    const fields = 'file speakers { nodes { name aliases utteranceCount sceneCount } }';
    const merged = await read(fields);
    expect(merged.speakers.nodes[0]).toEqual({
      name: 'Ada Lind',
      aliases: ['captain', 'Skipper'],
      utteranceCount: 3,
      sceneCount: 2,
    });
    const other = await server.newWorkspace();
    const copy = (await importText(other, merged.file)).story;
    expect((await other.data(`{ story(id: "${copy.id}") { ${fields} } }`)).story).toEqual(merged);
  });

  test('neither another workspace nor an end user reaches a story, and deleting leaves no scene', async () => {
    const { api, id, read } = await newStory();
    const [query, remove] = [
      `{ story(id: "${id}") { title } }`,
      `mutation { deleteStory(id: "${id}") }`,
    ];
    const rename = `mutation { updateStory(id: "${id}", title: "Mine") { id } }`;
    expect((await server.owner.data(query)).story).toBeNull();
    for (const change of [remove, rename])
      expect((await server.owner.fault(change)).code).toBe('NOT_FOUND');
    const { createUserToken } = await api.data(
      'mutation { createUserToken(userId: "kim") { secret } }',
    );
    const user = apiAt(server.url, createUserToken.secret);
    for (const operation of [query, remove, rename])
      expect((await user.fault(operation)).code).toBe('FORBIDDEN');

    await api.data(remove);
    expect(await read('title')).toBeNull();
    expect(await server.platform.store.scenes.count({ storyId: id })).toBe(0);
  });
});

describe('the command line', () => {
  test('the example of docs/guides/stories.md', async () => {
    const { status, stdout } = await runExample('stories.md');
    expect(status).toBe(0);
    expect(stdout).toMatch(/Episodes +2\nScenes +2\nSpeeches +5/);
    expect(stdout.trim().split('\n').slice(-3)).toEqual([
      '[Enter Bo.]',
      'Bo: Is the lamp lit?',
      'Ada Lind: [hiding the letter] Since dusk.',
    ]);
  });

  test('a ConvoKit folder is one story, and a file of no kind gets the list of kinds', async () => {
    const folder = join(server.home, 'corpus');
    mkdirSync(folder);
    writeFileSync(
      join(folder, 'utterances.jsonl'),
      '{"id":"1","conversation_id":"1","speaker":"u0","text":"Hi.","reply-to":null}',
    );
    writeFileSync(join(folder, 'speakers.json'), '{"u0":{"character_name":"ADA"}}');
    const [inspected, imported, unknown] = await Promise.all([
      run('inspect', folder),
      run('import', folder),
      run('inspect', 'package.json'),
    ]);
    expect(JSON.parse(inspected.stdout)).toMatchObject({
      kind: 'story',
      episodes: 1,
      scenes: 1,
      utterances: 1,
      speakers: [{ name: 'Ada' }],
    });
    expect(JSON.parse(imported.stdout)).toMatchObject([{ status: 'imported', kind: 'story' }]);
    expect(unknown.stderr).toMatch(/package\.json, line 1: .*agent logs.*stories.*characters/s);
  });
});

describe('mien eval', () => {
  const SERIAL = readFileSync(`${ROOT}seeds/stories/the-ferry/script.txt`, 'utf8');
  const nameOf = ({ body }: ReceivedRequest) =>
    body.response_format?.json_schema.name ?? (body.temperature ? 'line' : 'rewrite');

  /** Only a line that was written with the scene's reading in its prompt is graded well. */
  function answer(request: ReceivedRequest) {
    const { prompt } = request;
    return {
      scene: {
        json: { context: 'The tide turns.', emotion: 'joy', intensity: 0.5, notes: [], events: [] },
      },
      rewrite: 'A person of the river.',
      line: prompt.includes('The tide turns.') ? 'With the tide.' : 'Against it.',
      score: { json: { score: prompt.endsWith('"With the tide."') ? 5 : 2 } },
    }[nameOf(request) as 'line'];
  }

  function answerWith(script: (request: ReceivedRequest) => any) {
    model.reset();
    for (const purpose of ['analysis', 'scene'] as const) model.always(purpose, script);
  }

  test('the example of docs/guides/evaluation.md goes on after a failure, and pays for no call twice', async () => {
    answerWith((request) => (model.requests.length > 20 ? { status: 500 } : answer(request)));
    const broken = await runExample('evaluation.md');
    expect([broken.status, broken.stderr]).toEqual([
      1,
      expect.stringMatching(/run the command again/),
    ]);
    const paid = model.requests.slice(0, 20).map(({ prompt }) => prompt);

    answerWith(answer);
    const { status, stdout } = await runExample('evaluation.md');
    expect(status).toBe(0);
    expect(stdout).toMatch(/^all +\d+ +PT +5\.00 +5\.00/m);
    expect(stdout).toMatch(/^sem +PT - DT +\d+ +\+3\.00/m);
    expect(model.requests.filter(({ prompt }) => paid.includes(prompt))).toEqual([]);
  });

  test('no condition is given the line that it is to write, or a later one', async () => {
    const file = join(server.home, 'inputs.jsonl');
    answerWith((request) => (nameOf(request) === 'rewrite' ? request.prompt : answer(request)));
    expect((await run('eval', 'The Ferry', '--model', 'echo', '--export', file)).status).toBe(0);
    const rows = readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(new Set(rows.map(({ split }) => split))).toEqual(new Set(['train', 'random', 'ood']));
    const readings = model.requests
      .filter((request) => nameOf(request) === 'scene')
      .map(({ prompt }) => prompt);

    for (const { target, context, conditions } of rows) {
      expect(Object.keys(conditions)).toHaveLength(8);
      const [past, future] = [0, 1].map((side) => SERIAL.split(target)[side]!);
      const later = [target, ...(future!.match(/(?<=^[A-Z]+: )[^"()[\]\n]{25,}$/gm) ?? [])].filter(
        (line) => !past!.includes(line),
      );
      const reading = readings.find((prompt) =>
        prompt.includes(`${JSON.stringify(context.at(-1))}\n\n`),
      );
      expect(reading).toBeDefined();
      const given = JSON.stringify([context, conditions]) + reading;
      expect(later.filter((line) => given.includes(line))).toEqual([]);
    }
    const last = rows.findLast(({ speaker }) => speaker === 'wren').conditions;
    expect(last.dt.profile).not.toBe(last.st.profile);
    expect(last.pt.profile).toContain('The tide turns.');
    expect(last.pag.examples.length).toBeGreaterThan(0);
  });

  test('a story that has not evolved has the conditions without a tree, and bad grades are counted', async () => {
    await importText(server.owner, SERIAL.replace('The Ferry', 'Unevolved'));
    answerWith((request) =>
      request.prompt.includes('continues a scene') ? 'Splendid.' : answer(request),
    );
    const result = JSON.parse(
      (
        await run(
          'eval',
          'unevolved',
          '--model',
          'small',
          '--limit',
          '1',
          '--split-by',
          'character',
        )
      ).stdout,
    );
    expect(result).toMatchObject({
      format: 'mien-evaluation',
      reference: 'rp',
      splitBy: 'character',
      unusable: { score: 10 },
    });
    expect(result.splits.all.scores).toMatchObject(
      ['base', 'rp', 'nr', 'rag', 'pag'].map((condition) => ({
        condition,
        char: { mean: 2 },
        sem: { count: 0, mean: null },
      })),
    );
    expect(new Set(result.lines.map(({ speaker }: any) => speaker)).size).toBe(2);
  });
});
