import { Fault } from '@mien/faults';
import { profileHash } from '@mien/lens';
import {
  acrossFailover,
  createRowWriter,
  databaseOf,
  isDuplicate,
  modelsOf,
  newId,
  readArchive,
  type AnyRow,
  type ArchiveRecord,
} from '@mien/store';
import { permit } from '../access/permit';
import { SHIPPED_WORKSPACE_ID } from '../access/workspaces';
import { finishErasures } from '../erasure/erase-timelines';
import { inTurn } from '../in-turn';
import { findWearable, savePackage } from '../packages/packages';
import type { Caller } from '../platform';
import { saveProfile } from '../profiles/profiles';
import { checkExport, packageIn, profileIn, type Contents } from './check-export';
import { withLinks } from './links';
import { planImport, type Plan } from './plan-import';
import { withSpooled, type Upload } from './spool';
import { isUnit, partsOf, rehoused, rehousedId, withIds, type Unit } from './units';

const GIGABYTE = 2 ** 30;

export const IMPORT_LIMITS = { bytes: 4 * GIGABYTE, unpackedLength: 16 * GIGABYTE } as const;

/** These hold what people wrote, which may look like an id. */
const TEXT_KEYS = ['userId', 'userName', 'name', 'text', 'reply', 'description', 'tags', 'wording'];

export interface ImportedData {
  /** How many of each were added, and how many the workspace had. */
  counts: Record<Unit, { added: number; present: number }>;
  /** The ids here of the file's characters, stories and timelines, by their ids in the file. */
  ids: Record<string, string>;
}

type Read = (only?: string[]) => AsyncIterable<[...ArchiveRecord, line: number]>;

function moved({ ids, links }: Plan, collection: string, row: AnyRow): AnyRow {
  const linked = links.size > 0 ? withLinks(collection, row, (id) => links.get(id) ?? id) : row;
  return withIds(linked, (id, key) => (TEXT_KEYS.includes(key) ? id : (ids.get(id) ?? id)));
}

/** Notes the ids here of the memories that events and packages name. */
async function followLinks(read: Read, plan: Plan, { timelines, links }: Contents): Promise<void> {
  if (links.size === 0) return;
  for await (const [, { memoryId, timelineId }] of read(['memories'])) {
    const familyId = timelines.get(timelineId)?.familyId ?? '';
    const here = plan.ids.get(familyId) ?? familyId;
    if (links.has(memoryId) && here !== familyId)
      plan.links.set(memoryId, rehousedId(memoryId, here));
  }
}

/** Packages and profiles are written anew, as any upload is, and get the ids that follow from them. */
async function addDefinitions(caller: Caller, read: Read, plan: Plan): Promise<void> {
  const { workspaceId } = caller.key;
  async function findOrAddProfile(row: AnyRow): Promise<[id: string, isNew: boolean]> {
    const definition = profileIn(row);
    const filter = {
      hash: profileHash(definition),
      name: definition.name,
      workspaceId: { $in: [workspaceId, SHIPPED_WORKSPACE_ID] },
    };
    const [known] = await caller.store.profiles.find({ filter, limit: 1 });
    const addedAt = Math.min(Number(row.addedAt) || 0, caller.now());
    return [
      (known ?? (await saveProfile({ ...caller, now: () => addedAt }, workspaceId, definition)))
        ._id,
      !known,
    ];
  }
  async function findOrAddPackage(row: AnyRow): Promise<[id: string, isNew: boolean]> {
    // What was the exporter's own becomes the importer's, even if it is also in the showcase.
    const found = await findWearable(caller, row._id);
    if (found && (!row.own || found.workspaceId === workspaceId)) return [row._id, false];
    const now = caller.now();
    const saved = await savePackage(
      { ...caller, now: () => now },
      workspaceId,
      packageIn(moved(plan, 'packages', row)),
      undefined,
      row.userIds,
    );
    return [saved._id, saved.createdAt.getTime() === now];
  }

  for await (const [unit, row] of read(['profiles', 'packages'])) {
    const [id, isNew] = await (unit === 'profiles' ? findOrAddProfile : findOrAddPackage)(row);
    plan.ids.set(row._id, id);
    if (!isNew) plan.present.add(`${unit} ${row._id}`);
  }
}

/** Writes one thing's parts and then the thing, so that it never shows in part. */
async function startUnit(
  caller: Caller,
  plan: Plan,
  unit: Unit,
  given: AnyRow,
): Promise<{ add(part: string, row: AnyRow): Promise<void>; finish(): Promise<void> }> {
  const { workspaceId } = caller.key;
  const database = databaseOf(caller.store.connection);
  const models = modelsOf(caller.store.connection);
  const cast = (collection: string, row: AnyRow): AnyRow => ({
    ...(models.get(collection)?.castObject(moved(plan, collection, row)) as AnyRow),
    workspaceId,
  });
  const row = cast(unit, given);
  const scope = { workspaceId, _id: row._id };
  const [ownerId, oldOwnerId] =
    unit === 'timelines' ? [row.familyId, given.familyId] : [row._id, given._id];
  const units = database.collection<AnyRow>(unit);
  const arrival = newId();
  function overtaken(cause?: unknown): never {
    if (cause && !isDuplicate(cause)) throw cause;
    const message = `An erasure or another import reached ${row._id} first. Import the file again.`;
    throw new Fault('CONFLICT', message, { cause });
  }

  // A hidden timeline lets an erasure, or the job for abandoned imports, find steps that a crash left.
  if (unit === 'timelines') {
    const times = {
      importing: new Date(caller.now()),
      idleAt: null,
      reviewAt: null,
      reflectAt: null,
    };
    await units.deleteOne({ ...scope, importing: { $exists: true } });
    await units.insertOne({ ...row, ...times, arrival }).catch(overtaken);
  }
  async function deleteParts(): Promise<void> {
    for (const [part, field] of partsOf(unit))
      await acrossFailover(() =>
        database.collection(part).deleteMany({ workspaceId, [field]: row._id }),
      );
  }
  await deleteParts();
  const writer = createRowWriter(database);
  return {
    add(part, its) {
      const placed = cast(part, its);
      const isNamedForOwner = its._id.startsWith(given._id);
      if (isNamedForOwner) placed._id = its._id.replace(given._id, row._id);
      return writer.add(part, {
        ...(ownerId === oldOwnerId || isNamedForOwner ? placed : rehoused(placed, ownerId)),
        ...(part === 'memories' && { familyId: ownerId }),
        // Nobody asked this server to pay for the rest.
        ...(part === 'evolutions' &&
          its.status === 'running' && { status: 'cancelled', runner: null }),
      });
    },
    async finish() {
      await writer.flush();
      if (unit !== 'timelines') return void (await units.insertOne(row).catch(overtaken));
      const whole = { ...row, importing: undefined, arrival };
      if ((await units.replaceOne({ ...scope, arrival }, whole)).matchedCount > 0) return;
      if (!(await units.findOne(scope))) await deleteParts();
      overtaken();
    },
  };
}

async function addUnits(caller: Caller, read: Read, plan: Plan, units: Unit[]): Promise<void> {
  let open: Awaited<ReturnType<typeof startUnit>> | undefined;
  for await (const [collection, row] of read(
    units.flatMap((unit) => [unit, ...partsOf(unit).keys()]),
  )) {
    if (!isUnit(collection)) {
      await open?.add(collection, row);
      continue;
    }
    await open?.finish();
    open = plan.present.has(`${collection} ${row._id}`)
      ? undefined
      : await startUnit(caller, plan, collection, row);
  }
  await open?.finish();
}

/**
 * Adds an export to the caller's workspace. The file is checked whole before anything is written.
 * What the workspace has already is left as it is, so an import that was cut short can be run again.
 */
export function importData(caller: Caller, upload: Upload): Promise<ImportedData> {
  permit(caller, 'admin');
  return inTurn(`import:${caller.key.workspaceId}`, () =>
    withSpooled(upload, IMPORT_LIMITS.bytes, async (source) => {
      const read: Read = (only) =>
        readArchive(source, {
          format: 'mien-export',
          maxLength: IMPORT_LIMITS.unpackedLength,
          only,
        });
      const contents = await checkExport(caller, read());
      const plan = await planImport(caller, contents);
      const ids = Object.fromEntries(plan.ids);
      // One that is still under way would delete steps that arrive under the same id.
      await finishErasures(caller);
      await followLinks(read, plan, contents);
      await addDefinitions(caller, read, plan);
      await addUnits(caller, read, plan, ['characters']);
      await addUnits(caller, read, plan, ['timelines', 'stories']);

      const counts = Object.entries(contents.units).map(([unit, all]) => {
        const present = [...all.keys()].filter((id) => plan.present.has(`${unit} ${id}`)).length;
        return [unit, { added: all.size - present, present }];
      });
      return { counts: Object.fromEntries(counts), ids };
    }),
  );
}
