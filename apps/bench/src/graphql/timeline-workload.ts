import { graphql } from '@mien/client';
import { DIALS } from '@mien/psyche';
import { newId, type MemoryRow, type TimelineRow } from '@mien/store';
import { createDice } from '../dice';
import type { LoadedServer } from '../memory/loaded-server';
import { generatedSentences } from '../recall/generated-sentences';
import { LENS_FIELDS } from './lens-fields';
import type { Workload } from './load';

export const MEMORIES_EACH = 100;

const READ = `query ($id: ID!) {
  timeline(id: $id) {
    id userId stepCount updatedAt
    character { id name description }
    state {
      affection
      emotion { primary intensity }
      beliefs { name statement value strain }
      dials { dial value }
    }
    lens { ${LENS_FIELDS} }
    memories(first: 20) {
      nodes { id text kind tags pinned occurredAt strength }
      pageInfo { hasNextPage }
    }
  }
}`;
const EDIT = `mutation ($id: ID!, $input: EditStateInput!) {
  editState(timelineId: $id, input: $input) { stepCount }
}`;

const START = graphql(`
  mutation ($id: ID!) {
    startTimeline(characterId: $id, userId: "pattern") {
      id
    }
  }
`);
const SWAP = graphql(`
  mutation ($id: ID!, $lensId: ID!) {
    swapLens(timelineId: $id, lensId: $lensId) {
      __typename
    }
  }
`);
const TURN = graphql(`
  mutation ($id: ID!, $text: String!) {
    takeTurn(input: { timelineId: $id, text: $text, reply: false }) {
      step
    }
  }
`);

interface Life {
  timeline: TimelineRow;
  memories: MemoryRow[];
}

/** A life of each demo character, lived through the API: a lens, and a turn for each memory. */
async function livePatterns({ client, store }: LoadedServer): Promise<Life[]> {
  const sentences = generatedSentences();
  const characters = await store.characters.model.find({ converses: true }).limit(3).lean();
  return Promise.all(
    characters.map(async ({ _id, profileHash }, index) => {
      const { id } = (await client.request(START, { id: _id })).startTimeline;
      const lens = await store.packages.model.findOne({ facets: `profileHash:${profileHash}` });
      await client.request(SWAP, { id, lensId: lens?._id ?? '' });
      for (const text of sentences.slice(index * MEMORIES_EACH, (index + 1) * MEMORIES_EACH))
        await client.request(TURN, { id, text });
      return {
        timeline: (await store.timelines.get(id)) as TimelineRow,
        memories: await store.memories.model.collection
          .find<MemoryRow>({ timelineId: id })
          .toArray(),
      };
    }),
  );
}

/** Reads timelines drawn at random, and now and then moves a dial of one. */
export async function prepareTimelineWorkload(
  server: LoadedServer,
  count: number,
): Promise<Workload> {
  const { store, key } = server;
  const patterns = await livePatterns(server);
  const ids = Array.from({ length: count }, newId);
  const choice = createDice(1);
  for (const timelineId of ids) {
    const { timeline, memories } = choice.pick(patterns);
    const own = { familyId: timelineId, userId: timelineId, reviewAt: null };
    await store.timelines.model.insertMany([{ ...timeline, ...own, _id: timelineId }], {
      lean: true,
    });
    await store.memories.model.collection.insertMany(
      memories.map((memory): object => {
        const _id = newId();
        return { ...memory, _id, memoryId: _id, timelineId, familyId: timelineId };
      }),
    );
  }
  return {
    visit: (send, dice) => ({
      read: () => send({ key, query: READ, variables: { id: dice.pick(ids) } }),
      write() {
        const input = { dials: [{ dial: dice.pick(DIALS).toUpperCase(), value: dice.share() }] };
        return send({ key, query: EDIT, variables: { id: dice.pick(ids), input } });
      },
    }),
  };
}
