import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import {
  button,
  checkAccessible,
  drop,
  link,
  newTimeline,
  region,
  sees,
  type Visit,
} from './visit';

const LOG = readFileSync('seeds/logs/checkout-bug.jsonl', 'utf8');

export function testImports(visit: Visit): void {
  test('a dropped log is read in the browser, and publishing shares just what it showed', async () => {
    const page = await visit.open('/');
    const sent: string[] = [];
    visit.visitor.context.on('request', (request) => sent.push(request.postData() ?? ''));
    await drop(page, { 'session.jsonl': LOG });
    await sees(region(page, 'session.jsonl'), 'It gave a lens.');
    expect(sent.join()).toContain('src/checkout/coupon.ts');
    for (const words of ['The checkout total is wrong', 'npm test', '2 failed', '/srv/shop']) {
      expect(LOG).toContain(words);
      expect(sent.join()).not.toContain(words);
    }

    await button(page, 'Review and publish…').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Summary').fill('Mending a <b>coupon</b> that was counted twice.');
    const shown = JSON.parse(await dialog.getByLabel('The whole file').innerText());
    await checkAccessible(page);
    await button(dialog, 'Publish').click();
    await sees(page, /^Weight/);

    const outsider = await visit.server.newWorkspace();
    const { showcase } = await outsider.data(
      '{ showcase(filter: { example: false }) { nodes { file } } }',
    );
    expect(showcase.nodes.map(({ file }: any) => JSON.parse(file))).toEqual([shown]);

    await link(page, /^Mending a <b>coupon/).click();
    const saving = page.waitForEvent('download');
    await button(page, 'Export').click();
    expect(JSON.parse(readFileSync(await (await saving).path(), 'utf8'))).toEqual(shown);
    await button(page, 'Withdraw').click();
    await sees(page, /^Withdrawn$/);
  });

  test('each file of a drop gets its own verdict', async () => {
    const { showcase } = await visit.workspace.data('{ showcase(first: 1) { nodes { file } } }');
    const page = await visit.open('/import');
    await drop(page, {
      'empty.jsonl': '',
      'broken.jsonl': LOG.replace('\n', '\n{oops\n'),
      'failed.jsonl': LOG,
      'failed.report.json': '{"resolved": false}',
      'package.json': showcase.nodes[0].file,
      'ada.json': JSON.stringify({
        name: 'Ada',
        personality: 'Curious.',
        first_mes: 'Hello, {{user}}.',
      }),
    });
    await sees(region(page, 'ada.json'), 'Ada');
    await sees(region(page, 'empty.jsonl'), 'This is empty');
    await sees(region(page, 'broken.jsonl'), 'line 2');
    await sees(region(page, 'failed.jsonl'), /No lens.*unresolved/);
    await sees(region(page, 'failed.report.json'), 'Skipped');
    await sees(region(page, 'package.json'), 'Private');
    await checkAccessible(page);

    await link(region(page, 'ada.json'), 'Open it').click();
    await button(page, 'Start with this').click();
    await sees(page.getByRole('log'), 'Hello, User.');
  });

  test('a dropped export adds its characters once, and a file for a form leaves the form alone', async () => {
    const source = await visit.server.newWorkspace();
    await newTimeline(source, { name: 'Wanderer' });
    const headers = { authorization: `Bearer ${source.key}` };
    const file = Buffer.from(
      await (await fetch(`${source.url}/export`, { headers })).arrayBuffer(),
    );
    const page = await visit.open('/');
    await drop(page, { 'first.jsonl.gz': file });
    await sees(region(page, 'first.jsonl.gz'), /Added: .*character/);
    await drop(page, { 'again.jsonl.gz': file });
    await sees(region(page, 'again.jsonl.gz'), 'Already here');

    const { characters } = await visit.workspace.data('{ characters { nodes { id name } } }');
    expect(characters.nodes).toMatchObject([{ name: 'Wanderer' }]);
    await page.goto(`${visit.server.url}/characters/${characters.nodes[0].id}/edit`);
    await page.getByLabel('Description').fill('Not saved yet.');
    await drop(page, { 'face.png': 'a picture' }, 'input[type=file]');
    expect(page.url()).toMatch(/edit$/);
  });
}
