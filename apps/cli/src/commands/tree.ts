import { allNodes, graphql, type Client, type NodePage } from '@mien/client';
import { Fault } from '@mien/faults';
import { connect } from '../connect';
import { findStory, stillThere } from '../find-story';
import { inWords } from '../enum-word';
import { found } from '../found-timeline';
import { PAGE } from '../fragments';
import type { Report } from '../report';
import { table } from '../table';

const PLACE = graphql(`
  query ($id: ID!, $speaker: String!, $scene: Int) {
    story(id: $id) {
      evolution {
        member(speaker: $speaker) {
          timeline {
            id
          }
          tree(scene: $scene) {
            step
          }
        }
      }
    }
  }
`);

const TREE = graphql(`
  query ($id: ID!, $atStep: Int) {
    timeline(id: $id) {
      id
      state(atStep: $atStep) {
        tree {
          step
          episode
          name
          gender
          backstory
          fields {
            field
            resistance
            value
            locked
            updates
            updatedIn
          }
          emotion {
            primary
            intensity
          }
          context
          notes {
            kind
            text
          }
          flattened
        }
      }
    }
  }
`);

const EVIDENCE = graphql(
  `
    query ($id: ID!, $atStep: Int, $first: Int, $after: String) {
      timeline(id: $id) {
        state(atStep: $atStep) {
          tree {
            evidence(first: $first, after: $after) {
              nodes {
                id
                episode
                scene
                significance
                status
                source
                text
              }
              pageInfo {
                ...Page
              }
            }
          }
        }
      }
    }
  `,
  [PAGE],
);

export const VERDICT = graphql(`
  fragment Verdict on Proposal {
    step
    episode
    field
    source
    before
    value
    accepted
    gate
    reason
    evidence {
      id
    }
  }
`);

const PROPOSALS = graphql(
  `
    query ($id: ID!, $atStep: Int, $first: Int, $after: String) {
      timeline(id: $id) {
        state(atStep: $atStep) {
          tree {
            proposals(first: $first, after: $after) {
              nodes {
                ...Verdict
              }
              pageInfo {
                ...Page
              }
            }
          }
        }
      }
    }
  `,
  [VERDICT, PAGE],
);

const RELATIONSHIPS = graphql(
  `
    query ($id: ID!, $atStep: Int, $first: Int, $after: String) {
      timeline(id: $id) {
        state(atStep: $atStep) {
          tree {
            relationshipHistory(first: $first, after: $after) {
              nodes {
                step
                episode
                scene
                reasons
                relationships {
                  text
                }
              }
              pageInfo {
                ...Page
              }
            }
          }
        }
      }
    }
  `,
  [PAGE],
);

interface When {
  scene?: number;
  at?: number;
}

interface Place {
  id: string;
  atStep?: number;
}

type Listing = When & { first: number };

/** A timeline and a step, from a timeline's id or from a story and a speaker. */
async function placeOf(
  client: Client,
  given: string,
  speaker: string | undefined,
  { scene, at }: When,
): Promise<Place> {
  if (speaker === undefined) {
    if (scene === undefined && /^[0-9a-f]+$/.test(given)) return { id: given, atStep: at };
    throw new Fault(
      'BAD_USER_INPUT',
      "Give a story and a speaker, or else a timeline's id and no --scene.",
    );
  }
  const { id } = await findStory(client, given);
  const { evolution } = stillThere(await client.request(PLACE, { id, speaker, scene }));
  if (evolution)
    return { id: evolution.member.timeline.id, atStep: at ?? evolution.member.tree.step };
  throw new Fault('NOT_FOUND', 'This story has not been evolved. Start with "mien evolve".');
}

async function readList<Node>(
  given: string,
  speaker: string | undefined,
  options: Listing,
  load: (
    client: Client,
    page: Place & { first: number; after: string | null },
  ) => Promise<NodePage<Node>>,
): Promise<Node[]> {
  const client = connect();
  const place = await placeOf(client, given, speaker, options);
  return allNodes((page) => load(client, { ...place, ...page }), options.first);
}

export async function showTree(
  given: string,
  speaker: string | undefined,
  options: When & { flat?: boolean },
): Promise<Report> {
  const client = connect();
  const place = await placeOf(client, given, speaker, options);
  const { tree } = found((await client.request(TREE, place)).timeline, place.id).state;
  const { name, gender, backstory, emotion, context, notes } = tree;
  const fields = table(tree.fields, {
    field: ({ field }) => inWords(field),
    resistance: ({ resistance, locked }) => (locked ? 'locked' : inWords(resistance)),
    updates: ({ updates }) => updates,
    value: ({ value }) => value || null,
  });
  const facts = Object.entries({
    Backstory: backstory.join(' '),
    Emotion: `${inWords(emotion.primary)} ${emotion.intensity.toFixed(2)}`,
    Scene: context,
    Notes: notes.map(({ text }) => text).join(' '),
  }).flatMap(([title, text]) => (text ? `${title.padEnd(11)}${text}` : []));
  const heading = `${name}${gender && ` (${gender})`}, after step ${tree.step} of timeline ${place.id}`;
  return {
    json: { timelineId: place.id, ...tree },
    ids: [place.id],
    text: options.flat ? tree.flattened : [heading, '', fields, '', ...facts].join('\n'),
  };
}

export async function listEvidence(
  given: string,
  speaker: string | undefined,
  options: Listing,
): Promise<Report> {
  const json = await readList(
    given,
    speaker,
    options,
    async (client, page) =>
      found((await client.request(EVIDENCE, page)).timeline, page.id).state.tree.evidence,
  );
  const text = table(json, {
    id: ({ id }) => id,
    episode: ({ episode }) => episode,
    significance: ({ significance }) => inWords(significance),
    status: ({ status }) => status && inWords(status),
    source: ({ source }) => inWords(source),
    text: (entry) => entry.text,
  });
  return { json, ids: json.map(({ id }) => id), text };
}

export async function listProposals(
  given: string,
  speaker: string | undefined,
  options: Listing,
): Promise<Report> {
  const json = await readList(
    given,
    speaker,
    options,
    async (client, page) =>
      found((await client.request(PROPOSALS, page)).timeline, page.id).state.tree.proposals,
  );
  const text = table(json, {
    step: ({ step }) => step,
    episode: ({ episode }) => episode,
    field: ({ field }) => inWords(field),
    'stopped by': ({ gate }) => gate && inWords(gate),
    proposal: ({ value, reason }) => `"${value}" ${reason}`,
  });
  return { json, ids: json.map(({ step }) => String(step)), text };
}

export async function listRelationshipChanges(
  given: string,
  speaker: string | undefined,
  options: Listing,
): Promise<Report> {
  const json = await readList(
    given,
    speaker,
    options,
    async (client, page) =>
      found((await client.request(RELATIONSHIPS, page)).timeline, page.id).state.tree
        .relationshipHistory,
  );
  const text = table(json, {
    step: ({ step }) => step,
    episode: ({ episode }) => episode,
    relationships: ({ relationships, reasons }) =>
      `${relationships.map((entry) => entry.text).join('; ') || 'None'}. ${reasons.join(' ')}`,
  });
  return { json, ids: json.map(({ step }) => String(step)), text };
}
