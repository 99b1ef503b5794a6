import { expect, test } from '@jest/globals';
import { CODING_PROFILE } from '@mien/lens';
import { newPackage, record, repeat } from '../support/operations';
import {
  button,
  checkAccessible,
  link,
  newTimeline,
  readTimeline,
  region,
  sees,
  type Visit,
} from './visit';

const STRUGGLE = repeat(
  6,
  { kind: 'edit', path: 'src/cart.ts' },
  { kind: 'verify', outcome: 'FAILED' },
);

export function testAgents(visit: Visit): void {
  test('the axes move live, a lens is taken from the recommendations, and a session says why it gave none', async () => {
    const { workspace } = visit;
    const page = await visit.open('/agents');
    await sees(page, 'No agent has reported yet');
    const id = await newTimeline(workspace, { name: 'Builder', profile: 'coding' });
    await link(page, 'Builder on web').click();
    await sees(page, /^live$/);

    await record(workspace, id, STRUGGLE);
    const { state } = await readTimeline(
      workspace,
      id,
      'state { receptor { emotion { frustration } thresholds { frustration } } }',
    );
    const { emotion, thresholds } = state.receptor;
    await sees(
      region(page, 'Now'),
      `${emotion.frustration.toFixed(2)} / ${thresholds.frustration.toFixed(2)}`,
    );
    await sees(region(page, 'Now'), 'frustration spike');
    await page.locator(`[aria-valuemax="${STRUGGLE.length - 1}"]`).waitFor();

    await button(region(page, 'Recommended'), 'Swap in').first().click();
    await button(region(page, 'The lens worn'), 'Revert').waitFor();
    await page.getByLabel('swap without asking').click();
    await page.locator('input:checked').waitFor();
    expect(await readTimeline(workspace, id, 'autoSwap')).toEqual({ autoSwap: true });

    await workspace.data('mutation ($id: ID!) { endSession(timelineId: $id) { __typename } }', {
      id,
    });
    await sees(region(page, 'Past sessions'), 'stopped at the snapshots gate');
    await checkAccessible(page);
  });

  test('a practice agent plays an example until it is stopped', async () => {
    const page = await visit.open('/agents');
    await button(page, 'Start a practice agent').click();
    await link(page, 'Practice agent on practice').click();
    await button(page, 'Play').click();
    await region(page, 'Now').waitFor();
    await button(page, 'Stop').click();
    await sees(region(page, 'Past sessions'), /\d events? · ended/);
  });

  test('a change of task brings a proposal, which one click takes', async () => {
    const { workspace } = visit;
    const id = await newTimeline(workspace, { name: 'Builder', profile: 'coding' });
    const page = await visit.open(`/agents/${id}`);
    await record(workspace, id, repeat(15, { kind: 'edit', path: 'src/a.ts' }, { kind: 'verify' }));
    await record(
      workspace,
      id,
      repeat(20, { kind: 'read', path: 'a.py' }, { kind: 'read' }, { kind: 'search' }),
    );
    const panel = region(page, 'A swap is proposed');
    await sees(panel, 'The work has changed');
    const { proposal } = await readTimeline(workspace, id, 'proposal { package { id } }');
    await button(panel, 'Swap in').click();
    await panel.waitFor({ state: 'detached' });
    expect(await readTimeline(workspace, id, 'lens { id }')).toEqual({ lens: proposal.package });
  });

  test('a lens of another profile is translated, and can then be worn', async () => {
    const { workspace } = visit;
    const axes = structuredClone(CODING_PROFILE.axes);
    for (const axis of Object.values(axes)) axis.thresholdOffset += 0.05;
    await workspace.data('mutation ($text: String!) { addEmotionProfile(text: $text) { hash } }', {
      text: JSON.stringify({ ...CODING_PROFILE, name: 'calmer', axes }),
    });
    const lens = await newPackage(workspace);
    await newTimeline(workspace, { name: 'Stoic', profile: 'calmer' });
    const page = await visit.open(`/packages/${lens}`);
    await button(page, 'Translate it for Stoic').waitFor();
    await button(page, 'Translate it for Stoic').click();
    await sees(page, 'This is the translation');
    await button(page, 'Swap in').click();
    await sees(page, 'Stoic wears this lens now');
  });
}
