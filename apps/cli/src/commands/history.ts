import { allNodes, graphql, type Client } from '@mien/client';
import { Fault } from '@mien/faults';
import { DIALS, keyOf } from '@mien/psyche';
import { connect } from '../connect';
import { CHANGE, describeChange, describeChanges } from '../describe-changes';
import { enumWord, inWords } from '../enum-word';
import { found } from '../found-timeline';
import { PAGE } from '../fragments';
import type { Report } from '../report';
import { table } from '../table';

const STATE = graphql(`
  query ($id: ID!, $atStep: Int) {
    timeline(id: $id) {
      state(atStep: $atStep) {
        step
        affection
        emotion {
          primary
          secondary
          intensity
          ambivalent
          heat
        }
        beliefs {
          key
          statement
          value
          strain
          load
          catastrophes
          arc
        }
        knowledge {
          key
          status
        }
        dials {
          dial
          value
          locked
        }
      }
    }
  }
`);

const WHY = graphql(
  `
    query ($id: ID!, $path: String!, $first: Int, $after: String) {
      timeline(id: $id) {
        why(path: $path, first: $first, after: $after) {
          nodes {
            words
            step {
              number
              kind
            }
            changes {
              ...Moved
            }
          }
          pageInfo {
            ...Page
          }
        }
      }
    }
  `,
  [CHANGE, PAGE],
);

const STEP = graphql(
  `
    fragment Done on Step {
      number
      changes {
        ...Moved
      }
    }
  `,
  [CHANGE],
);

const UNDO = graphql(
  `
    mutation ($id: ID!, $step: Int!, $path: String) {
      undo(timelineId: $id, step: $step, path: $path) {
        ...Done
      }
    }
  `,
  [STEP],
);

const SLEEP = graphql(
  `
    mutation ($id: ID!) {
      sleep(timelineId: $id) {
        ...Done
        arcs {
          key
          arc
        }
      }
    }
  `,
  [STEP],
);

const REVIEW = graphql(
  `
    mutation ($id: ID!) {
      reviewDrift(timelineId: $id) {
        ...Done
      }
    }
  `,
  [STEP],
);

const FORK = graphql(`
  mutation ($id: ID!, $atStep: Int) {
    forkTimeline(timelineId: $id, atStep: $atStep) {
      id
      stepCount
    }
  }
`);

const SET_DIAL = graphql(`
  mutation ($id: ID!, $dial: DialInput!) {
    editState(timelineId: $id, input: { dials: [$dial] }) {
      state {
        dials {
          dial
          value
          locked
        }
      }
    }
  }
`);

function describeDial({
  dial,
  value,
  locked,
}: {
  dial: string;
  value: number;
  locked: boolean;
}): string {
  return `${inWords(dial)} ${value.toFixed(2)}${locked ? ' (locked)' : ''}`;
}

export async function showState(id: string, { at }: { at?: number }): Promise<Report> {
  const { state } = found((await connect().request(STATE, { id, atStep: at })).timeline, id);
  const { primary, secondary, intensity } = state.emotion;
  const beliefs = table(
    state.beliefs,
    {
      belief: ({ key }) => key,
      value: ({ value }) => value.toFixed(2),
      strain: ({ strain }) => strain.toFixed(2),
      load: ({ load }) => load.toFixed(2),
      arc: ({ arc }) => inWords(arc),
      statement: ({ statement }) => statement,
    },
    'No beliefs.',
  );
  const facts = Object.entries({
    Emotion: `${inWords([primary, secondary ?? []].flat().join(' and '))} ${intensity.toFixed(2)}`,
    Affection: state.affection.toFixed(2),
    Knowledge: state.knowledge.map(({ key, status }) => `${key} (${inWords(status)})`).join(', '),
    Dials: state.dials
      .filter(({ value, locked }) => value !== 0.5 || locked)
      .map(describeDial)
      .join(', '),
  }).flatMap(([title, text]) => (text ? `${title.padEnd(11)}${text}` : []));
  return { json: state, text: [beliefs, '', ...facts].join('\n') };
}

/** A path, from the bare name of a belief, a fact or a dial. */
async function pathOf(client: Client, id: string, name: string): Promise<string> {
  if (name.includes('.')) return name;
  const { beliefs, knowledge } = found((await client.request(STATE, { id })).timeline, id).state;
  const key = keyOf(name);
  if (beliefs.some((belief) => belief.key === key)) return `beliefs.${key}.value`;
  if (knowledge.some((item) => item.key === key)) return `knowledge.${key}.status`;
  return DIALS.some((dial) => dial === key) ? `dials.${key}` : name;
}

export async function why(id: string, name: string, { first }: { first: number }): Promise<Report> {
  const client = connect();
  const path = await pathOf(client, id, name);
  const causes = await allNodes(
    async (page) => found((await client.request(WHY, { id, path, ...page })).timeline, id).why,
    first,
  );
  const text = table(
    causes,
    {
      step: ({ step }) => step.number,
      kind: ({ step }) => inWords(step.kind),
      change: ({ changes }) => changes.map(describeChange).join('\n'),
      why: ({ changes, words }) =>
        [...new Set(changes.map(({ reason }) => reason)), words ? `"${words}"` : []]
          .flat()
          .join(' '),
    },
    `Nothing has moved ${path} yet.`,
  );
  return { json: causes, ids: causes.map(({ step }) => String(step.number)), text };
}

export async function undo(id: string, step: number, { only }: { only?: string }): Promise<Report> {
  if (!Number.isInteger(step)) throw new Fault('BAD_USER_INPUT', 'A step is a whole number.');
  const client = connect();
  const json = (
    await client.request(UNDO, { id, step, path: only && (await pathOf(client, id, only)) })
  ).undo;
  return {
    json,
    ids: [String(json.number)],
    text: `Step ${step} is undone. ${describeChanges(json.changes)}`.trim(),
  };
}

export async function sleep(id: string): Promise<Report> {
  const json = (await connect().request(SLEEP, { id })).sleep;
  const arcs = json.arcs.map(({ key, arc }) => `${key}: ${inWords(arc)}`);
  return { json, ids: [String(json.number)], text: `Slept. ${arcs.join(', ')}`.trim() };
}

export async function reviewDrift(id: string): Promise<Report> {
  const json = (await connect().request(REVIEW, { id })).reviewDrift;
  const lines = json?.changes.map((change) => `${describeChange(change)}: ${change.reason}`);
  return {
    json,
    ids: json ? [String(json.number)] : [],
    text: lines?.join('\n') ?? 'No dial moved.',
  };
}

export async function fork(id: string, { at }: { at?: number }): Promise<Report> {
  if (at !== undefined && !Number.isInteger(at))
    throw new Fault('BAD_USER_INPUT', 'A step is a whole number.');
  const json = (await connect().request(FORK, { id, atStep: at })).forkTimeline;
  return {
    json,
    ids: [json.id],
    text: `Forked at step ${json.stepCount}. "mien chat ${json.id}" goes on from there.`,
  };
}

export async function setDial(
  id: string,
  name: string,
  typed: string | undefined,
  { lock }: { lock?: boolean },
): Promise<Report> {
  const dial = enumWord('dial', name, DIALS);
  const value = typed === undefined ? undefined : Number(typed.replace(',', '.'));
  if (Number.isNaN(value))
    throw new Fault('BAD_USER_INPUT', `"${typed}" is not a number from 0 to 1.`);
  const { dials } = (await connect().request(SET_DIAL, { id, dial: { dial, value, locked: lock } }))
    .editState.state;
  const set = dials.filter((setting) => setting.dial === dial);
  return { json: set[0], text: set.map(describeDial).join() };
}
