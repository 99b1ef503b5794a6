import { parseInput } from '@mien/faults';
import {
  emotionProfileSchema,
  fingerprint,
  PACKAGE_FORMAT,
  packageFileSchema,
  type EmotionProfile,
  type ExperiencePackage,
} from '@mien/lens';
import {
  modelsOf,
  type AnyRow,
  type ArchiveRecord,
  type EvolutionRow,
  type TimelineRow,
} from '@mien/store';
import { SNAPSHOT_INTERVAL } from '@mien/timeline';
import { z } from 'zod';
import { callerIdSchema } from '../names';
import type { Platform } from '../platform';
import { MAX_FORK_DEPTH } from '../timelines/fork-timeline';
import { checkRow, damaged } from './check-row';
import { withLinks } from './links';
import { isUnit, partsOf, withIds, type Unit } from './units';

const id = z.string().regex(/^[0-9a-f]{24}$/, 'must be an id');
const step = z.int().min(0);

const lineageSchema = z.object({
  stepCount: step,
  state: z.looseObject({ bookkeeping: z.looseObject({}) }),
  inherited: z.array(z.object({ timelineId: id, from: step, through: step })).max(MAX_FORK_DEPTH),
});

const packageUsersSchema = z.object({ userIds: z.array(callerIdSchema).optional() });

export interface FiledTimeline extends Pick<
  TimelineRow,
  'stepCount' | 'familyId' | 'userId' | 'characterId'
> {
  /** In milliseconds. A fork may have no step of its own. */
  createdAt: number;
  lastStepAt?: number;
}

/** What a sound export holds. */
export interface Contents {
  /** The ids of each kind of thing, in the file's order, with a digest of what makes it that thing. */
  units: Record<Unit, Map<string, string>>;
  /** The other ids that its histories name. */
  strangers: Set<string>;
  timelines: Map<string, FiledTimeline>;
  /** The memories that its events and packages name. */
  links: Set<string>;
}

export function packageIn({ summary, content }: AnyRow, place = ''): ExperiencePackage {
  return parseInput(
    packageFileSchema,
    { format: PACKAGE_FORMAT, formatVersion: 1, summary, content },
    place,
  );
}

export function profileIn({ definition }: AnyRow, place = ''): EmotionProfile {
  return parseInput(emotionProfileSchema, definition, place);
}

/** Two stories with one id have one text, so only how far they have been evolved can differ. */
export function digestOfEvolution({
  cast,
  episodesDone,
}: Pick<EvolutionRow, 'cast' | 'episodesDone'>): string {
  return fingerprint([cast ?? null, episodesDone]);
}

/** The same for two rows of which one may stand for the other. It holds no time. */
export function digestOf(unit: Unit, row: AnyRow): string {
  const {
    name,
    description,
    personality,
    parameters,
    profileHash,
    cardVersion,
    stepCount,
    userId,
  } = row;
  if (unit === 'characters')
    return fingerprint([
      name,
      description,
      personality,
      parameters,
      profileHash,
      cardVersion ?? null,
    ]);
  if (unit !== 'timelines') return '';
  const { beliefs, dials, persona, receptor } = row.state;
  return fingerprint([
    stepCount,
    userId,
    beliefs ?? null,
    dials ?? null,
    persona ?? null,
    receptor ?? null,
  ]);
}

/** The step at which a timeline's own history starts. It may inherit only from its own family. */
function firstOwnStep(row: AnyRow, earlier: Map<string, FiledTimeline>, place: string): number {
  let next = 0;
  for (const { timelineId, from, through } of parseInput(lineageSchema, row, place).inherited) {
    const parent = earlier.get(timelineId);
    const isKin =
      parent &&
      (['familyId', 'userId', 'characterId'] as const).every((key) => parent[key] === row[key]);
    if (!isKin || from !== next || through > parent.stepCount)
      throw damaged(place, 'the timeline inherits steps that the file lacks');
    next = through + 1;
  }
  if (next === 0 && row.familyId !== row._id)
    throw damaged(place, 'the timeline is not of its family');
  return next;
}

/** Reads a whole export, and refuses one that could not be imported whole. It writes nothing. */
export async function checkExport(
  { store }: Pick<Platform, 'store'>,
  records: AsyncIterable<[...ArchiveRecord, line: number]>,
): Promise<Contents> {
  const models = modelsOf(store.connection);
  const units: Contents['units'] = {
    profiles: new Map(),
    characters: new Map(),
    stories: new Map(),
    timelines: new Map(),
    packages: new Map(),
  };
  const timelines = new Map<string, FiledTimeline>();
  const links = new Set<string>();
  /** Of the open unit: its parts, and what else of them must be unique. */
  const parts = new Set<string>();
  const needed = { characters: new Set<string>(), profiles: new Set<string>() };
  const named = new Set<string>();
  let open: { unit: Unit; row: AnyRow; place: string; nextStep: number } | undefined;

  function close(): void {
    if (open?.unit === 'timelines' && open.nextStep !== open.row.stepCount + 1)
      throw damaged(open.place, `the timeline lacks step ${open.nextStep}`);
  }

  for await (const [collection, row, line] of records) {
    const place = `Line ${line}`;
    if (collection === 'packages') {
      packageIn(row, place);
      parseInput(packageUsersSchema, row, place);
    } else if (collection === 'profiles') profileIn(row, place);
    else await checkRow(models.get(collection), row, place);
    try {
      withLinks(collection, row, (one) => (links.add(one), one));
    } catch {
      throw damaged(place, "the step's events cannot be read");
    }
    if (collection === 'timelines' || collection === 'steps')
      withIds(row, (one, key) => (key === '_id' || key === 'recalled' || named.add(one), one));

    if (isUnit(collection)) {
      close();
      parts.clear();
      if (units[collection].has(parseInput(id, row._id, place)))
        throw damaged(place, 'it repeats an earlier line');
      open = { unit: collection, row, place, nextStep: 0 };
      if (row.profileId) needed.profiles.add(row.profileId);
      if (collection === 'timelines') {
        const { stepCount, familyId, userId, characterId } = row;
        const createdAt = new Date(row.createdAt).getTime();
        open.nextStep = firstOwnStep(row, timelines, place);
        timelines.set(row._id, { stepCount, familyId, userId, characterId, createdAt });
        needed.characters.add(characterId);
      }
      units[collection].set(row._id, digestOf(collection, row));
      continue;
    }
    const field = open && partsOf(open.unit).get(collection);
    if (!open || !field || row[field] !== open.row._id)
      throw damaged(place, 'the row belongs to nothing before it');
    const scene = collection === 'scenes' ? row.number : undefined;
    for (const key of [row._id, row.idempotencyKey && `key ${row.idempotencyKey}`, scene]) {
      if (key && parts.has(`${collection} ${key}`))
        throw damaged(place, 'it repeats an earlier line');
      parts.add(`${collection} ${key}`);
    }
    if (collection === 'evolutions')
      units.stories.set(open.row._id, digestOfEvolution(row as unknown as EvolutionRow));
    if (collection !== 'steps') continue;
    const isWhole =
      Array.isArray(row.changes) &&
      row.detail &&
      (row.number % SNAPSHOT_INTERVAL > 0 || row.snapshot);
    if (row.number !== open.nextStep || !isWhole)
      throw damaged(place, `step ${open.nextStep} is missing or damaged`);
    open.nextStep += 1;
    (timelines.get(open.row._id) as FiledTimeline).lastStepAt = new Date(row.at).getTime();
  }
  close();

  for (const unit of ['characters', 'profiles'] as const) {
    const missing = [...needed[unit]].find((one) => !units[unit].has(one));
    if (missing)
      throw damaged(
        'The file',
        `it names ${String(missing).slice(0, 24)} among its ${unit}, and lacks it`,
      );
  }
  for (const ids of Object.values(units)) for (const one of ids.keys()) named.delete(one);
  return { units, strangers: named, timelines, links };
}
