import { Fault, parseInput } from '@mien/faults';
import { acrossFailover, type KeyRow } from '@mien/store';
import { z } from 'zod';
import { noteRetraction } from '../erasure/retractions';
import { callerIdSchema, nameSchema } from '../names';
import { orNotFound } from '../not-found';
import { BY_CREATION, findPage, type Page, type PageRequest } from '../page';
import type { Caller } from '../platform';
import { OWNER_KEY_ID } from './owner-key';
import { hasRole, permit } from './permit';
import { issueKey, lastingKeyHash, type IssuedKey } from './secrets';

const keyInput = z.object({
  name: nameSchema,
  role: z.enum(['reader', 'writer', 'admin'], 'must be reader, writer or admin'),
  workspaceId: z.string().optional(),
});

const tokenInput = z.object({
  userId: callerIdSchema,
  lifetimeSeconds: z.int().min(1).max(86_400),
});

/** An admin manages the keys of their own workspace, and the owner those of any. */
async function managedWorkspace(caller: Caller, id = caller.key.workspaceId): Promise<string> {
  permit(caller, id === caller.key.workspaceId ? 'admin' : 'owner');
  return orNotFound(await caller.store.workspaces.get(id), 'workspace', id)._id;
}

export async function createKey(caller: Caller, input: object): Promise<IssuedKey> {
  const { name, role, workspaceId } = parseInput(keyInput, input, '');
  return issueKey(caller, { workspaceId: await managedWorkspace(caller, workspaceId), name, role });
}

/** A short-lived token that reaches one end user's timelines and nothing else. */
export function createUserToken(caller: Caller, input: object): Promise<IssuedKey> {
  permit(caller, 'writer');
  const { userId, lifetimeSeconds } = parseInput(tokenInput, input, '');
  return issueKey(caller, {
    workspaceId: caller.key.workspaceId,
    name: 'user token',
    role: 'user',
    userId,
    issuedBy: lastingKeyHash(caller.key),
    lifetimeMs: lifetimeSeconds * 1000,
  });
}

export async function listKeys(
  caller: Caller,
  workspaceId: string | undefined,
  request: PageRequest,
): Promise<Page<KeyRow>> {
  const filter = {
    workspaceId: await managedWorkspace(caller, workspaceId),
    role: { $ne: 'user' },
  };
  return findPage(caller.store.keys, { filter, ...BY_CREATION, direction: 1 }, request);
}

/** Ends a key, and the tokens and sign-ins that it issued. Any key may end itself. */
export async function revokeKey(caller: Caller, id: string): Promise<KeyRow> {
  const { keys } = caller.store;
  if (id !== caller.key._id) permit(caller, 'admin');
  const scope = hasRole(caller, 'owner') ? undefined : caller.key.workspaceId;
  const key = orNotFound(await keys.get(id, scope), 'key', id);
  if (key.role === 'owner') permit(caller, 'owner');
  if (id === OWNER_KEY_ID) {
    throw new Fault(
      'CONFLICT',
      'The owner key cannot be revoked. To replace it, restart with another MIEN_OWNER_KEY.',
    );
  }
  await noteRetraction(caller, { _id: key.hash, workspaceId: key.workspaceId, kind: 'key' });
  await acrossFailover(() => keys.model.deleteMany({ $or: [{ _id: id }, { issuedBy: key.hash }] }));
  return key;
}
