import { createClient, type Client } from '@mien/client';
import { postJson } from '../http';
import type { Connection } from './connection';

/** A client whose requests share one time limit. */
export function hookClient({ url, key }: Connection, patienceMs: number): Pick<Client, 'request'> {
  if (!url || !key)
    return { request: () => Promise.reject(new Error('No server has been started yet.')) };
  const signal = AbortSignal.timeout(patienceMs);
  return createClient({ url, key, postJson: (...request) => postJson(...request, signal) });
}
