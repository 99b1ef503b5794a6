import { parseJsonFile, type TextFile } from '@mien/faults';
import { packageFileSchema, packageFileSchemaFor, type ExperiencePackage } from '@mien/lens';
import type { PackageRow, Transaction } from '@mien/store';
import { hasRole, permit } from '../access/permit';
import { SHIPPED_WORKSPACE_ID } from '../access/workspaces';
import { orNotFound } from '../not-found';
import { BY_CREATION, findPage, type Page, type PageRequest } from '../page';
import type { Caller, Platform } from '../platform';
import { findProfile } from '../profiles/profiles';
import { stableId } from '../stable-id';

export function packageIdOf(workspaceId: string, { content }: ExperiencePackage): string {
  return stableId('package', workspaceId, content);
}

/**
 * Keeps a package, unpublished. A workspace holds the same content once. `userIds` are those whose
 * session it tells of: it is erased with the last of them.
 */
export async function savePackage(
  { store, now }: Platform,
  workspaceId: string,
  experiencePackage: ExperiencePackage,
  session?: Transaction,
  userIds: string[] = [],
): Promise<PackageRow> {
  const { model } = store.packages;
  const row: PackageRow = {
    _id: packageIdOf(workspaceId, experiencePackage),
    workspaceId,
    ...experiencePackage,
    example: workspaceId === SHIPPED_WORKSPACE_ID,
    status: 'private',
    createdAt: new Date(now()),
  };
  // A calibration or a translation tells of its parent's session.
  const { parent } = row.content.lens.origin;
  const source =
    parent && parent.relation !== 'worn' ? await store.packages.get(parent.id, workspaceId) : null;
  const users = [...userIds, ...(source?.userIds ?? [])];
  const update = {
    $setOnInsert: row,
    ...(users.length > 0 && { $addToSet: { userIds: { $each: users } } }),
  };
  const earlier = await model
    .findOneAndUpdate({ _id: row._id }, update, { upsert: true, session })
    .lean<PackageRow>();
  if (earlier?.workspaceId === workspaceId) return earlier;
  // What an erasure left of the same content gives way.
  if (earlier) await model.updateOne({ _id: row._id }, { $set: row }, { session });
  return row;
}

/** Reads a package file and keeps what it says, written anew. */
export async function importPackage(caller: Caller, file: TextFile): Promise<PackageRow> {
  permit(caller, 'writer');
  const experiencePackage = parseJsonFile(packageFileSchema, file);
  const profile = await findProfile(caller, experiencePackage.content.lens.origin.profileHash);
  if (profile) parseJsonFile(packageFileSchemaFor(profile.definition), file);
  return savePackage(caller, caller.key.workspaceId, experiencePackage);
}

/** A published package, or one of the workspace's own. A user token gets only the former. */
export async function findWearable(caller: Caller, id: string): Promise<PackageRow | null> {
  const row = await caller.store.packages.get(id);
  const isOwn = row?.workspaceId === caller.key.workspaceId && hasRole(caller, 'reader');
  return isOwn || row?.status === 'published' ? row : null;
}

export function getPackage(caller: Caller, id: string): Promise<PackageRow | null> {
  permit(caller, 'reader');
  return findWearable(caller, id);
}

export async function requireOwnPackage(caller: Caller, id: string): Promise<PackageRow> {
  const row = await caller.store.packages.get(id, caller.key.workspaceId);
  return orNotFound(row, 'package of this workspace', id);
}

/** A package that a timeline's own history names. It stays readable there, whatever its status. */
export async function referencedPackage({ store }: Platform, id: string): Promise<PackageRow> {
  return orNotFound(await store.packages.get(id), 'package', id);
}

export function listOwnPackages(caller: Caller, request: PageRequest): Promise<Page<PackageRow>> {
  permit(caller, 'reader');
  const filter = { workspaceId: caller.key.workspaceId };
  return findPage(caller.store.packages, { filter, ...BY_CREATION, direction: -1 }, request);
}

export async function requireLens(caller: Caller, id: string): Promise<PackageRow> {
  return orNotFound(await getPackage(caller, id), 'lens', id);
}
