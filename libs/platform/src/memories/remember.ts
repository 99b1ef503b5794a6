import { parseInput } from '@mien/faults';
import { sum } from '@mien/lens';
import type { MemoryRow } from '@mien/store';
import { decide } from '@mien/timeline';
import { z } from 'zod';
import { permitTimelineWrite } from '../access/permit';
import { orNotFound } from '../not-found';
import type { Caller } from '../platform';
import { requireTimeline } from '../timelines/timelines';
import { writeTimeline, type TimelineWriter } from '../timelines/write-timeline';
import { dateSchema, memoryTextSchema, tagsSchema } from './memory-input';
import { embedDrafts, embedInPieces, placeOf, storeMemories, textFields } from './store-memories';

export const MAX_MEMORIES_AT_ONCE = 1000;
const MAX_CHARACTERS_AT_ONCE = 2_000_000;

const memoryInput = z.object({
  text: memoryTextSchema,
  occurredAt: dateSchema.optional(),
  tags: tagsSchema.optional(),
  pinned: z.boolean().optional(),
});

const memoriesInput = z.object({
  memories: z
    .array(memoryInput)
    .min(1, 'must not be empty')
    .max(MAX_MEMORIES_AT_ONCE)
    .refine(
      (all) => sum(all.map(({ text }) => text.length)) <= MAX_CHARACTERS_AT_ONCE,
      `must have at most ${MAX_CHARACTERS_AT_ONCE} characters in all`,
    ),
});

const editInput = memoryInput
  .partial()
  .refine((edit) => Object.keys(edit).length > 0, 'names nothing to change');

/** The step holds no text. Its memories are stored beside it. */
async function appendMemoryStep(writer: TimelineWriter): Promise<void> {
  await writer.append(decide(writer.timeline, { kind: 'memory' }, {}, ''));
}

/** So that a call which will be refused costs no embedding. */
async function checkWritable(caller: Caller, timelineId: string): Promise<void> {
  permitTimelineWrite(caller);
  await requireTimeline(caller, timelineId);
}

async function tell(
  caller: Caller,
  timelineId: string,
  memories: z.output<typeof memoryInput>[],
): Promise<MemoryRow[]> {
  await checkWritable(caller, timelineId);
  const drafts = await embedDrafts(
    caller,
    memories.map((memory) => ({ ...memory, kind: 'told' })),
  );
  return writeTimeline(caller, timelineId, async (writer) => {
    await appendMemoryStep(writer);
    return storeMemories(caller, writer, drafts);
  });
}

export async function remember(
  caller: Caller,
  timelineId: string,
  input: object,
): Promise<MemoryRow> {
  const [memory] = await tell(caller, timelineId, [parseInput(memoryInput, input, '')]);
  return orNotFound(memory, 'timeline', timelineId);
}

/** All of them in one step, in order, or none. */
export function rememberMany(
  caller: Caller,
  timelineId: string,
  input: object,
): Promise<MemoryRow[]> {
  return tell(caller, timelineId, parseInput(memoriesInput, input, '').memories);
}

/** Changes a memory for this timeline, and for forks that are made from it later. */
export async function editMemory(
  caller: Caller,
  timelineId: string,
  memoryId: string,
  input: object,
): Promise<MemoryRow> {
  const edit = parseInput(editInput, input, 'input');
  await checkWritable(caller, timelineId);
  const [vectors = []] = await embedInPieces(caller, edit.text ? [edit.text] : []);
  return writeTimeline(caller, timelineId, async (writer) => {
    const earlier = orNotFound(
      await caller.memoryCache.use(writer.start, ({ current }) => current.get(memoryId)),
      'memory',
      memoryId,
    );
    const { text = earlier.text } = edit;
    const [embedding] = await caller.store.memories.find({
      filter: { workspaceId: earlier.workspaceId, _id: earlier._id },
      limit: 1,
      project: { vectors: 1, embedder: 1 },
    });
    await appendMemoryStep(writer);
    // With words of its own, a consolidated memory no longer hangs on its sources.
    const sourceIds = text === earlier.text ? earlier.sourceIds : [];
    const row = {
      ...earlier,
      ...edit,
      ...(edit.text ? textFields(caller, text, vectors) : embedding),
      ...placeOf(writer),
      sourceIds,
      deliberate: true,
    };
    await caller.store.memories.insert([row], writer.session);
    return row;
  });
}
