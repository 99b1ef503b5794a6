import { Fault, parseInput, parseJsonFile, type TextFile } from '@mien/faults';
import {
  emotionProfileSchema,
  profileHash,
  SHIPPED_PROFILES,
  type EmotionProfile,
  type Lens,
} from '@mien/lens';
import type { Filter, ProfileRow } from '@mien/store';
import { LRUCache } from 'lru-cache';
import { permit } from '../access/permit';
import { SHIPPED_WORKSPACE_ID } from '../access/workspaces';
import { callerIdSchema } from '../names';
import { orNotFound } from '../not-found';
import { findPage, type Page, type PageRequest } from '../page';
import type { Caller, Platform } from '../platform';
import { stableId } from '../stable-id';

/** No name is this long. */
const HASH = /^[0-9a-f]{64}$/i;

/** An id follows from the definition, so an entry cannot go stale. */
const definitions = new LRUCache<string, EmotionProfile>({ max: 1000 });

function usableBy(workspaceId: string): Filter {
  return { workspaceId: { $in: [workspaceId, SHIPPED_WORKSPACE_ID] } };
}

export async function saveProfile(
  { store, now }: Platform,
  workspaceId: string,
  definition: EmotionProfile,
): Promise<ProfileRow> {
  const row: ProfileRow = {
    _id: stableId(workspaceId, definition),
    workspaceId,
    name: definition.name,
    hash: profileHash(definition),
    definition,
    addedAt: new Date(now()),
  };
  await store.profiles.model.replaceOne({ _id: row._id }, row, { upsert: true });
  return row;
}

/** Shipped profiles are stored too, so that characters keep theirs when a release changes one. */
export async function saveShippedProfiles(platform: Platform): Promise<void> {
  await Promise.all(
    SHIPPED_PROFILES.map((profile) => saveProfile(platform, SHIPPED_WORKSPACE_ID, profile)),
  );
}

/** Adds a profile, or a new version of one. Existing characters keep the version they have. */
export function addProfile(caller: Caller, file: TextFile): Promise<ProfileRow> {
  permit(caller, 'writer');
  const definition = parseJsonFile(emotionProfileSchema, file);
  if (SHIPPED_PROFILES.some(({ name }) => name === definition.name)) {
    throw new Fault(
      'CONFLICT',
      `${file.name}: "${definition.name}" is the name of a shipped profile. Choose another.`,
    );
  }
  return saveProfile(caller, caller.key.workspaceId, definition);
}

/** The latest profile with a name or hash that the caller's workspace can use. */
export async function findProfile(caller: Caller, nameOrHash: string): Promise<ProfileRow | null> {
  permit(caller, 'reader');
  parseInput(callerIdSchema, nameOrHash, 'profile');
  const wanted = HASH.test(nameOrHash) ? { hash: nameOrHash.toLowerCase() } : { name: nameOrHash };
  const filter = { ...usableBy(caller.key.workspaceId), ...wanted };
  const [row] = await caller.store.profiles.find({ filter, sort: { addedAt: -1 }, limit: 1 });
  return row ?? null;
}

export function listProfiles(caller: Caller, request: PageRequest): Promise<Page<ProfileRow>> {
  permit(caller, 'reader');
  const filter = usableBy(caller.key.workspaceId);
  const listing = { filter, by: 'addedAt', isDate: true, direction: -1 } as const;
  return findPage(caller.store.profiles, listing, request);
}

/** The profile of a character or timeline that the caller has already reached. */
export async function profileOf(
  { store }: Platform,
  { profileId }: { profileId: string },
): Promise<EmotionProfile> {
  const definition =
    definitions.get(profileId) ??
    orNotFound(await store.profiles.get(profileId), 'profile', profileId).definition;
  definitions.set(profileId, definition);
  return definition;
}

/** The profile that a lens which the caller has reached was made under, whoever added it. */
export async function profileOfLens(
  { store }: Platform,
  { origin }: Lens,
): Promise<EmotionProfile | null> {
  const [row] = await store.profiles.find({ filter: { hash: origin.profileHash }, limit: 1 });
  return row?.definition ?? null;
}

/** The same, for work that shows the profile's words. The caller's workspace must have it. */
export async function requireProfileOfLens(
  caller: Caller,
  { origin }: Lens,
): Promise<EmotionProfile> {
  const row = await findProfile(caller, origin.profileHash);
  if (row) return row.definition;
  throw new Fault(
    'BAD_USER_INPUT',
    `The lens was made under the emotion profile ${origin.profileHash}, which this workspace lacks. Add that profile, or translate the lens.`,
  );
}
