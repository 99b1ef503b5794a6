import { describe, expect, test } from '@jest/globals';
import { readCardFile } from '@mien/formats';
import { ABANDONED_AFTER_MS, dropAbandonedImports, finishErasures } from '@mien/platform';
import { strToU8, zipSync } from 'fflate';
import { readFileSync, symlinkSync } from 'node:fs';
import sharp from 'sharp';
import { apiAt, type Api } from '../support/api';
import { launch, ROOT } from '../support/cli';
import {
  chatLines,
  EDIT_STATE,
  say,
  sayAll,
  stateOf,
  type useModelServer,
} from '../support/conversation';
import { readTimeline } from '../support/operations';
import type { TestServer } from '../support/test-server';

export function testCards(server: TestServer, model: ReturnType<typeof useModelServer>) {
  const IMPORT = `mutation ($input: ImportCardInput!) { importCard(input: $input) {
  kind isNew warnings turnsDone turnsTotal timeline { id }
  character { id description avatar greetings personality { dials { dial value } beliefs { key } } }
} }`;
  const EXPORT = `query ($characterId: ID, $timelineId: ID, $format: CardFormat!) {
  exportCard(characterId: $characterId, timelineId: $timelineId, format: $format) { base64 }
}`;
  const SAVE_ENTRY = `mutation ($characterId: ID!, $id: ID, $input: LoreEntryInput!) {
  saveLoreEntry(characterId: $characterId, id: $id, input: $input) { id }
}`;

  const SUNNIVA = JSON.parse(readFileSync(`${ROOT}seeds/cards/sunniva.json`, 'utf8'));
  const sunniva = (data = {}) => JSON.stringify({ ...SUNNIVA, data: { ...SUNNIVA.data, ...data } });
  const base64Of = (file: string | Uint8Array) => Buffer.from(file).toString('base64');

  async function upload(api: Api, file: string | Uint8Array, more = {}) {
    return (await api.data(IMPORT, { input: { base64: base64Of(file), ...more } })).importCard;
  }

  async function download(api: Api, source: object, format: string) {
    return Buffer.from((await api.data(EXPORT, { ...source, format })).exportCard.base64, 'base64');
  }

  async function start(api: Api, characterId: string, opening = '') {
    const { startTimeline } = await api.data(
      `mutation { startTimeline(characterId: "${characterId}", userId: "ada" ${opening}) { id greeting } }`,
    );
    return startTimeline;
  }

  async function withSunniva(data = {}) {
    const api = await server.newWorkspace();
    const { character } = await upload(api, sunniva(data));
    return { api, character, characterId: character.id };
  }

  const promptOf = async (api: Api, id: string, text: string) =>
    (await sayAll(api, id, [text])).prompt;

  test('a card gives a personality, and the voice its greeting, its texts and its lore', async () => {
    const { api, character } = await withSunniva();
    expect(character.personality.beliefs.length).toBeGreaterThan(0);
    expect(character.personality.dials).toContainEqual({ dial: 'CURIOSITY', value: 0.72 });
    const { id, greeting } = await start(api, character.id, 'userName: "Ada", greeting: 1');
    expect(greeting).toBe('You are up early, Ada. Come and see the seals.');

    model.next('reply', 'It is an old story.');
    await say(api, id, 'Is that a wreck, {{char}}?');
    const [system, ...messages] = model.requestsFor('reply')[0]!.body.messages;
    expect(system.content).toMatch(
      /^You are Sunniva.*Never speak for Ada.*Sunniva keeps the.*Reserved.*stranded Ada.*Sunniva: On Thursdays.*Halcyon sank.*three sentences at most\.$/s,
    );
    expect(system.content).not.toMatch(/\{\{|<START>|sample/);
    expect(messages.slice(1)).toEqual([
      { role: 'assistant', content: greeting },
      {
        role: 'user',
        content: 'Is that a wreck, {{char}}?\n\n[Answer in three sentences at most.]',
      },
    ]);
    expect(await promptOf(api, id, 'Tea?')).not.toContain('Halcyon');
    expect((await start(api, character.id, 'greeting: null')).greeting).toBeNull();
    await expect(start(api, character.id, 'greeting: 2')).rejects.toThrow('has 2 greetings');
  });

  test('a past prompt comes out the same, chances and deep lore included, also on a fork', async () => {
    const { api, characterId } = await withSunniva({
      scenario: 'Day {{roll:1000000}}.',
      character_book: { scan_depth: 99, entries: [{ keys: ['door'], content: 'It creaks.' }] },
    });
    const { id } = await start(api, characterId);
    const prompts: string[] = [];
    for (let turn = 0; turn < 14; turn++) prompts.push(await promptOf(api, id, `Number ${turn}.`));
    expect(new Set(prompts.map((prompt) => /Day \d+/.exec(prompt)![0])).size).toBeGreaterThan(10);
    expect([prompts[0], prompts[13]].map((prompt) => prompt!.includes('creaks'))).toEqual([
      true,
      false,
    ]);
    const { forkTimeline } = await api.data(
      `mutation { forkTimeline(timelineId: "${id}") { turns { nodes { prompt } } } }`,
    );
    expect(forkTimeline.turns.nodes.map(({ prompt }: any) => prompt)).toEqual(prompts);
  });

  test('a lorebook is edited and added to, and tells nothing that the character forgot', async () => {
    const { api, characterId } = await withSunniva({ character_book: null });
    const { id } = await start(api, characterId);
    const save = (input: object, entry?: string) =>
      api.data(SAVE_ENTRY, { characterId, id: entry, input });
    const fact = 'The library is shut on Mondays.';
    const { saveLoreEntry: entry } = await save({ keys: ['図書館'], content: 'It is open.' });
    await save({ content: fact }, entry.id);
    await expect(save({ keys: ['/(a*)*\\1/'] }, entry.id)).rejects.toThrow('for ever');
    expect(await promptOf(api, id, '昨日は図書館に行きました')).toContain(fact);
    await api.data(EDIT_STATE, {
      id,
      input: { knowledge: [{ name: 'hours', fact, status: 'FORGOT' }] },
    });
    expect(await promptOf(api, id, '図書館')).not.toContain('Mondays');

    const book = JSON.stringify({
      entries: { 0: { uid: 0, key: ['gull'], content: 'Gulls steal.' } },
    });
    expect((await upload(api, book, { characterId })).isNew).toBe(true);
    expect((await upload(api, book, { characterId })).isNew).toBe(false);
    const { deleteLoreEntry } = await api.data(`mutation {
    updateLorebook(characterId: "${characterId}", input: { scanDepth: 5 }) { id }
    deleteLoreEntry(characterId: "${characterId}", id: "${entry.id}") {
      card { lorebook { scanDepth entries { nodes { keys } } } }
    }
  }`);
    expect(deleteLoreEntry.card.lorebook).toEqual({
      scanDepth: 5,
      entries: { nodes: [{ keys: ['gull'] }] },
    });
  });

  test('extensions and assets come out as they went in, and go when the character does', async () => {
    const photo = await sharp({
      create: { width: 900, height: 900, channels: 3, background: 'red' },
    })
      .jpeg()
      .toBuffer();
    const song = new Uint8Array(5_000_000).map((_, index) => index % 251);
    const extensions = { 'app.$key': { '\0': [null, 1.5] } };
    const data = {
      extensions,
      character_book: { extensions, entries: [{ keys: ['a'], content: 'b', extensions }] },
      assets: [{ type: 'icon', name: 'main', ext: 'jpg', uri: 'embeded://a.jpg' }],
    };
    const api = await server.newWorkspace();
    const charx = zipSync(
      { 'card.json': strToU8(sunniva(data)), 'a.jpg': photo, song },
      { level: 0 },
    );
    const { character } = await upload(api, charx);
    expect(await upload(api, charx)).toMatchObject({ isNew: false, character });
    const avatar = Buffer.from(character.avatar.replace('data:image/webp;base64,', ''), 'base64');
    expect(await sharp(avatar).metadata()).toMatchObject({ format: 'webp', width: 400 });

    const png = await download(api, { characterId: character.id }, 'PNG');
    expect(await sharp(png).metadata()).toMatchObject({ format: 'png', width: 900 });
    const { card, files } = await readCardFile({ name: 'back', bytes: png });
    expect(card).toMatchObject({ ...SUNNIVA.data, ...data });
    expect([
      photo.equals(files.get('a.jpg')!),
      Buffer.from(song).equals(files.get('song')!),
    ]).toEqual([true, true]);

    const setAvatar = (image: string | Uint8Array) =>
      api.data(
        `mutation ($avatar: String) {
      updateCard(characterId: "${character.id}", input: { avatar: $avatar }) { avatar }
    }`,
        { avatar: base64Of(image) },
      );
    await expect(
      setAvatar('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
    ).rejects.toThrow('no whole PNG');
    const { updateCard } = await setAvatar(await sharp(photo).negate().png().toBuffer());
    expect(updateCard.avatar).not.toBe(character.avatar);
    const { assets, cards } = server.platform.store;
    const held = () =>
      Promise.all([
        assets.count({ characterId: character.id }),
        cards.count({ _id: character.id }),
      ]);
    expect(await held()).toEqual([3, 1]);
    await api.data(`mutation { deleteCharacter(id: "${character.id}") }`);
    expect(await held()).toEqual([0, 0]);
  });

  test('a character leaves a timeline as it is now, and arrives exactly so', async () => {
    const { api, characterId } = await withSunniva();
    const { id } = await start(api, characterId);
    const secret = { name: 'lamp', fact: 'Her brother put out the lamp.', status: 'UNAWARE' };
    await api.data(EDIT_STATE, { id, input: { knowledge: [secret] } });
    await sayAll(api, id, chatLines('hostile').slice(0, 8));
    const state = await stateOf(api, id);
    expect(state.beliefs.some(({ strain }: any) => strain > 0)).toBe(true);

    const file = await download(api, { timelineId: id }, 'JSON');
    const { data } = JSON.parse(file.toString());
    expect(data.description).toMatch(/eleven years.*How \{\{char\}\} is now.*You feel/s);
    expect(data.description).not.toContain('brother');
    const other = await server.newWorkspace();
    const { character } = await upload(other, file);
    expect(character.description).toBe(SUNNIVA.data.description);
    expect(await stateOf(other, (await start(other, character.id)).id)).toEqual(state);
    expect(await download(other, { characterId: character.id }, 'JSON')).toEqual(file);

    const later = sunniva({ extensions: { mien: { ...data.extensions.mien, version: 2 } } });
    await expect(upload(other, later)).rejects.toThrow('Upgrade Mien');
  });

  test("another workspace and a user's token reach no card", async () => {
    const { api, characterId } = await withSunniva();
    const { id } = await start(api, characterId);
    const { createUserToken } = await api.data(
      'mutation { createUserToken(userId: "ada") { secret } }',
    );
    const user = apiAt(server.url, createUserToken.secret);
    expect(
      (await readTimeline(user, id, 'character { greetings }')).character.greetings,
    ).toHaveLength(2);
    await expect(readTimeline(user, id, 'character { card { creatorNotes } }')).rejects.toThrow(
      'FORBIDDEN',
    );
    for (const [stranger, code] of [
      [user, 'FORBIDDEN'],
      [await server.newWorkspace(), 'NOT_FOUND'],
    ] as const) {
      await expect(download(stranger, { timelineId: id }, 'JSON')).rejects.toThrow(code);
      await expect(upload(stranger, '{"entries":{}}', { characterId })).rejects.toThrow(code);
      expect((await stranger.fault(SAVE_ENTRY, { characterId, input: {} })).code).toBe(code);
    }
  });

  describe('a chat', () => {
    const CHAT = readFileSync(`${ROOT}seeds/cards/sunniva-chat.jsonl`);
    const count = async (api: Api) =>
      (await api.data('{ timelines { totalCount } }')).timelines.totalCount;

    test('is hidden until it is whole, is never doubled, and leaves dated memories', async () => {
      const { api, characterId } = await withSunniva();
      const step = () => upload(api, CHAT, { userId: 'ada', turns: 1 });
      expect(await step()).toMatchObject({ turnsDone: 1, turnsTotal: 2, timeline: null });
      expect(await count(api)).toBe(0);
      const [one, other] = await Promise.all([step(), step()]);
      expect([one.isNew, other.isNew].sort()).toEqual([false, true]);
      expect([await count(api), one.character.id]).toEqual([1, characterId]);

      const lived = await readTimeline(
        api,
        one.timeline.id,
        `userName greeting turns { nodes { replies } } steps(kind: SLEEP) { nodes { at } }
       recall(query: "violins", first: 1) { memory { occurredAt } }`,
      );
      expect(lived).toEqual({
        userName: 'Ada',
        greeting: 'Shut the door, Ada. The wind gets into the lamp.',
        turns: {
          nodes: [{ replies: ['Then keep your hands warm.'] }, { replies: ['It was only soup.'] }],
        },
        steps: { nodes: [{ at: '2025-03-01T20:01:00.000Z' }] },
        recall: [{ memory: { occurredAt: '2025-03-01T18:01:00.000Z' } }],
      });
      expect(model.requests).toEqual([]);
    });

    test('that has grown goes on in its timeline, and one that branches gets its own', async () => {
      const { api } = await withSunniva();
      const fileOf = (...said: string[]) =>
        said
          .map((mes, index) => {
            const is_user = index % 2 === 0;
            const send_date = `2025-03-${10 + index}T10:00:00Z`;
            return JSON.stringify({ name: is_user ? 'Ada' : 'Sunniva', is_user, mes, send_date });
          })
          .join('\n');
      const send = (said: string[], more = {}) =>
        upload(api, fileOf(...said), { userId: 'ada', ...more });
      const { timeline } = await send(['One', 'A', 'Two', 'B']);
      const grown = ['One', 'A', 'Two', 'Swiped', 'Three', 'C', 'Four', 'D'];
      expect(await send(grown, { turns: 1 })).toMatchObject({ turnsDone: 3, timeline: null });
      expect(await send(grown)).toMatchObject({ isNew: true, timeline });
      for (const said of [grown, grown.slice(0, 6)])
        expect(await send(said)).toMatchObject({ isNew: false, timeline });
      const { turns } = await readTimeline(api, timeline.id, 'turns { nodes { text reply at } }');
      expect(turns.nodes.flatMap(({ text, reply }: any) => [text, reply])).toEqual(grown);
      expect(turns.nodes[3].at).toBe('2025-03-16T10:00:00.000Z');

      await send([...grown.slice(0, 4), 'Elsewhere', 'E']);
      expect(await count(api)).toBe(2);
    });

    test('is read by the analysis model only if that is asked for', async () => {
      const { api } = await withSunniva();
      const settings = { OPENAI_BASE_URL: model.baseUrl, MIEN_ANALYSIS_MODEL: 'reader' };
      const peer = apiAt((await server.startPeer(settings)).url, api.key);
      await upload(peer, CHAT, { userId: 'bo' });
      expect(model.requests).toEqual([]);
      const { timeline } = await upload(peer, CHAT, { userId: 'ada', analyse: true });
      const { turns } = await readTimeline(api, timeline.id, 'turns { nodes { perceiver } }');
      expect(turns.nodes).toEqual([{ perceiver: 'MODEL' }, { perceiver: 'MODEL' }]);
    });

    test('that is given up leaves nothing, after a day or when its user is erased', async () => {
      const { api, characterId } = await withSunniva();
      const { platform } = server;
      for (const userId of ['ada', 'bo']) await upload(api, CHAT, { userId, turns: 1 });
      const { workspaceId } = (await platform.store.characters.get(characterId))!;
      const turns = () => platform.store.steps.count({ workspaceId, 'detail.kind': 'turn' });
      await api.data('mutation { eraseUser(userId: "bo") }');
      await dropAbandonedImports(platform);
      await finishErasures(platform);
      expect(await turns()).toBe(1);
      server.advance(ABANDONED_AFTER_MS);
      await dropAbandonedImports(platform);
      await finishErasures(platform);
      expect([await turns(), await platform.store.memories.count({ workspaceId })]).toEqual([0, 0]);
    });

    test("of a Letta agent brings its notes to that user's prompts alone", async () => {
      const api = await server.newWorkspace();
      const agent = JSON.stringify({
        name: 'Sam',
        core_memory: [{ label: 'human', value: 'Ada sails.' }],
      });
      const { timeline, character } = await upload(api, agent, { userId: 'ada' });
      expect(await promptOf(api, timeline.id, 'Hello.')).toContain('Ada sails.');
      expect(await promptOf(api, (await start(api, character.id)).id, 'Hello.')).not.toContain(
        'sails',
      );
    });

    test('whose greeting tells what is then forgotten tells it no more', async () => {
      const api = await server.newWorkspace();
      const agent = JSON.stringify({
        name: 'Sam',
        core_memory: [{ label: 'human', value: 'Ada lives in Trondheim.' }],
        messages: [{ role: 'assistant', content: 'Welcome back. How is Trondheim?' }],
      });
      const { id } = (await upload(api, agent, { userId: 'ada' })).timeline;
      const { greeting, memories } = await readTimeline(
        api,
        id,
        'greeting memories { nodes { id } }',
      );
      expect(greeting).toContain('Trondheim');
      await api.data(`mutation { forget(memoryId: "${memories.nodes[0].id}") }`);
      expect((await readTimeline(api, id, 'greeting')).greeting).not.toContain('Trondheim');
    });
  });

  test('the example in the manual runs', async () => {
    const [, example] = /^```bash\n(.*?)^```/ms.exec(
      readFileSync(`${ROOT}docs/guides/cards.md`, 'utf8'),
    )!;
    symlinkSync(`${ROOT}seeds`, `${server.home}/seeds`);
    const script = `cd "$MIEN_HOME"; mien() { node "${ROOT}dist/mien.js" "$@"; }\n${example}`;
    const { status, stdout } = await launch('bash', ['-ec', script], { MIEN_HOME: server.home })
      .ended;
    expect(stdout).toMatch(/2 turns.*stranded Ada.*Halcyon sank/s);
    expect(status).toBe(0);
    const bytes = readFileSync(`${server.home}/sunniva-now.png`);
    expect((await readCardFile({ name: 'now', bytes })).card.description).toContain('is now');
  });
}
