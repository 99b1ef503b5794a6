import { allNodes, graphql, type VariablesOf } from '@mien/client';
import { Fault } from '@mien/faults';
import { text as readAll } from 'node:stream/consumers';
import { connect } from '../connect';
import { enumWord } from '../enum-word';
import { found } from '../found-timeline';
import { PAGE } from '../fragments';
import { isoTime } from '../iso-time';
import { tell, type Report } from '../report';
import { minute, table } from '../table';

const BATCH_SIZE = 1000;
const KINDS = ['told', 'turn', 'extracted', 'consolidated'] as const;

const MEMORY = graphql(`
  fragment Remembered on Memory {
    id
    text
    kind
    tags
    pinned
    strength
    occurredAt
    firstStep
  }
`);

const REMEMBER = graphql(
  `
    mutation ($id: ID!, $memories: [MemoryInput!]!) {
      rememberMany(timelineId: $id, memories: $memories) {
        ...Remembered
      }
    }
  `,
  [MEMORY],
);

const MEMORIES = graphql(
  `
    query ($id: ID!, $filter: MemoryFilter, $pinned: Boolean, $first: Int, $after: String) {
      timeline(id: $id) {
        memories(filter: $filter, pinned: $pinned, first: $first, after: $after) {
          nodes {
            ...Remembered
          }
          pageInfo {
            ...Page
          }
        }
      }
    }
  `,
  [MEMORY, PAGE],
);

const RECALL = graphql(
  `
    query ($id: ID!, $query: String!, $filter: MemoryFilter, $first: Int, $deep: Boolean) {
      timeline(id: $id) {
        recall(query: $query, filter: $filter, first: $first, deep: $deep) {
          score
          supersededBy
          parts {
            meaning
            keywords
            neighbours
            dates
            newer
            reranker
          }
          memory {
            ...Remembered
          }
        }
      }
    }
  `,
  [MEMORY],
);

const EDIT = graphql(
  `
    mutation ($id: ID!, $memoryId: ID!, $input: EditMemoryInput!) {
      editMemory(timelineId: $id, memoryId: $memoryId, input: $input) {
        ...Remembered
      }
    }
  `,
  [MEMORY],
);

const FORGET = graphql(`
  mutation ($memoryId: ID!) {
    forget(memoryId: $memoryId)
  }
`);

const ERASE_USER = graphql(`
  mutation ($userId: String!) {
    eraseUser(userId: $userId)
  }
`);

interface Details {
  at?: string;
  tags?: string[];
  pin?: boolean;
}

interface Selection {
  kinds?: string[];
  tags?: string[];
  from?: string;
  to?: string;
  first: number;
}

function detailsOf({ at, tags, pin }: Details): {
  occurredAt?: string;
  tags?: string[];
  pinned?: boolean;
} {
  return { occurredAt: at === undefined ? at : isoTime('--at', at), tags, pinned: pin };
}

function filterOf({ kinds, tags, from, to }: Selection): VariablesOf<typeof MEMORIES>['filter'] {
  return {
    kinds: kinds?.map((kind) => enumWord('--kinds', kind, KINDS)),
    tags,
    from: from === undefined ? from : isoTime('--from', from),
    to: to === undefined ? to : isoTime('--to', to, 'end'),
  };
}

const preview = (text: string): string => (text.length > 300 ? `${text.slice(0, 300)}…` : text);

/** With no text, each line of the standard input is a memory. */
export async function remember(id: string, words: string[], options: Details): Promise<Report> {
  const details = detailsOf(options);
  const lines =
    words.length > 0 || process.stdin.isTTY
      ? [words.join(' ')]
      : (await readAll(process.stdin)).split(/\r\n?|\n/);
  const texts = lines.map((line) => line.trim()).filter(Boolean);
  if (texts.length === 0)
    throw new Fault(
      'BAD_USER_INPUT',
      'There is nothing to remember. Give a text, or lines on the standard input.',
    );

  const client = connect();
  const stored = [];
  for (let start = 0; start < texts.length; start += BATCH_SIZE) {
    const memories = texts.slice(start, start + BATCH_SIZE).map((text) => ({ text, ...details }));
    stored.push(...(await client.request(REMEMBER, { id, memories })).rememberMany);
    if (texts.length > BATCH_SIZE) tell(`${stored.length} of ${texts.length} are stored.`);
  }
  const ids = stored.map((memory) => memory.id);
  return {
    json: stored,
    ids,
    text: `Remembered ${ids.length === 1 ? ids.join() : `${ids.length} lines`}.`,
  };
}

export async function recall(
  id: string,
  words: string[],
  options: Selection & { deep?: boolean },
): Promise<Report> {
  const variables = {
    id,
    query: words.join(' '),
    filter: filterOf(options),
    first: options.first,
    deep: options.deep,
  };
  const hits = found((await connect().request(RECALL, variables)).timeline, id).recall;
  const text = table(
    hits,
    {
      id: ({ memory }) => memory.id,
      score: ({ score }) => score.toFixed(2),
      by: ({ parts }) =>
        Object.entries(parts)
          .flatMap(([signal, part]) => (part >= 0.01 ? signal : []))
          .join(','),
      text: ({ memory, supersededBy }) =>
        `${supersededBy.length > 0 ? '(outdated) ' : ''}${preview(memory.text)}`,
    },
    'Nothing comes to mind.',
  );
  return { json: hits, ids: hits.map(({ memory }) => memory.id), text };
}

export async function listMemories(
  id: string,
  options: Selection & { pinned?: boolean },
): Promise<Report> {
  const client = connect();
  const variables = { id, filter: filterOf(options), pinned: options.pinned };
  const memories = await allNodes(
    async (page) =>
      found((await client.request(MEMORIES, { ...variables, ...page })).timeline, id).memories,
    options.first,
  );
  const text = table(memories, {
    id: (memory) => memory.id,
    'when (UTC)': ({ occurredAt }) => minute(occurredAt),
    from: ({ kind, firstStep }) => `${kind.toLowerCase()} at ${firstStep}`,
    text: ({ text, pinned, strength, tags }) =>
      [
        preview(text),
        pinned && '(pinned)',
        strength > 1 && `(×${strength})`,
        ...tags.map((tag) => `#${tag}`),
      ]
        .filter(Boolean)
        .join(' '),
  });
  return { json: memories, ids: memories.map((memory) => memory.id), text };
}

export async function editMemory(
  id: string,
  memoryId: string,
  options: Details & { text?: string },
): Promise<Report> {
  const json = (
    await connect().request(EDIT, {
      id,
      memoryId,
      input: { text: options.text, ...detailsOf(options) },
    })
  ).editMemory;
  return { json, ids: [memoryId], text: `${preview(json.text)}${json.pinned ? ' (pinned)' : ''}` };
}

export async function forget(memoryId: string): Promise<Report> {
  const json = await connect().request(FORGET, { memoryId });
  if (!json.forget) throw new Fault('NOT_FOUND', `There is no memory with the id "${memoryId}".`);
  return { json, ids: [memoryId], text: 'Forgotten.' };
}

export async function eraseUser(userId: string, { yes }: { yes?: boolean }): Promise<Report> {
  if (!yes)
    throw new Fault(
      'BAD_USER_INPUT',
      `This deletes every timeline and memory of "${userId}" for good. Add --yes to do it.`,
    );
  const { eraseUser: timelines } = await connect().request(ERASE_USER, { userId });
  return { json: { timelines }, text: `Timelines erased: ${timelines}.` };
}
