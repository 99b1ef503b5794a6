import { createClient, type Client } from '@mien/client';
import { Fault } from '@mien/faults';
import { isLoopback, readHomeFile, readSettings, type Settings } from '@mien/settings';
import { postJson } from './http';

export function serverUrl({ MIEN_URL, MIEN_HOME, PORT }: Settings): string {
  return MIEN_URL ?? readHomeFile(MIEN_HOME, 'server.url') ?? `http://127.0.0.1:${PORT}`;
}

/** A client for MIEN_URL, or the local server. The owner key is never sent to another machine. */
export function connect(settings = readSettings()): Client {
  const { MIEN_URL, MIEN_KEY, MIEN_OWNER_KEY, MIEN_HOME } = settings;
  const url = serverUrl(settings);
  const isLocal = !MIEN_URL || isLoopback(new URL(MIEN_URL).hostname);
  const key =
    MIEN_KEY ?? (isLocal ? (MIEN_OWNER_KEY ?? readHomeFile(MIEN_HOME, 'owner.key')) : undefined);
  if (key) return createClient({ url, key, postJson });
  throw new Fault(
    'UNAUTHENTICATED',
    isLocal
      ? `There is no owner key in ${MIEN_HOME} yet. Start the server with "mien serve", or set MIEN_KEY.`
      : `Set MIEN_KEY to a key for ${url}.`,
  );
}
