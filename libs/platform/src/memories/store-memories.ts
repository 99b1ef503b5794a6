import { splitForEmbedding, wordingOf } from '@mien/search';
import { newId, packVector, type MemoryRow, type TimelineRow } from '@mien/store';
import type { Platform } from '../platform';
import { stableId } from '../stable-id';
import type { TimelineWriter } from '../timelines/write-timeline';
import { MAX_TAGS } from './memory-input';
import { standingMemory } from './memory-view';

/** "I ran today", said on two days, is two facts. */
const RELATIVE_DATE =
  /\b(today|tonight|yesterday|tomorrow|ago|(this|last|next) (morning|evening|night|week|weekend|month|year|\w+day))\b/i;

export type MemoryDraft = Pick<MemoryRow, 'kind' | 'text'> &
  Partial<
    Pick<MemoryRow, 'tags' | 'pinned' | 'occurredAt' | 'impact' | 'intensity' | 'sourceIds'>
  > & {
    vectors: Float32Array[];
  };

/** For each text, the vectors of its pieces. */
export async function embedInPieces(
  { embedder }: Platform,
  texts: string[],
): Promise<Float32Array[][]> {
  const pieces = texts.map(splitForEmbedding);
  const vectors = await embedder.embed(pieces.flat());
  let taken = 0;
  return pieces.map(({ length }) => vectors.slice(taken, (taken += length)));
}

/** Gives each draft the vectors of its text. */
export async function embedDrafts(
  platform: Platform,
  drafts: Omit<MemoryDraft, 'vectors'>[],
): Promise<MemoryDraft[]> {
  const vectors = await embedInPieces(
    platform,
    drafts.map(({ text }) => text),
  );
  return drafts.map((draft, index) => ({ ...draft, vectors: vectors[index] ?? [] }));
}

export function textFields(
  { embedder }: { embedder: { model: string } },
  text: string,
  vectors: Float32Array[],
): Pick<MemoryRow, 'text' | 'wording' | 'vectors' | 'embedder'> {
  return {
    text,
    wording: stableId(wordingOf(text) || text),
    vectors: vectors.map(packVector),
    embedder: embedder.model,
  };
}

/** The fields that tie a revision to the step that was appended last. */
export function placeOf({
  timeline,
}: Pick<TimelineWriter, 'timeline'>): Pick<
  MemoryRow,
  '_id' | 'workspaceId' | 'familyId' | 'timelineId' | 'step'
> {
  const { workspaceId, familyId, _id: timelineId, stepCount: step } = timeline;
  return { _id: newId(), workspaceId, familyId, timelineId, step };
}

/** A new memory, under the timeline's latest step. */
export function firstRevision(
  platform: Platform,
  timeline: TimelineRow,
  { kind, text, vectors, ...given }: MemoryDraft,
): MemoryRow {
  const place = placeOf({ timeline });
  return {
    ...place,
    memoryId: place._id,
    firstStep: place.step,
    deliberate: kind === 'told',
    kind,
    tags: given.tags ?? [],
    pinned: given.pinned ?? false,
    occurredAt: given.occurredAt ?? new Date(platform.now()),
    strength: 1,
    impact: given.impact ?? 0,
    intensity: given.intensity ?? 0,
    sourceIds: given.sourceIds ?? [],
    ...textFields(platform, text, vectors),
  };
}

function recurs(earlier: MemoryRow, next: MemoryRow): boolean {
  const day = ({ occurredAt }: MemoryRow): string => occurredAt.toISOString().slice(0, 10);
  const joined = [earlier, next].some(({ kind }) => kind === 'consolidated');
  return (
    !joined &&
    earlier.wording === next.wording &&
    (day(earlier) === day(next) || !RELATIVE_DATE.test(next.text))
  );
}

function strengthen(earlier: MemoryRow, next: MemoryRow): MemoryRow {
  return {
    ...next,
    memoryId: earlier.memoryId,
    firstStep: earlier.firstStep,
    tags: [...new Set([...earlier.tags, ...next.tags])].slice(0, MAX_TAGS),
    pinned: earlier.pinned || next.pinned,
    occurredAt: new Date(Math.max(earlier.occurredAt.getTime(), next.occurredAt.getTime())),
    strength: earlier.strength + 1,
    impact: Math.max(earlier.impact, next.impact),
    intensity: Math.max(earlier.intensity, next.intensity),
  };
}

/**
 * Stores memories under the step that was appended last, and returns one for each draft. What the
 * timeline already remembers is strengthened, not stored twice.
 */
export async function storeMemories(
  platform: Platform,
  writer: TimelineWriter,
  drafts: MemoryDraft[],
): Promise<MemoryRow[]> {
  if (drafts.length === 0) return [];
  const fresh = drafts.map((draft) => firstRevision(platform, writer.timeline, draft));

  const latest = new Map<string, MemoryRow>();
  const rows = await platform.memoryCache.use(writer.start, (view) =>
    fresh.map((next) => {
      const inThisStep = latest.get(next.wording);
      // A fact in the very words of its message has come up once, not twice.
      if (inThisStep && next.kind === 'extracted') return inThisStep;
      const earlier =
        inThisStep ??
        standingMemory(view, view.byWording.get(next.wording) ?? '', writer.timeline.state);
      const row = earlier && recurs(earlier, next) ? strengthen(earlier, next) : next;
      latest.set(row.wording, row);
      return row;
    }),
  );
  // A step holds one revision of a memory.
  const revisions = new Map(rows.map((row) => [row.memoryId, row]));
  await platform.store.memories.insert([...revisions.values()], writer.session);
  return rows.map((row) => revisions.get(row.memoryId) ?? row);
}
