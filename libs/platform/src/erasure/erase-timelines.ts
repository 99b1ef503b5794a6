import { Fault, parseInput } from '@mien/faults';
import {
  acrossFailover,
  dropAbandonedRestore,
  newId,
  type ErasureRow,
  type Filter,
  type TimelineRow,
  type Transaction,
} from '@mien/store';
import { permit } from '../access/permit';
import { deleteCard } from '../cards/stored-card';
import { callerIdSchema } from '../names';
import { orNotFound } from '../not-found';
import type { Caller, Platform } from '../platform';
import { erasePackages } from './erase-packages';
import { noteRetraction, userDigest } from './retractions';

const TIMELINES_PER_ERASURE = 1000;

async function finishErasure(
  { store }: Platform,
  { _id, workspaceId, timelineIds }: ErasureRow,
): Promise<void> {
  const scope = { workspaceId, timelineId: { $in: timelineIds } };
  await acrossFailover(async () => {
    await store.memories.model.deleteMany(scope);
    await store.chats.model.deleteMany(scope);
    await store.steps.model.deleteMany(scope);
  });
  await store.erasures.model.deleteOne({ _id });
}

/** Completes the erasures that a crash cut short. */
export async function finishErasures(platform: Platform): Promise<void> {
  for await (const erasure of platform.store.erasures.model.find().lean<ErasureRow[]>().cursor())
    await finishErasure(platform, erasure);
  await dropAbandonedRestore(platform.store.connection);
}

/**
 * Deletes timelines with their steps and memories, and says how many. They vanish in one
 * transaction, with whatever `also` deletes; their histories, which may be long, follow.
 * A fork has its parent's user and character, so no history that stays is cut.
 */
export async function eraseTimelines(
  caller: Caller,
  filter: Filter,
  also: (session: Transaction) => Promise<unknown>,
): Promise<number> {
  const { store, memoryCache } = caller;
  const { workspaceId } = caller.key;
  const scope = { ...filter, workspaceId };
  const { timelines, erasures } = await store.transact(async (session) => {
    await also(session);
    const timelines = await store.timelines.model
      .find(scope, { createdAt: 1 })
      .session(session)
      .lean<TimelineRow[]>();
    const erasures: ErasureRow[] = [];
    for (let start = 0; start < timelines.length; start += TIMELINES_PER_ERASURE) {
      erasures.push({
        _id: newId(),
        workspaceId,
        timelineIds: timelines.slice(start, start + TIMELINES_PER_ERASURE).map(({ _id }) => _id),
      });
    }
    await store.erasures.model.insertMany(erasures, { session });
    await store.timelines.model.deleteMany(scope, { session });
    return { timelines, erasures };
  });

  timelines.forEach(memoryCache.drop);
  for (const erasure of erasures) await finishErasure(caller, erasure);
  return timelines.length;
}

/** Deletes all that a workspace holds of one end user, and ends their tokens. */
export function deleteUser(caller: Caller, userId: string): Promise<number> {
  const scope = { workspaceId: caller.key.workspaceId, userId };
  return eraseTimelines(caller, { userId }, async (session) => {
    await caller.store.keys.model.deleteMany(scope, { session });
    await erasePackages(caller.store, scope, session);
  });
}

/** Deletes a user for good. A user may erase themselves. */
export async function eraseUser(caller: Caller, givenUserId: string): Promise<number> {
  const userId = parseInput(callerIdSchema, givenUserId, 'userId');
  const { workspaceId, userId: ownId } = caller.key;
  if (ownId === undefined) permit(caller, 'writer');
  else if (ownId !== userId) throw new Fault('FORBIDDEN', 'A user token erases only its own user.');
  const timelines = await deleteUser(caller, userId);
  await noteRetraction(caller, { _id: userDigest(workspaceId, userId), workspaceId, kind: 'user' });
  return timelines;
}

/** Deletes a character and its timelines. The packages of its sessions stay, for whoever wears them. */
export function deleteCharacter(caller: Caller, id: string): Promise<number> {
  permit(caller, 'admin');
  const scope = { workspaceId: caller.key.workspaceId, _id: id };
  return eraseTimelines(caller, { characterId: id }, async (session) => {
    const deleted = await caller.store.characters.model.findOneAndDelete(scope, { session });
    orNotFound(deleted, 'character', id);
    await deleteCard(caller, scope, session);
  });
}
