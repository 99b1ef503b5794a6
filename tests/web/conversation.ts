import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import {
  button,
  checkAccessible,
  idIn,
  link,
  newTimeline,
  readTimeline,
  region,
  sees,
  seesNo,
  type Visit,
} from './visit';

const GREGOR = {
  name: 'Gregor',
  beliefs: [{ name: 'trust', statement: 'People mean well by me.', value: 0.55 }],
};

const log = (page: Page) => page.getByRole('log');
const innerLife = (page: Page) => page.getByRole('complementary', { name: 'Inner life' });
const message = (page: Page) => page.getByRole('textbox', { name: 'Message' });

async function send(page: Page, text: string) {
  await button(page, 'Send').waitFor();
  await message(page).fill(text);
  await message(page).press('Enter');
}

export function testConversation(visit: Visit): void {
  const read = (id: string, fields: string) => readTimeline(visit.workspace, id, fields);
  const trustOf = async (id: string) =>
    (await read(id, 'state { beliefs { value } }')).state.beliefs[0].value;
  const turnsOf = async (id: string) =>
    (await read(id, 'turns { nodes { text reply } }')).turns.nodes;

  const say = (id: string, text: string) =>
    visit.workspace.data(
      'mutation ($id: ID!, $text: String!) { takeTurn(input: { timelineId: $id, text: $text }) { step } }',
      { id, text },
    );

  test('chat, see a belief move, undo, and fork', async () => {
    const id = await newTimeline(visit.workspace, GREGOR);
    const page = await visit.open(`/timelines/${id}`);
    await sees(innerLife(page), '0.55');
    await send(page, 'I hate you, and I want to hurt you.');
    await sees(log(page), 'This is a scripted reply.');
    await innerLife(page).locator('.moved').waitFor();
    const hurt = await trustOf(id);
    expect(hurt).toBeLessThan(0.545);
    await sees(innerLife(page), hurt.toFixed(2));
    await page.getByText('The exact prompt').click();
    const [asked] = visit.model.requestsFor('reply');
    expect(await page.getByLabel('Prompt').textContent()).toBe(asked!.body.messages[0].content);
    await checkAccessible(page);

    await button(page, 'Undo this turn').click();
    await sees(innerLife(page), '0.55');
    await seesNo(log(page), 'I hate you');
    expect(await trustOf(id)).toBe(0.55);

    await send(page, 'You are a dear friend.');
    await button(page, 'Fork here').waitFor();
    await send(page, 'I lied. You disgust me.');
    await button(page.getByRole('group', { name: 'Step 4' }), 'Fork here').waitFor();
    await link(page, 'History').click();
    await page.getByRole('slider', { name: /^Step/ }).fill('3');
    await sees(page.getByRole('complementary'), 'You are a dear friend.');
    await button(page, 'Fork here').click();
    await sees(page, 'forked at step 3');
    const fork = idIn(page);
    await send(page, 'I will always look after you.');
    await button(page.getByRole('group', { name: 'Step 4' }), 'Fork here').waitFor();

    await link(page, 'Forks').click();
    await sees(region(page, 'This one'), 'I will always look after you.');
    await sees(region(page, 'The other'), 'I lied. You disgust me.');
    await sees(
      page,
      `${(await trustOf(fork)).toFixed(2)} against ${(await trustOf(id)).toFixed(2)}`,
    );
    await checkAccessible(page);
  });

  test('a reply streams, stays text, and can be stopped, regenerated and edited', async () => {
    const { model } = visit;
    const id = await newTimeline(visit.workspace, GREGOR);
    const page = await visit.open(`/timelines/${id}`);
    model.next('reply', { text: 'I was about to say that this goes on. ', end: 'hang' });
    await send(page, 'I live in Oslo.');
    await sees(log(page), 'I was about to say');
    await button(page, 'Stop').click();
    await model.requests[0]!.closed;
    await button(page, 'Send').waitFor();
    expect([await message(page).inputValue(), await turnsOf(id)]).toEqual(['I live in Oslo.', []]);

    const markup = '<img src="http://example.invalid/a.png"> ![b](http://example.invalid/b.png)';
    model.next('reply', markup, 'A second answer.', 'Lima, then.');
    await message(page).press('Enter');
    await sees(log(page), markup);
    expect(await log(page).locator('img, a').count()).toBe(0);
    await button(page, 'Regenerate the reply').click();
    await sees(log(page), '2 of 2');
    await button(page, 'Previous reply').click();
    await sees(log(page), '1 of 2');
    expect(await turnsOf(id)).toEqual([{ text: 'I live in Oslo.', reply: markup }]);

    await button(page, 'Edit the message').click();
    await send(page, 'I live in Lima.');
    await sees(log(page), 'Lima, then.');
    await seesNo(log(page), 'Oslo');

    model.always('reply', { status: 400, error: 'The model is away.' });
    await send(page, 'Are you there?');
    await button(page, 'Send without a reply').click();
    await page.getByRole('group', { name: /^Step/ }).nth(1).waitFor();
    expect(await turnsOf(id)).toEqual([
      { text: 'I live in Lima.', reply: 'Lima, then.' },
      { text: 'Are you there?', reply: null },
    ]);
  });

  test('the history marks each kind of change, and a point gives its reason and its undo', async () => {
    const id = await newTimeline(visit.workspace, GREGOR);
    await say(id, 'Be less sarcastic.');
    await visit.workspace.data('mutation ($id: ID!) { reviewDrift(timelineId: $id) { number } }', {
      id,
    });
    const page = await visit.open(`/timelines/${id}`);
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.getByText('Dials of this conversation').click();
    await page.getByRole('slider', { name: 'Sarcasm' }).fill('0.8');
    await sees(page, '3 steps');

    await link(page, 'History').click();
    const chart = page.getByRole('slider', { name: 'History of Sarcasm' });
    await chart.locator('.ring').waitFor();
    await chart.locator('.dot').click();
    await sees(page.getByRole('complementary'), 'The user asked for it.');
    await button(page, 'Undo this change').click();
    await chart.locator('.square').waitFor();
    await chart.press('End');
    await sees(page.getByRole('complementary'), 'Step 4: undo');
    expect(await chart.getAttribute('aria-valuetext')).toBe('0.95 since step 4');
    await checkAccessible(page);

    const { trails, series } = await read(
      id,
      'trails(paths: ["dials.sarcasm", "dials.humor"]) { points { cause } } series(path: "dials.sarcasm") { cause }',
    );
    expect(series.map(({ cause }: any) => cause)).toEqual(['BIRTH', 'DRIFT', 'EDIT', 'UNDO']);
    expect(trails).toEqual([{ points: series }, { points: [{ cause: 'BIRTH' }] }]);
  });

  test('a memory is found, pinned, edited and forgotten', async () => {
    const id = await newTimeline(visit.workspace, GREGOR);
    for (const text of ['My sister plays the violin.', 'My locker code is 4711.'])
      await say(id, text);
    const page = await visit.open(`/timelines/${id}/memories`);
    const first = page.getByRole('list', { name: 'Memories' }).getByRole('listitem').first();
    await page.getByRole('searchbox').fill('Who is musical?');
    await sees(first, 'My sister plays the violin.');
    await button(first, 'Pin').click();
    await first.locator('[aria-pressed=true]').waitFor();
    await button(first, 'Edit').click();
    await page.getByRole('dialog').getByLabel('Text').fill('My sister plays the cello.');
    await button(page, 'Save').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await checkAccessible(page);

    await page.getByRole('searchbox').fill('');
    await sees(first, '4711');
    await button(first, 'Forget').click();
    await button(page, 'Forget for good').click();
    await seesNo(page, '4711');
    const { memories } = await read(id, 'memories { nodes { text pinned } }');
    expect(memories.nodes).toEqual([{ text: 'My sister plays the cello.', pinned: true }]);
    await link(page, 'Chat').click();
    await sees(log(page), 'My sister plays');
    expect(await page.content()).not.toContain('4711');
  });

  test('a tired character is let sleep, and the offer then stays away', async () => {
    const id = await newTimeline(visit.workspace, GREGOR);
    await say(id, 'The lodgers ate all the potatoes. '.repeat(450));
    const page = await visit.open(`/timelines/${id}`);
    await button(page, 'Let them sleep').waitFor();
    await button(page, 'Let them sleep').click();
    await sees(page, 'Gregor has slept');
    await seesNo(page, 'Gregor is tired');
    expect((await read(id, 'state { session { startStep } }')).state.session).toBeNull();
  });
}
