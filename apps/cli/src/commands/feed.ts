import { graphql, type Client, type ResultOf } from '@mien/client';
import type { RecordedSession } from '@mien/formats';
import { checkEvents, clamp, COLD_RECEPTOR, type EmotionProfile } from '@mien/lens';
import { connect } from '../connect';
import { eventInput } from '../event-input';
import { PROPOSAL, SESSION } from '../fragments';
import { readOneSession } from '../read-log';
import type { Report } from '../report';
import { table } from '../table';
import { findProfile } from './profiles';
import { describeProposal } from './proposals';

/** Small batches let a swap be proposed when it would be live. A long log gets about this many. */
const BATCHES = 100;
const BATCH_SIZES = [5, 1000] as const;

const PROFILE_NAME = graphql(`
  query ($timelineId: ID!) {
    timeline(id: $timelineId) {
      character {
        profile
      }
    }
  }
`);

const START = graphql(`
  mutation ($timelineId: ID!, $model: String) {
    startSession(timelineId: $timelineId, model: $model) {
      priorBlock
      timeline {
        state {
          lens {
            id
          }
        }
      }
    }
  }
`);

const RECORD = graphql(
  `
    mutation ($timelineId: ID!, $events: [AgentEventInput!]!) {
      recordEvents(timelineId: $timelineId, events: $events) {
        proposal {
          ...Proposal
        }
        step {
          moments {
            reading {
              signals {
                name
                firing
              }
            }
          }
        }
      }
    }
  `,
  [PROPOSAL],
);

const END = graphql(
  `
    mutation ($timelineId: ID!, $failure: String) {
      endSession(timelineId: $timelineId, failure: $failure) {
        __typename
        ... on SessionEnded {
          session {
            ...FinishedSession
          }
        }
      }
    }
  `,
  [SESSION],
);

/** A log that the timeline's profile cannot read is refused before a session is started for it. */
async function checkProfileReads(
  client: Client,
  timelineId: string,
  { events }: RecordedSession,
): Promise<void> {
  const { timeline } = await client.request(PROFILE_NAME, { timelineId });
  if (!timeline) return;
  const { definition } = await findProfile(client, timeline.character.profile);
  checkEvents(definition as EmotionProfile, COLD_RECEPTOR, events);
}

interface Lived {
  /** For each signal, the numbers of the events at which it fired. */
  firings: Record<string, number[]>;
  proposals: (ResultOf<typeof PROPOSAL> & { afterEvent: number })[];
}

async function recordAll(
  client: Client,
  timelineId: string,
  { events }: RecordedSession,
): Promise<Lived> {
  const size = clamp(Math.ceil(events.length / BATCHES), ...BATCH_SIZES);
  const proposals: Lived['proposals'] = [];
  const firings = new Map<string, number[]>();
  for (let start = 0; start < events.length; start += size) {
    const batch = events.slice(start, start + size).map(eventInput);
    const { step, proposal } = (await client.request(RECORD, { timelineId, events: batch }))
      .recordEvents;
    if (proposal) proposals.push({ ...proposal, afterEvent: start + batch.length });
    step.moments.forEach(({ reading }, index) => {
      for (const { name } of reading.signals.filter(({ firing }) => firing)) {
        if (!firings.has(name)) firings.set(name, []);
        firings.get(name)?.push(start + index + 1);
      }
    });
  }
  return { firings: Object.fromEntries(firings), proposals };
}

/** 1, 2, 3 and 7 as `1-3, 7`. */
function asRanges(numbers: number[]): string {
  const starts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const ends = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  return starts
    .map((start, index) => (start === ends[index] ? start : `${start}-${ends[index]}`))
    .join(', ');
}

export async function feed(timelineId: string, path: string): Promise<Report> {
  const client = connect();
  const recorded = await readOneSession(path);
  await checkProfileReads(client, timelineId, recorded);
  const { priorBlock, timeline } = (
    await client.request(START, { timelineId, model: recorded.model })
  ).startSession;
  const { firings, proposals } = await recordAll(client, timelineId, recorded);
  const ended = (await client.request(END, { timelineId, failure: recorded.failure })).endSession;

  const lensId = timeline.state.lens?.id ?? null;
  const session = ended.__typename === 'SessionEnded' ? ended.session : null;
  return {
    json: { lensId, priorBlock, firings, proposals, session },
    ids: session?.package ? [session.package.id] : [],
    text: [
      `${recorded.events.length} events, read with ${lensId ? `the lens ${lensId}` : 'no lens'}.`,
      table(
        Object.entries(firings),
        { signal: ([name]) => name, 'fired at events': ([, at]) => asRanges(at) },
        'No signal fired.',
      ),
      ...proposals.map(
        (proposal) => `After event ${proposal.afterEvent}: ${describeProposal(proposal)}`,
      ),
    ].join('\n'),
  };
}
