import { graphql } from '@mien/client';
import { writeFile } from 'node:fs/promises';
import { withMiniLm } from '../memory/mini-lm';
import type { LoadedServer } from '../memory/loaded-server';
import { writeLog } from '../commands/generated-log';
import { loadPackages } from '../showcase/load-packages';
import { fetchPage } from '../showcase/showcase-page';
import { generateSeries } from '../story/generated-series';
import { say } from '../web/demo-life';
import { generateCard, generateChat } from './generated-files';
import type { Growth } from './limit';

/** What `mien import` prints. */
export type Made = [{ id: string; timelineId: string }];

/** One subject at one size. */
export interface Trial extends LoadedServer {
  size: number;
  /** A path for a file of this trial. */
  file(name: string): string;
  /** Runs the `mien` command, and gives its `--json` output. */
  mien(...words: string[]): Promise<Made>;
  /** Times a job that can be done only once. */
  once<Result>(name: string, growth: Growth, job: () => Promise<Result>): Promise<Result>;
  /** Times a job by the least of a few batches of runs. */
  often(name: string, growth: Growth, job: () => Promise<unknown>): Promise<void>;
}

export interface Subject {
  usual: number;
  unit: string;
  live(trial: Trial): Promise<void>;
}

const MEDIAN_OUTPUT = 500;
const KILOBYTE = 1000;

const LATEST = graphql(`
  query ($id: ID!) {
    timeline(id: $id) {
      stepCount
      steps(first: 3, newestFirst: true) {
        nodes {
          number
          changes {
            path
            reason
          }
        }
      }
    }
  }
`);
const PAST = graphql(`
  query ($id: ID!, $step: Int!) {
    timeline(id: $id) {
      state(atStep: $step) {
        affection
        beliefs {
          value
        }
      }
    }
  }
`);
const FORK = graphql(`
  mutation ($id: ID!) {
    forkTimeline(timelineId: $id) {
      id
    }
  }
`);
const START = graphql(`
  mutation ($id: ID!) {
    startTimeline(characterId: $id, userId: "bench") {
      id
    }
  }
`);
const SCENES = graphql(`
  query ($id: ID!, $episode: Int!) {
    story(id: $id) {
      scenes(episode: $episode) {
        nodes {
          number
          title
        }
      }
    }
  }
`);
const REMEMBER = graphql(`
  mutation ($id: ID!) {
    remember(timelineId: $id, text: "My locker is number 4821.") {
      id
    }
  }
`);
const FORGET = graphql(`
  mutation ($id: ID!) {
    forget(memoryId: $id)
  }
`);

async function importText({ file, once, mien }: Trial, name: string, text: string): Promise<Made> {
  await writeFile(file(name), text);
  return once('Import', 'linear', () => mien('import', file(name)));
}

async function useTimeline({ client, often, once, mien, file }: Trial, id: string): Promise<void> {
  const { stepCount = 0 } = (await client.request(LATEST, { id })).timeline ?? {};
  await often('Read the latest steps', 'constant', () => client.request(LATEST, { id }));
  await often('Read a past state', 'constant', () =>
    client.request(PAST, { id, step: Math.min(stepCount, 25 + 50 * Math.floor(stepCount / 100)) }),
  );
  await once('Export', 'linear', () => mien('export', file('export'), '--timeline', id));
  await often('Fork', 'constant', () => client.request(FORK, { id }));
}

export const SUBJECTS: Record<string, Subject> = {
  Log: {
    usual: 5000,
    unit: 'KB',
    async live(trial) {
      const { file, once, mien, size } = trial;
      await writeLog(file('log.jsonl'), size * KILOBYTE, MEDIAN_OUTPUT);
      const [{ timelineId }] = await once('Import', 'linear', () =>
        mien('import', file('log.jsonl')),
      );
      await once('Export', 'linear', () =>
        mien('export', file('export'), '--timeline', timelineId),
      );
      await trial.often('Fork', 'constant', () => trial.client.request(FORK, { id: timelineId }));
    },
  },
  Story: {
    usual: 24,
    unit: 'episodes',
    async live(trial) {
      const { client, often, once, mien, size: episode } = trial;
      const [{ id }] = await importText(trial, 'series.txt', generateSeries(episode));
      // A story's row lists its episodes.
      await often("Read an episode's scenes", 'linear', () =>
        client.request(SCENES, { id, episode }),
      );
      await once('Export', 'linear', () => mien('stories', 'export', id));
    },
  },
  Card: {
    usual: 500,
    unit: 'lore entries',
    async live(trial) {
      const { client, often, once, mien, file, size } = trial;
      const [{ id }] = await importText(trial, 'card.json', generateCard(size));
      const timelineId = (await client.request(START, { id })).startTimeline.id;
      await often('Take a turn', 'linear', () => say(client, timelineId, 'Where is place1?'));
      await once('Export', 'linear', () => mien('characters', 'export', id, file('card.png')));
    },
  },
  History: {
    usual: 150,
    unit: 'turns',
    async live(trial) {
      const { client, often, once, mien, file, size } = trial;
      const [{ timelineId: id }] = await importText(trial, 'chat.jsonl', generateChat(size));
      await often('Take a turn', 'constant', () => say(client, id, 'Do you remember the piano?'));
      await useTimeline(trial, id);
      const [memory] = [(await client.request(REMEMBER, { id })).remember].flat();
      await once('Forget', 'linear', () => client.request(FORGET, { id: memory?.id ?? '' }));
      await mien('erase-user', 'me', '--yes');
      await once('Import the export', 'linear', () => mien('import', file('export')));
    },
  },
  Showcase: {
    usual: 500,
    unit: 'packages',
    async live({ client, store, often, once, url, key, size }) {
      // A smaller showcase is the start of a larger one.
      await store.packages.model.deleteMany({ example: false });
      const quiet = (): void => undefined;
      await withMiniLm(
        quiet,
        (embedder) => loadPackages({ store, embedder }, size, quiet),
        'summaries',
      );
      const search = (): Promise<unknown> => fetchPage(client, { search: 'a flaky test' });
      await once('Search for the first time', 'linear', search);
      await often('Search', 'linear', search);
      await often('Read a page', 'constant', () => fetchPage(client, { first: 10 }));
      // Not by the command, whose peak would start at this process's size, MiniLM included.
      const headers = { authorization: `Bearer ${key}` };
      await once('Back up', 'linear', async () =>
        (await fetch(`${url}/backup`, { headers })).blob(),
      );
    },
  },
};
