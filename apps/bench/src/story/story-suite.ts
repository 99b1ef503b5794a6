import { graphql, type Client } from '@mien/client';
import { Fault } from '@mien/faults';
import { estimateTokens } from '@mien/psyche';
import { setTimeout as wait } from 'node:timers/promises';
import { figureTable, whole } from '../figure-table';
import { withScratchServer, type ScratchServer } from '../scratch-server';
import type { SuiteOptions, SuiteResult } from '../suite';
import { timed } from '../timing';
import { generateSeries, MAIN_CAST } from './generated-series';
import { withInstantModel } from './instant-model';

const EPISODES = 236;
const MAX_SECONDS = 60;
/** Half of what the paper's profiles grow to. */
const MAX_TOKENS = 680;
/** How much longer the last quarter may take than the second. Work that grew with the square would give 2.3. */
const MAX_SLOWDOWN = 1.5;
const POLL_MS = 250;

const IMPORT = graphql(`
  mutation ($text: String!) {
    importStory(files: [{ name: "series.txt", text: $text }]) {
      story {
        id
        utteranceCount
        sceneCount
      }
    }
  }
`);

const START = graphql(`
  mutation ($id: ID!, $speakers: [String!]) {
    evolveStory(storyId: $id, input: { speakers: $speakers }) {
      status
    }
  }
`);

const PROGRESS = graphql(`
  query ($id: ID!) {
    story(id: $id) {
      evolution {
        status
        error
        episodesDone
        calls
        failedCalls
        promptTokens
        estimate {
          calls
          promptTokens
        }
      }
    }
  }
`);

const TREES = graphql(`
  query ($id: ID!, $scene: Int) {
    story(id: $id) {
      evolution {
        cast {
          tree(scene: $scene) {
            flattened
            unbudgeted: flattened(tokens: 100000)
            fields {
              field
              value
              updates
            }
            relationships {
              text
              current
            }
          }
        }
      }
    }
  }
`);

const MEET = graphql(`
  mutation ($id: ID!) {
    startTimelineAtScene(storyId: $id, speaker: "Ada", userId: "bench") {
      stepCount
    }
  }
`);

interface Run {
  seconds: number;
  quarterSeconds: number[];
  calls: number;
  promptTokens: number;
  estimate: { calls: number; promptTokens: number };
}

async function evolve(client: Client, id: string, episodes: number): Promise<Run> {
  const start = performance.now();
  await client.request(START, { id, speakers: MAIN_CAST });
  const marks = [performance.now()];
  for (; ; await wait(POLL_MS)) {
    const evolution = (await client.request(PROGRESS, { id })).story?.evolution;
    if (!evolution || evolution.error || evolution.failedCalls > 0)
      throw new Fault('UNAVAILABLE', `The evolution failed: ${JSON.stringify(evolution)}`);
    while (marks.length <= (4 * evolution.episodesDone) / episodes) marks.push(performance.now());
    if (evolution.status === 'RUNNING') continue;
    const { calls, promptTokens, estimate } = evolution;
    const quarterSeconds = marks.slice(1).map((mark, index) => (mark - (marks[index] ?? 0)) / 1000);
    const seconds = (performance.now() - start) / 1000;
    return { seconds, quarterSeconds, calls, promptTokens, estimate };
  }
}

interface Flattening {
  states: number;
  mostTokens: number;
  mostTokensWithoutBudget: number;
  mostRelationships: number;
  factsMissing: number;
  updates: number;
}

/** Looks at every character after as many scenes as there are episodes, evenly spread. */
async function checkStates(
  client: Client,
  id: string,
  sceneCount: number,
  episodes: number,
): Promise<Flattening> {
  const found = {
    states: 0,
    mostTokens: 0,
    mostTokensWithoutBudget: 0,
    mostRelationships: 0,
    factsMissing: 0,
    updates: 0,
  };
  for (let sample = 1; sample <= episodes; sample++) {
    const scene = Math.round((sample * sceneCount) / episodes);
    const cast = (await client.request(TREES, { id, scene })).story?.evolution?.cast ?? [];
    for (const { flattened, unbudgeted, fields, relationships } of cast.map(({ tree }) => tree)) {
      const current = relationships.filter((entry) => entry.current).map(({ text }) => text);
      const occupation = fields.find(({ field }) => field === 'OCCUPATION')?.value ?? '';
      const written = /^Relationships: "(.*)"$/m.exec(flattened)?.[1]?.split('; ') ?? [];
      found.states += 1;
      found.mostTokens = Math.max(found.mostTokens, estimateTokens(flattened));
      found.mostTokensWithoutBudget = Math.max(
        found.mostTokensWithoutBudget,
        estimateTokens(unbudgeted),
      );
      found.mostRelationships = Math.max(found.mostRelationships, current.length);
      found.factsMissing += current.filter((entry) => !written.includes(entry)).length;
      found.factsMissing += Number(!flattened.includes(occupation));
      if (sample === episodes) for (const { updates } of fields) found.updates += updates;
    }
  }
  return found;
}

async function measure(
  { client, idle }: ScratchServer,
  { size = EPISODES, progress }: SuiteOptions,
): Promise<SuiteResult> {
  const { story } = (await client.request(IMPORT, { text: generateSeries(size) })).importStory;
  const { id, sceneCount, utteranceCount } = story;
  await idle();
  progress(`Evolving ${size} episodes, ${sceneCount} scenes and ${utteranceCount} speeches…`);
  const run = await evolve(client, id, size);
  progress('Reading the states…');
  const states = await checkStates(client, id, sceneCount, size);
  const { ms: meetMs } = await timed(() => client.request(MEET, { id }));

  const { seconds, quarterSeconds, calls, estimate } = run;
  const slowdown = (quarterSeconds[3] ?? NaN) / (quarterSeconds[1] ?? NaN);
  const missed = [
    seconds >= MAX_SECONDS && `Evolving took ${seconds.toFixed(1)} s, not under ${MAX_SECONDS}.`,
    slowdown > MAX_SLOWDOWN &&
      `The last quarter took ${slowdown.toFixed(2)} times as long as the second.`,
    states.mostTokens >= MAX_TOKENS && `A flattened state has ${states.mostTokens} tokens.`,
    states.factsMissing > 0 &&
      `${states.factsMissing} current facts are missing from flattened states.`,
  ].filter((sentence) => typeof sentence === 'string');

  const text = figureTable(
    [
      `${size} episodes, ${whole(sceneCount)} scenes and ${whole(utteranceCount)} speeches`,
      'Result',
      'Target',
    ],
    [
      [
        `Evolving, with ${whole(calls)} calls (${whole(estimate.calls)} estimated)`,
        `${seconds.toFixed(1)} s`,
        `Under ${MAX_SECONDS} s`,
      ],
      [
        'Each quarter of the episodes',
        `${quarterSeconds.map((part) => part.toFixed(1)).join(', ')} s`,
        'No growth',
      ],
      [
        `The largest of ${whole(states.states)} flattened states, in estimated tokens`,
        `${states.mostTokens} (${whole(states.mostTokensWithoutBudget)} with no budget)`,
        `Under ${MAX_TOKENS}`,
      ],
      ['Current relationships or occupations that they lack', String(states.factsMissing), '0'],
      ['Starting a timeline at the last scene', `${(meetMs / 1000).toFixed(1)} s`, ''],
    ],
  );
  return {
    json: { episodes: size, sceneCount, ...run, slowdown, ...states, meetMs },
    text,
    missed,
  };
}

export function run(options: SuiteOptions): Promise<SuiteResult> {
  return withInstantModel((baseUrl) =>
    withScratchServer((server) => measure(server, options), {
      OPENAI_BASE_URL: baseUrl,
      MIEN_ANALYSIS_MODEL: 'instant',
    }),
  );
}
