import { Fault } from '@mien/faults';
import type { KeyRow } from '@mien/store';
import type { Caller, Platform } from '../platform';
import { shareModels } from '../share-models';
import { hashSecret, isLive } from './secrets';

/** Keys are looked up on every call, so that a revoked one stops at once on every node. */
async function findLiveKey(platform: Platform, hash: string): Promise<KeyRow> {
  const key = await platform.store.keys.getByHash(hash);
  if (key && (await isLive(platform, key))) return key;
  throw new Fault('UNAUTHENTICATED', 'The key is unknown, revoked or expired.');
}

/** Takes the value of an `Authorization` header. */
export async function authenticate(platform: Platform, authorization: unknown): Promise<Caller> {
  const secret = typeof authorization === 'string' && /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  if (!secret) throw new Fault('UNAUTHENTICATED', 'Send a key as "Authorization: Bearer KEY".');
  const key = await findLiveKey(platform, hashSecret(secret));
  return { ...platform, ...shareModels(platform, key.workspaceId), key };
}

/** For work that outlasts a request. */
export async function checkKeyStillLive(caller: Caller): Promise<void> {
  await findLiveKey(caller, caller.key.hash);
}

/** For many keys at once: the reads of one tick are one command. Revoking a key deletes what it issued. */
export async function isKeyLive({ store, now }: Platform, key: KeyRow): Promise<boolean> {
  const stored = await store.keys.get(key._id);
  return stored?.hash === key.hash && (key.expiresAt?.getTime() ?? Infinity) > now();
}
