import { createRedactor } from '@mien/psyche';
import type { MemoryRow, TimelineRow, Transaction } from '@mien/store';
import { stretchesOf } from '@mien/timeline';
import { permitTimelineWrite } from '../access/permit';
import { scrubGreetings } from '../cards/greeting';
import { characterOf } from '../characters/characters';
import { homeOfMemory } from '../memories/list-memories';
import { updateIndex } from '../memories/update-index';
import { embedInPieces, textFields } from '../memories/store-memories';
import type { Caller, Platform } from '../platform';
import { noteRetraction } from './retractions';
import { scrubEdits } from './scrub-edits';
import { scrubSteps } from './scrub-steps';
import { scrubTrees } from './scrub-tree';

const stepKey = (timelineId: string, step: number): string => `${timelineId}:${step}`;
const placeOf = ({ timelineId, step }: MemoryRow): string => stepKey(timelineId, step);
const isFromTurn = ({ kind, deliberate }: MemoryRow): boolean =>
  !deliberate && (kind === 'turn' || kind === 'extracted');

/**
 * What goes with a memory: its revisions and whatever says the same; the message that a fact was
 * drawn from, and the facts drawn from a message; the sources of a consolidated memory, and every
 * consolidated memory that holds one of these.
 */
function findDoomed(all: MemoryRow[], memoryId: string): { rows: MemoryRow[]; turns: Set<string> } {
  const asked = new Set([
    memoryId,
    ...all.flatMap((row) => (row.memoryId === memoryId ? row.sourceIds : [])),
  ]);
  const wordings = new Set(
    all.filter((row) => asked.has(row.memoryId)).map(({ wording }) => wording),
  );
  const named = all.filter((row) => asked.has(row.memoryId) || wordings.has(row.wording));

  const factTurns = new Set(named.filter(isFromTurn).map(placeOf));
  const wholeTurns = new Set(
    named.filter((row) => isFromTurn(row) && row.kind === 'turn').map(placeOf),
  );
  const attached = all.filter(
    (row) => isFromTurn(row) && (row.kind === 'turn' ? factTurns : wholeTurns).has(placeOf(row)),
  );

  // A message that came up more than once goes with all its revisions, and so from all its turns.
  const messages = new Set(
    attached.filter(({ kind }) => kind === 'turn').map((row) => row.memoryId),
  );
  const repeats = all.filter((row) => messages.has(row.memoryId));
  const gone = new Set([...named, ...attached, ...repeats].map((row) => row.memoryId));
  const holders = all.filter(({ sourceIds }) => sourceIds.some((id) => gone.has(id)));
  const rows = [...new Set([...named, ...attached, ...repeats, ...holders])];
  return { rows, turns: new Set(rows.filter(isFromTurn).map(placeOf)) };
}

async function forgetIn(
  platform: Platform,
  home: TimelineRow,
  memoryId: string,
  session: Transaction,
): Promise<boolean> {
  const { store } = platform;
  const { workspaceId, familyId } = home;
  // Writing to the timelines first makes this and any other writer to them take turns.
  await store.timelines.model.updateMany(
    { workspaceId, familyId },
    { $inc: { memoryRevision: 1, erasures: 1 } },
    { session },
  );
  const family = await store.timelines.model
    .find({ workspaceId, familyId }, { inherited: 1, stepCount: 1 })
    .session(session)
    .lean<TimelineRow[]>();
  const timelineIds = family.map(({ _id }) => _id);
  const all = await store.memories.model
    .find({ workspaceId, timelineId: { $in: timelineIds } }, { vectors: 0 })
    .session(session)
    .lean<MemoryRow[]>();

  const { rows: doomed, turns } = findDoomed(all, memoryId);
  if (doomed.length === 0) return false;
  const doomedIds = new Set(doomed.map(({ _id }) => _id));
  const texts = [
    ...new Set(doomed.filter(({ sourceIds }) => sourceIds.length === 0).map(({ text }) => text)),
  ];
  const { quotes } = createRedactor(texts);
  const others = all.filter(({ _id }) => !doomedIds.has(_id));
  const quoting = others.filter(({ text }) => quotes(text) !== text);

  // A fact that was drawn from a message which quotes the text may be the text in other words.
  const quotingTurns = new Set(quoting.filter(isFromTurn).map(placeOf));
  const isSuspect = (row: MemoryRow): boolean =>
    row.kind === 'extracted' && quotingTurns.has(placeOf(row));
  const { name, description } = await characterOf(platform, home);
  const known = others.filter((row) => !isSuspect(row)).map(({ text }) => quotes(text));
  const redactor = createRedactor(texts, [name, description, ...known]);
  const retold = new Set(
    others
      .filter((row) => isSuspect(row) && redactor.retellings(row.text) !== row.text)
      .map((row) => row.memoryId),
  );
  for (const row of others) if (retold.has(row.memoryId)) doomedIds.add(row._id);

  await store.memories.model.deleteMany({ workspaceId, _id: { $in: [...doomedIds] } }, { session });
  for (const { _id, text } of quoting.filter((row) => !doomedIds.has(row._id))) {
    const rest = quotes(text);
    const [vectors = []] = await embedInPieces(platform, [rest]);
    await store.memories.model.updateOne(
      { workspaceId, _id },
      { $set: textFields(platform, rest, vectors) },
      { session },
    );
  }

  const ownerOf = (timelineId: string, step: number): string => {
    const timeline = family.find(({ _id }) => _id === timelineId);
    return (timeline && stretchesOf(timeline, step, step)[0]?.timelineId) ?? timelineId;
  };
  const isForgottenTurn = (timelineId: string, step: number): boolean =>
    turns.has(stepKey(timelineId, step));
  const knownSince = [...doomed, ...quoting].reduce(
    (first, { step }) => Math.min(first, step),
    Infinity,
  );
  const scrubbing = { forgotten: texts, redactor, knownSince, isForgottenTurn, ownerOf };
  await scrubSteps(store, { workspaceId, timelineIds }, scrubbing, session);
  await scrubTrees(store, { workspaceId, timelineIds }, scrubbing, session);
  await scrubEdits(store, { workspaceId, timelineIds }, redactor, session);
  await scrubGreetings(store, { workspaceId, familyId }, redactor, session);
  return true;
}

/** Takes erased text out of this node's memory now. Other nodes do before they next use it. */
async function purgeViews(
  { store, memoryCache, embedder }: Platform,
  { workspaceId, familyId }: TimelineRow,
): Promise<void> {
  const family = await store.timelines.find({
    filter: { workspaceId, familyId },
    limit: Number.MAX_SAFE_INTEGER,
  });
  for (const timeline of family.filter(memoryCache.has)) {
    await memoryCache.use(
      timeline,
      (view) => view.index && updateIndex(store, view, embedder.model, view.dimensions),
    );
  }
}

/** Erases a memory from its timeline and all forks. False if there is no such memory. */
export async function deleteMemory(caller: Caller, memoryId: string): Promise<boolean> {
  const home = await homeOfMemory(caller, memoryId);
  if (!home) return false;
  const forgotten = await caller.store.transact((session) =>
    forgetIn(caller, home, memoryId, session),
  );
  await purgeViews(caller, home);
  return forgotten;
}

/** Deletes a memory for good. */
export async function forget(caller: Caller, memoryId: string): Promise<boolean> {
  permitTimelineWrite(caller);
  const { workspaceId } = caller.key;
  const forgotten = await deleteMemory(caller, memoryId);
  if (forgotten) await noteRetraction(caller, { _id: memoryId, workspaceId, kind: 'memory' });
  return forgotten;
}
