import { graphql } from '@mien/client';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { CHECKOUT } from '../checkout';
import { withScratchServer, type ScratchServer } from '../scratch-server';
import type { SuiteResult } from '../suite';
import { withBrowser } from './browser';
import { say, seedChat, startDemoLife } from './demo-life';

const SEEDS = graphql(`
  query {
    stories(first: 1) {
      nodes {
        id
      }
    }
  }
`);

const PREPARE = graphql(`
  mutation {
    createCharacter(input: { name: "Practice agent", profile: "coding" }) {
      id
    }
  }
`);

const START = graphql(`
  mutation ($characterId: ID!) {
    startTimeline(characterId: $characterId, userId: "practice") {
      id
    }
  }
`);

interface Picture {
  name: string;
  path: string;
  /** It is complete once this is on the page. */
  selector: string;
  colorScheme: 'light' | 'dark';
}

async function setTheScenes({ client }: ScratchServer): Promise<Picture[]> {
  const { createCharacter } = await client.request(PREPARE, {});
  await client.request(START, { characterId: createCharacter.id });
  const timelineId = await startDemoLife(client);
  for (const text of [...seedChat('hostile'), ...seedChat('kind').slice(0, 12)])
    await say(client, timelineId, text);
  const [story] = (await client.request(SEEDS, {})).stories.nodes;
  return [
    {
      name: 'showcase',
      path: '/?q=fixing+a+bug',
      selector: '.package button',
      colorScheme: 'light',
    },
    {
      name: 'history',
      path: `/timelines/${timelineId}/history`,
      selector: '.trail .diamond',
      colorScheme: 'dark',
    },
    { name: 'story', path: `/stories/${story?.id}/tree`, selector: '.spans', colorScheme: 'light' },
  ];
}

/** Takes the README's pictures anew, of a server that has only the seeds. */
export async function run(): Promise<SuiteResult> {
  const folder = join(CHECKOUT, 'docs/pictures');
  await mkdir(folder, { recursive: true });
  const files: string[] = [];
  await withScratchServer((server) =>
    withBrowser(async (newPage) => {
      for (const { name, path, selector, colorScheme } of await setTheScenes(server)) {
        const page = await newPage(server, {
          colorScheme,
          deviceScaleFactor: 1.5,
          reducedMotion: 'reduce',
        });
        await page.goto(path, { waitUntil: 'networkidle' });
        await page.locator(selector).first().waitFor();
        if (name === 'history') {
          await page.locator(selector).first().click();
          await page.getByRole('button', { name: 'Undo this change' }).waitFor();
        }
        const file = join(folder, `${name}.webp`);
        await sharp(await page.screenshot())
          .webp({ quality: 82 })
          .toFile(file);
        files.push(file);
      }
    }),
  );
  return { json: { files }, text: files.join('\n') };
}
