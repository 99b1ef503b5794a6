import { newId, type KeyRow, type Transaction } from '@mien/store';
import { createHash, randomBytes } from 'node:crypto';
import type { Platform } from '../platform';

/** What a secret is for. One purpose's secret opens nothing of the other. */
export type Purpose = 'bearer' | 'sign-in';

export function newSecret(): string {
  return `mien_${randomBytes(32).toString('base64url')}`;
}

/** Generated secrets have 256 random bits, so a fast hash is enough. */
export function hashSecret(secret: string, purpose: Purpose = 'bearer'): string {
  return `${purpose}:${createHash('sha256').update(secret).digest('hex')}`;
}

export interface IssuedKey {
  key: KeyRow;
  /** Shown this once. Only its hash is stored. */
  secret: string;
}

export type Grant = Pick<KeyRow, 'workspaceId' | 'name' | 'role' | 'userId' | 'issuedBy'> & {
  lifetimeMs?: number;
  purpose?: Purpose;
};

export async function issueKey(
  { store, now }: Pick<Platform, 'store' | 'now'>,
  { lifetimeMs, purpose, ...grant }: Grant,
  session?: Transaction,
): Promise<IssuedKey> {
  const secret = newSecret();
  const key: KeyRow = {
    _id: newId(),
    ...grant,
    hash: hashSecret(secret, purpose),
    createdAt: new Date(now()),
    ...(lifetimeMs !== undefined && { expiresAt: new Date(now() + lifetimeMs) }),
  };
  await store.keys.model.insertOne(key, { session });
  return { key, secret };
}

/** The lasting key that stands behind a key: itself, or the one that issued it. */
export function lastingKeyHash(key: KeyRow): string {
  return key.issuedBy ?? key.hash;
}

/**
 * A stored key may be dead. MongoDB takes a minute to delete an expired one, and a request that
 * was under way when its key was revoked can still store a token.
 */
export async function isLive({ store, now }: Platform, key: KeyRow): Promise<boolean> {
  if (key.expiresAt && key.expiresAt.getTime() <= now()) return false;
  return !key.issuedBy || Boolean(await store.keys.getByHash(key.issuedBy));
}
