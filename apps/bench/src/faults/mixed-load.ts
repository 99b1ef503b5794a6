import { graphql, MienError, type Client } from '@mien/client';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from '../dice';

const CHARACTER = graphql(`
  mutation ($profile: String!) {
    createCharacter(
      input: { name: "Load", profile: $profile, description: "A proud, anxious ferryman." }
    ) {
      id
    }
  }
`);
const START = graphql(`
  mutation ($characterId: ID!, $userId: String!) {
    startTimeline(characterId: $characterId, userId: $userId) {
      id
    }
  }
`);
const TURN = graphql(`
  mutation ($timelineId: ID!, $text: String!) {
    takeTurn(input: { timelineId: $timelineId, text: $text, reply: false, idempotencyKey: $text }) {
      step
    }
  }
`);
const EVENTS = graphql(`
  mutation ($timelineId: ID!, $text: String!) {
    recordEvents(
      timelineId: $timelineId
      events: [{ kind: "edit", path: $text }, { kind: "verify" }]
      idempotencyKey: $text
    ) {
      step {
        number
      }
    }
  }
`);
const REMEMBER = graphql(`
  mutation ($timelineId: ID!, $text: String!) {
    remember(timelineId: $timelineId, text: $text) {
      id
    }
  }
`);
const FORK = graphql(`
  mutation ($timelineId: ID!) {
    forkTimeline(timelineId: $timelineId) {
      id
    }
  }
`);
const SLEEP = graphql(`
  mutation ($timelineId: ID!) {
    sleep(timelineId: $timelineId) {
      number
    }
  }
`);
const END = graphql(`
  mutation ($timelineId: ID!) {
    endSession(timelineId: $timelineId) {
      __typename
    }
  }
`);
const READ = graphql(`
  query ($timelineId: ID!, $text: String!) {
    timeline(id: $timelineId) {
      state {
        affection
      }
      recall(query: $text) {
        score
      }
    }
    showcase(first: 5) {
      nodes {
        weight
      }
    }
  }
`);

const ACTIONS = { turn: 30, events: 25, remember: 15, read: 22, sleep: 3, end: 3, fork: 2 };
const OPENINGS = [
  'You are wonderful.',
  'You are useless.',
  'What is the tide doing?',
  'My sister plays the violin.',
];

/** Fewer than the workers, so that writers race. */
const USERS = 3;
const WORKERS = 6;
const RETRY_MS = 200;

/** A write that holds a mark which no other has. */
export interface Write {
  kind: 'turn' | 'events' | 'remember';
  timelineId: string;
  mark: string;
  /** False for one without an idempotency key whose answer was lost. It may be there once, or not. */
  acknowledged: boolean;
}

export interface Load {
  writes: Write[];
  /** The forks that were acknowledged. */
  forks: string[];
  calls: number;
  /** Failures that are not about the server or the database being away. */
  errors: string[];
  /** Resolves after the next write that is acknowledged. */
  nextWrite(): Promise<void>;
  /** Waits until every write that is under way has been answered. */
  stop(): Promise<void>;
  abandon(): void;
}

function isOutage(error: unknown): boolean {
  return error instanceof MienError && ['UNREACHABLE', 'UNAVAILABLE'].includes(error.code);
}

/** Chats, agents, memories and reads, side by side. A write with a key is sent until it is answered. */
export async function startLoad(
  client: () => Client,
  dice: Dice,
  { users = USERS, pauseMs = 0 } = {},
): Promise<Load> {
  async function startTimelines(profile: string): Promise<string[]> {
    const characterId = (await client().request(CHARACTER, { profile })).createCharacter.id;
    const ids: string[] = [];
    while (ids.length < users)
      ids.push(
        (await client().request(START, { characterId, userId: `user ${ids.length}` })).startTimeline
          .id,
      );
    return ids;
  }
  const [chats, agents] = [await startTimelines('conversation'), await startTimelines('coding')];
  let [stopped, abandoned, marks] = [false, false, 0];
  let wrote = (): void => undefined;

  async function write(kind: Write['kind'], timelineId: string): Promise<void> {
    const mark = `mark${++marks}x`;
    const entry = { kind, timelineId, mark, acknowledged: false };
    load.writes.push(entry);
    const variables = {
      timelineId,
      text: kind === 'events' ? `src/${mark}.ts` : `${dice.pick(OPENINGS)} ${mark}`,
    };
    while (!entry.acknowledged) {
      try {
        if (kind === 'remember') await client().request(REMEMBER, variables);
        else
          await (kind === 'turn'
            ? client().request(TURN, variables)
            : client().request(EVENTS, variables));
        entry.acknowledged = true;
      } catch (error) {
        if (kind === 'remember' || abandoned || !isOutage(error)) throw error;
        await sleep(RETRY_MS);
      }
    }
    wrote();
  }

  async function act(): Promise<unknown> {
    const action = dice.weighted(ACTIONS);
    const place = dice.between(0, users - 1);
    const timelineId = (action === 'events' || action === 'end' ? agents : chats)[place] ?? '';
    if (action === 'read') return client().request(READ, { timelineId, text: dice.pick(OPENINGS) });
    if (action === 'sleep') return client().request(SLEEP, { timelineId });
    if (action === 'end') return client().request(END, { timelineId });
    if (action !== 'fork') return write(action, timelineId);
    const { id } = (await client().request(FORK, { timelineId })).forkTimeline;
    load.forks.push(id);
    return write('turn', id);
  }

  async function work(): Promise<void> {
    while (!stopped) {
      load.calls += 1;
      await act().catch((error: MienError) => {
        // Sleeping twice in a row is refused.
        if (!isOutage(error) && error.code !== 'CONFLICT')
          load.errors.push(`${error.code}: ${error.message}`);
        return sleep(RETRY_MS);
      });
      await sleep(pauseMs);
    }
  }

  const load: Load = {
    writes: [],
    forks: [],
    calls: 0,
    errors: [],
    nextWrite: () => new Promise((resolve) => (wrote = resolve)),
    async stop() {
      stopped = true;
      await Promise.all(workers);
    },
    abandon: () => void (stopped = abandoned = true),
  };
  const workers = Array.from({ length: WORKERS }, work);
  return load;
}
