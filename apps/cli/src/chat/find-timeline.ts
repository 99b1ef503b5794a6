import { graphql, type Client, type ResultOf } from '@mien/client';
import { findCharacter } from '../find-character';

const TALKED = graphql(`
  fragment Talked on Timeline {
    id
    stepCount
    greeting
    character {
      name
    }
  }
`);

type Talked = ResultOf<typeof TALKED>;

const TIMELINE = graphql(
  `
    query ($id: ID!) {
      timeline(id: $id) {
        ...Talked
      }
    }
  `,
  [TALKED],
);

const LATEST = graphql(
  `
    query ($characterId: ID!, $userId: String!) {
      timelines(characterId: $characterId, userId: $userId, first: 1) {
        nodes {
          ...Talked
        }
      }
    }
  `,
  [TALKED],
);

const START = graphql(
  `
    mutation ($characterId: ID!, $userId: String!, $userName: String, $greeting: Int) {
      startTimeline(
        characterId: $characterId
        userId: $userId
        userName: $userName
        greeting: $greeting
      ) {
        ...Talked
      }
    }
  `,
  [TALKED],
);

export interface Counterpart {
  user: string;
  new?: boolean;
  /** These two start a new timeline. */
  name?: string;
  greeting?: number;
}

export async function getTimeline(client: Client, id: string): Promise<Talked | null> {
  return (await client.request(TIMELINE, { id })).timeline;
}

/** The timeline with an id, or a character's latest one with the user, which is started if need be. */
export async function findTimeline(
  client: Client,
  wanted: string,
  { user, new: isNew, name: userName, greeting }: Counterpart,
): Promise<Talked> {
  const timeline = await getTimeline(client, wanted);
  if (timeline) return timeline;

  const pair = { characterId: (await findCharacter(client, wanted)).id, userId: user };
  const startsAnew = isNew || userName !== undefined || greeting !== undefined;
  const [latest] = startsAnew ? [] : (await client.request(LATEST, pair)).timelines.nodes;
  return latest ?? (await client.request(START, { ...pair, userName, greeting })).startTimeline;
}
