import { Fault, parseInput } from '@mien/faults';
import {
  fromSnapshot,
  writeArchive,
  type AnyRow,
  type ArchiveRecord,
  type Filter,
  type ReadSnapshot,
  type TimelineRow,
} from '@mien/store';
import { stretchesOf } from '@mien/timeline';
import type { Readable } from 'node:stream';
import { z } from 'zod';
import { permit } from '../access/permit';
import { callerIdSchema } from '../names';
import type { Caller } from '../platform';
import { requireTimeline } from '../timelines/timelines';
import { withLinks } from './links';
import { partsOf, rehoused, rehousedId, withIds, type Unit } from './units';

const selectionSchema = z
  .strictObject({ user: callerIdSchema, timeline: callerIdSchema })
  .partial();

type Records = AsyncGenerator<ArchiveRecord>;

/** The keys under which a history names a package. None of them holds what a user wrote. */
const PACKAGE_KEYS = ['id', 'lensId', 'packageId', 'priorBlockOf'];
const OLDEST_FIRST = { createdAt: 1, _id: 1 } as const;
const IDS_AT_ONCE = 10_000;

/** The field by which each part of a timeline belongs to a step. */
const STEP_FIELDS = { steps: 'number', memories: 'step', chats: 'number' };

async function* readUnits(read: ReadSnapshot, unit: Unit, filter: Filter): Records {
  for await (const row of read(unit, filter, OLDEST_FIRST)) {
    yield [unit, row];
    for (const [part, field] of partsOf(unit)) {
      for await (const its of read(part, { workspaceId: row.workspaceId, [field]: row._id }))
        yield [part, its];
    }
  }
}

/** `alone`, a fork takes copies of what it inherited, and nothing that its parent did afterwards. */
async function* readTimeline(read: ReadSnapshot, timeline: TimelineRow, alone: boolean): Records {
  const { _id, workspaceId, familyId } = timeline;
  yield ['timelines', alone ? { ...timeline, inherited: [], familyId: _id, forks: 0 } : timeline];
  const stretches = stretchesOf(timeline).filter(({ timelineId }) => alone || timelineId === _id);
  const own = (row: AnyRow): AnyRow =>
    alone && familyId !== _id
      ? { ...rehoused(row, _id), timelineId: _id, ...('familyId' in row && { familyId: _id }) }
      : row;
  for (const [part, field] of Object.entries(STEP_FIELDS)) {
    for (const { timelineId, from, through } of stretches) {
      const filter = { workspaceId, timelineId, [field]: { $gte: from, $lte: through } };
      for await (const row of read(part, filter, part === 'steps' ? { number: 1 } : undefined))
        yield [part, own(row)];
    }
  }
}

/** Each after all that it inherits from, whatever the clocks of the servers that made them said. */
async function* readParentsFirst(read: ReadSnapshot, scope: Filter): AsyncGenerator<TimelineRow> {
  const forks: { _id: string; depth: number }[] = [];
  for await (const row of read<TimelineRow>('timelines', scope, OLDEST_FIRST)) {
    if (row.inherited.length === 0) yield row;
    else forks.push({ _id: row._id, depth: row.inherited.length });
  }
  for (const { _id } of forks.sort((one, other) => one.depth - other.depth))
    yield* read<TimelineRow>('timelines', { ...scope, _id });
}

async function* readByIds(
  read: ReadSnapshot,
  unit: Unit,
  ids: Set<string>,
  filter: Filter = {},
): Records {
  const all = [...ids];
  for (let start = 0; start < all.length; start += IDS_AT_ONCE)
    yield* readUnits(read, unit, {
      ...filter,
      _id: { $in: all.slice(start, start + IDS_AT_ONCE) },
    });
}

/** Of a package, only what its file holds, and no user but those who are exported. */
function withoutListing(row: AnyRow, workspaceId: string, onlyUser?: string): AnyRow {
  const { _id, summary, content, createdAt } = row;
  const own = row.workspaceId === workspaceId;
  const userIds = own
    ? row.userIds?.filter((userId: string) => userId === (onlyUser ?? userId))
    : undefined;
  return { _id, own, summary, content, createdAt, userIds };
}

async function* readSelection(
  read: ReadSnapshot,
  workspaceId: string,
  { user, timeline }: z.output<typeof selectionSchema>,
): Records {
  const isWhole = user === undefined && timeline === undefined;
  const named = {
    characters: new Set<string>(),
    packages: new Set<string>(),
    profiles: new Set<string>(),
  };
  const scope = { workspaceId, userId: user, _id: timeline, importing: null };
  let onlyUser: string | undefined;
  let isLoneFork = false;

  function filed([collection, row]: ArchiveRecord): ArchiveRecord {
    const bare = collection === 'packages' ? withoutListing(row, workspaceId, onlyUser) : row;
    const follow = (id: string): string => rehousedId(id, timeline ?? '');
    return [collection, isLoneFork ? withLinks(collection, bare, follow) : bare];
  }

  async function* readOwn(): Records {
    for await (const row of readParentsFirst(read, scope)) {
      named.characters.add(row.characterId);
      onlyUser = isWhole ? undefined : row.userId;
      isLoneFork = timeline !== undefined && row.familyId !== row._id;
      yield* readTimeline(read, row, timeline !== undefined);
    }
    if (!isWhole) return yield* readByIds(read, 'characters', named.characters, { workspaceId });
    for (const unit of ['characters', 'stories', 'packages', 'profiles'] as const)
      yield* readUnits(read, unit, { workspaceId });
  }
  for await (const [collection, row] of readOwn()) {
    if (row.profileId) named.profiles.add(row.profileId);
    if (collection === 'timelines' || collection === 'steps')
      withIds(row, (id, key) => (PACKAGE_KEYS.includes(key) && named.packages.add(id), id));
    yield filed([collection, row]);
  }

  const notYetRead = isWhole ? { workspaceId: { $ne: workspaceId } } : {};
  for await (const record of readByIds(read, 'packages', named.packages, notYetRead))
    yield filed(record);
  yield* readByIds(read, 'profiles', named.profiles, notYetRead);
}

/**
 * The workspace, or one user's timelines, or one timeline, with all that they need, as of one
 * moment. Keys are left out. It is for admins, since it holds what characters keep secret.
 */
export async function exportData(caller: Caller, input: unknown): Promise<Readable> {
  permit(caller, 'admin');
  const selection = parseInput(selectionSchema, input, '');
  const { user: userId, timeline } = selection;
  const { workspaceId } = caller.key;
  if (userId !== undefined && timeline !== undefined)
    throw new Fault('BAD_USER_INPUT', 'Give a user or a timeline, not both.');
  if (timeline !== undefined) await requireTimeline(caller, timeline);
  if (userId !== undefined && !(await caller.store.timelines.model.exists({ workspaceId, userId })))
    throw new Fault('NOT_FOUND', `The user "${userId}" has no timeline.`);

  const records = fromSnapshot(caller.store.connection, (read) =>
    readSelection(read, workspaceId, selection),
  );
  return writeArchive('mien-export', new Date(caller.now()), records);
}
