import type { MemoryIndex } from '@mien/search';
import type { Filter, MemoryRow, Store, TimelineRow } from '@mien/store';
import { isWithdrawn, stretchesOf, type TimelineState } from '@mien/timeline';

/** A row's fields, its places in the maps, and the strings that it does not share. */
const BYTES_PER_REVISION = 900;
const BYTES_PER_VIEW = 3000;

const WEIGHTY_COUNT = 10;
/** While a timeline is embedded again, at most a tenth of the time goes to reading it anew. */
const REST_PER_READ = 10;

/**
 * A timeline's memories in this process: a cache that is checked against the timeline's row before
 * every use, so that it is never behind an acknowledged write, whichever node took it.
 */
export interface MemoryView extends Pick<TimelineRow, 'stepCount' | 'memoryRevision' | 'erasures'> {
  /** The steps that did not count when `current` was worked out. */
  withdrawn: Pick<TimelineState['bookkeeping'], 'rewound' | 'undone'>;
  /** Every revision, in the order of the steps. They hold no vectors. */
  log: MemoryRow[];
  /** By memory, oldest first. */
  revisions: Map<string, MemoryRow[]>;
  /** The revision of each memory that stands. */
  current: Map<string, MemoryRow>;
  byWording: Map<string, string>;
  /** Every memory that was ever consolidated, standing or not. */
  consolidated: Set<string>;
  pinned: Set<string>;
  /** What `weightiest` last found, for as long as it holds. */
  weighty: MemoryRow[] | undefined;
  bytes: number;
  /** New vectors are not looked for before this time, by `performance.now()`. */
  restsUntil: number;
  /** Built at the first search. `stale` are the memories that it does not have as they are now. */
  index: MemoryIndex | undefined;
  dimensions: number;
  stale: Set<string>;
}

function noRevisions(): Pick<
  MemoryView,
  'log' | 'revisions' | 'byWording' | 'consolidated' | 'bytes'
> {
  return {
    log: [],
    revisions: new Map(),
    byWording: new Map(),
    consolidated: new Set(),
    bytes: BYTES_PER_VIEW,
  };
}

export function emptyView(): MemoryView {
  return {
    ...noRevisions(),
    stepCount: 0,
    memoryRevision: 0,
    erasures: 0,
    withdrawn: { rewound: {}, undone: {} },
    current: new Map(),
    pinned: new Set(),
    weighty: undefined,
    restsUntil: 0,
    index: undefined,
    dimensions: 0,
    stale: new Set(),
  };
}

export function bytesOfView({ bytes, index }: MemoryView): number {
  return Math.ceil(bytes + (index?.byteSize() ?? 0));
}

/** The order of the log. */
export function inLogOrder(
  one: Pick<MemoryRow, 'step' | 'memoryId'>,
  other: Pick<MemoryRow, 'step' | 'memoryId'>,
): number {
  return (
    one.step - other.step ||
    Number(one.memoryId > other.memoryId) - Number(one.memoryId < other.memoryId)
  );
}

/** The revisions of a step and of all later ones. */
export function revisionsSince({ log }: MemoryView, from: number): MemoryRow[] {
  return log.slice(log.findLastIndex(({ step }) => step < from) + 1);
}

function withCandidate(weighty: MemoryRow[], row: MemoryRow): MemoryRow[] {
  if (row.pinned || row.impact <= (weighty[WEIGHTY_COUNT - 1]?.impact ?? 0)) return weighty;
  return [...weighty, row].sort((one, other) => other.impact - one.impact).slice(0, WEIGHTY_COUNT);
}

/** The few memories of the highest impact, of those that are not pinned. */
export function weightiest(view: MemoryView): MemoryRow[] {
  return (view.weighty ??= [...view.current.values()].reduce(withCandidate, []));
}

/** The latest revision that counts in a state. */
function standingRevision(
  { revisions }: MemoryView,
  memoryId: string,
  state: TimelineState,
): MemoryRow | undefined {
  return revisions
    .get(memoryId)
    ?.findLast(({ step, deliberate }) =>
      deliberate ? !Object.hasOwn(state.bookkeeping.undone, step) : !isWithdrawn(state, step),
    );
}

/** A consolidated memory stands only while each of its sources does, saying the same. */
export function standingMemory(
  view: MemoryView,
  memoryId: string,
  state: TimelineState,
): MemoryRow | undefined {
  const row = standingRevision(view, memoryId, state);
  const holds = row?.sourceIds.every((id) => {
    const source = standingRevision(view, id, state);
    return (
      source &&
      view.revisions
        .get(id)
        ?.some(({ wording, text }) => wording === source.wording && row.text.includes(text))
    );
  });
  return holds ? row : undefined;
}

function memoriesFilter(timeline: TimelineRow, from: number, through: number): Filter {
  const { workspaceId } = timeline;
  const stretches = stretchesOf(timeline, from, through).map(({ timelineId, ...range }) => ({
    workspaceId,
    timelineId,
    step: { $gte: range.from, $lte: range.through },
  }));
  return stretches.length > 0 ? { $or: stretches } : { _id: { $in: [] } };
}

function addRevisions(view: MemoryView, rows: MemoryRow[]): void {
  for (const row of rows.sort(inLogOrder)) {
    view.log.push(row);
    const earlier = view.revisions.get(row.memoryId);
    if (earlier) earlier.push(row);
    else view.revisions.set(row.memoryId, [row]);
    view.byWording.set(row.wording, row.memoryId);
    if (row.kind === 'consolidated') view.consolidated.add(row.memoryId);
    view.bytes += BYTES_PER_REVISION + 2 * row.text.length;
  }
}

function settle(view: MemoryView, memoryId: string, state: TimelineState): void {
  const [before, now] = [view.current.get(memoryId), standingMemory(view, memoryId, state)];
  if (before === now) return;
  if (now) view.current.set(memoryId, now);
  else view.current.delete(memoryId);
  if (now?.pinned) view.pinned.add(memoryId);
  else view.pinned.delete(memoryId);
  if (before && view.weighty?.includes(before)) view.weighty = undefined;
  if (now) view.weighty &&= withCandidate(view.weighty, now);
  if (before?._id !== now?._id || before?.embedder !== now?.embedder || before?.text !== now?.text)
    view.stale.add(memoryId);
}

/** The lowest step that is a key of only one of two records, or has another value in each. */
function firstDifference(one: Record<string, unknown>, other: Record<string, unknown>): number {
  return Object.keys({ ...one, ...other })
    .filter((step) => one[step] !== other[step])
    .reduce((lowest, step) => Math.min(lowest, Number(step) || Infinity), Infinity);
}

/** All the revisions, without vectors, of the steps after one. */
export interface Written {
  after: number;
  rows: MemoryRow[];
}

/** Brings the view up to a timeline's row. One that is already further stays as it is. */
export async function catchUp(
  store: Store,
  view: MemoryView,
  timeline: TimelineRow,
  written?: Written,
): Promise<void> {
  const { stepCount, memoryRevision, erasures, state } = timeline;
  const start = performance.now();
  // Stored memories were erased or embedded again. The rows are read anew; the index keeps what still holds.
  const rewritten =
    erasures > view.erasures || (memoryRevision > view.memoryRevision && start >= view.restsUntil);
  if (stepCount < view.stepCount || (stepCount === view.stepCount && !rewritten)) return;

  const from = rewritten ? 0 : view.stepCount + 1;
  const rows =
    written?.after === from - 1
      ? written.rows
      : await store.memories.find({
          filter: memoriesFilter(timeline, from, stepCount),
          limit: Number.MAX_SAFE_INTEGER,
        });
  if (rewritten) Object.assign(view, noRevisions(), { memoryRevision, erasures });
  addRevisions(view, rows);

  const { rewound, undone } = state.bookkeeping;
  const touched = revisionsSince(
    view,
    Math.min(
      from,
      firstDifference(rewound, view.withdrawn.rewound),
      firstDifference(undone, view.withdrawn.undone),
    ),
  );
  // Only then can a consolidated memory lose or regain a source.
  const rewordsOne = touched.some(
    ({ firstStep, memoryId }) =>
      firstStep <= view.stepCount &&
      view.current.get(memoryId)?.text !== standingRevision(view, memoryId, state)?.text,
  );
  const memoryIds = new Set([
    ...(rewritten ? view.current.keys() : []),
    ...touched.map(({ memoryId }) => memoryId),
    ...(rewordsOne ? view.consolidated : []),
  ]);
  for (const memoryId of memoryIds) settle(view, memoryId, state);

  Object.assign(view, { stepCount, withdrawn: { rewound, undone } });
  if (rewritten) view.restsUntil = start + REST_PER_READ * (performance.now() - start);
}
