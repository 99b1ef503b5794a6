import { graphql, type Client } from '@mien/client';
import { createDice } from '../dice';
import { figureTable, whole } from '../figure-table';
import { withMiniLm } from '../memory/mini-lm';
import { withScratchDatabase } from '../scratch-database';
import { withScratchServer, type ScratchServer } from '../scratch-server';
import { loadPackages } from '../showcase/load-packages';
import { fetchPage } from '../showcase/showcase-page';
import type { SuiteOptions, SuiteResult } from '../suite';
import type { Latency } from '../timing';
import { withBrowser } from './browser';
import { say, seedChat, startDemoLife } from './demo-life';
import { firstPageScript, measureHistory, measureShowcase } from './measure-views';

const PACKAGES = 100_000;
const PACKAGES_A_STEP = 10;
const MAX_SCRIPT_BYTES = 200_000;

/** The treatment changes after this many steps, so that beliefs break and recover. */
const SPELL = 150;
const STEPS_A_SLIDE = 2;
const DIALS = [
  'WARMTH',
  'HUMOR',
  'LENGTH',
  'FORMALITY',
  'ENERGY',
  'PATIENCE',
  'DEPTH',
  'PRAISE',
] as const;

const SET_DIAL = graphql(`
  mutation ($timelineId: ID!, $dials: [DialInput!]) {
    editState(timelineId: $timelineId, input: { dials: $dials }) {
      id
    }
  }
`);

type Progress = SuiteOptions['progress'];

/** Real turns, with two dials set by hand before each. */
async function liveLong(client: Client, steps: number, progress: Progress): Promise<string> {
  const timelineId = await startDemoLife(client);
  const dice = createDice(1);
  const chats = [seedChat('hostile'), seedChat('kind')];
  for (let step = 0, slideAt = 0; step < steps;) {
    if (step >= slideAt) {
      if (slideAt % 1000 === 0) progress(`Taking turns: ${slideAt} of ${steps} steps`);
      const first = dice.between(0, DIALS.length - 2);
      const dials = DIALS.slice(first, first + 2).map((dial) => ({
        dial,
        value: dice.between(20, 80) / 100,
      }));
      await client.request(SET_DIAL, { timelineId, dials });
      slideAt += STEPS_A_SLIDE;
    }
    const chat = chats[Math.floor(step / SPELL) % chats.length] ?? [];
    step = await say(client, timelineId, chat[step % chat.length] ?? '');
  }
  return timelineId;
}

const tableOf = (title: string, rows: Record<string, Latency>): string =>
  figureTable(
    [title, 'p50 ms', 'p95 ms'],
    Object.entries(rows).map(([name, { p50, p95 }]) => [name, whole(p50), whole(p95)]),
  );

async function measure(
  server: ScratchServer,
  packages: number,
  progress: Progress,
): Promise<SuiteResult> {
  const steps = Math.ceil(packages / PACKAGES_A_STEP);
  const timelineId = await liveLong(server.client, steps, progress);
  progress('Waiting until the server has indexed and surveyed the showcase');
  await fetchPage(server.client, { search: 'a first search' });
  await server.idle();

  return withBrowser(async (newPage) => {
    progress('Using the pages');
    const page = await newPage(server);
    const scriptBytes = await firstPageScript(page);
    const showcase = await measureShowcase(page);
    const history = await measureHistory(page, timelineId, steps);
    const waits = { ...showcase.waits, ...history.waits };
    const frames = { ...showcase.frames, ...history.frames };
    const script = `The first page needs ${(scriptBytes / 1000).toFixed(1)} KB of gzipped script`;
    return {
      json: { packages, steps, scriptBytes, waits, frames },
      text: [
        `${whole(packages)} packages, and a history of ${whole(steps)} steps. ${script}.`,
        tableOf('Wait', waits),
        tableOf('Time between frames', frames),
      ].join('\n'),
      missed:
        scriptBytes < MAX_SCRIPT_BYTES
          ? []
          : [`${script}; the limit is ${MAX_SCRIPT_BYTES / 1000}.`],
    };
  });
}

export function run({ size = PACKAGES, progress }: SuiteOptions): Promise<SuiteResult> {
  return withScratchDatabase(progress, async (store, database) => {
    // The first start sets the database up.
    await withScratchServer(async () => undefined, database);
    await withMiniLm(
      progress,
      (embedder) => loadPackages({ store, embedder }, size, progress),
      'summaries',
    );
    return withScratchServer((server) => measure(server, size, progress), database);
  });
}
