import { allNodes, graphql } from '@mien/client';
import { AXES } from '@mien/lens';
import { connect } from '../connect';
import { findCharacter } from '../find-character';
import { found } from '../found-timeline';
import { AXIS_VALUES, PAGE, SESSION } from '../fragments';
import type { Report } from '../report';
import { minute, table } from '../table';

const TIMELINE = graphql(`
  fragment TimelineLine on Timeline {
    id
    userId
    stepCount
    character {
      id
      name
    }
    lens {
      id
    }
  }
`);

const TIMELINES = graphql(
  `
    query ($first: Int, $after: String) {
      timelines(first: $first, after: $after) {
        nodes {
          ...TimelineLine
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [TIMELINE, PAGE],
);

const START = graphql(
  `
    mutation ($characterId: ID!, $userId: String!) {
      startTimeline(characterId: $characterId, userId: $userId) {
        ...TimelineLine
      }
    }
  `,
  [TIMELINE],
);

const SHOW = graphql(
  `
    query ($id: ID!) {
      timeline(id: $id) {
        ...TimelineLine
        state {
          session {
            events
          }
          receptor {
            agentState
            signals {
              name
            }
            emotion {
              ...Axes
            }
            baseline {
              ...Axes
            }
            thresholds {
              ...Axes
            }
          }
        }
        sessions(first: 10) {
          nodes {
            ...FinishedSession
          }
        }
      }
    }
  `,
  [TIMELINE, AXIS_VALUES, SESSION],
);

export async function listTimelines({ first }: { first: number }): Promise<Report> {
  const client = connect();
  const timelines = await allNodes(
    async (page) => (await client.request(TIMELINES, page)).timelines,
    first,
  );
  const text = table(timelines, {
    id: ({ id }) => id,
    character: ({ character }) => character.name,
    steps: ({ stepCount }) => stepCount,
    lens: ({ lens }) => lens?.id,
    with: ({ userId }) => userId,
  });
  return { json: timelines, ids: timelines.map(({ id }) => id), text };
}

export async function startTimeline(character: string, userId: string): Promise<Report> {
  const client = connect();
  const characterId = (await findCharacter(client, character)).id;
  const json = (await client.request(START, { characterId, userId })).startTimeline;
  return {
    json,
    ids: [json.id],
    text: `Started ${json.character.name} with ${userId}: ${json.id}`,
  };
}

export async function showTimeline(id: string): Promise<Report> {
  const timeline = found((await connect().request(SHOW, { id })).timeline, id);
  const { character, userId, stepCount, lens, state, sessions } = timeline;
  const { emotion, baseline, thresholds, agentState, signals } = state.receptor;

  const facts = [
    `Timeline  ${character.name} with ${userId}, ${stepCount} steps`,
    `Lens      ${lens?.id ?? 'none'}`,
    `Session   ${state.session ? `open, ${state.session.events} events` : 'none open'}`,
    `State     ${[agentState.toLowerCase(), ...signals.map(({ name }) => name)].join(', ')}`,
  ].join('\n');
  const axes = table([...AXES], {
    axis: (axis) => axis,
    level: (axis) => emotion[axis].toFixed(2),
    baseline: (axis) => baseline[axis].toFixed(2),
    threshold: (axis) => thresholds[axis].toFixed(2),
  });
  const finished = table(
    sessions.nodes,
    {
      'session ended (UTC)': ({ endedAt }) => minute(endedAt),
      events: ({ events }) => events,
      outcome: (session) => session.rejection?.message ?? `package ${session.package?.id}`,
    },
    'No finished sessions.',
  );
  return { json: timeline, ids: [id], text: [facts, axes, finished].join('\n\n') };
}
