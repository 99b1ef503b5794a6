import { Fault } from '@mien/faults';
import { cutToTokens } from '@mien/psyche';
import { APIConnectionError, APIError } from 'openai';
import { baseUrlOf, type ModelServer } from './model-server';

const DETAIL_TOKENS = 150;
/** Far more than is shown. */
const MASKED_LENGTH = 4000;

const ADDRESS = new RegExp(
  [
    /\b[a-z][a-z\d+]{1,15}:\/\/[^\s"'<>]+/,
    /\[?(?:[\da-f]{0,4}:){2,7}[\da-f]{1,4}\]?(?::\d+)?/,
    /\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?/,
    /\b[a-z][\w.-]{0,253}:\d{2,5}\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

/** The innermost cause. Of a failed connection only the code, since its message names the address. */
function detailOf(error: unknown, isOfConnection: boolean): string {
  const { cause, message, code } = error as { cause?: unknown; message?: string; code?: string };
  if (cause) return detailOf(cause, isOfConnection);
  return (isOfConnection && code) || message || code || String(error);
}

/** End users read these words. Servers echo keys in their errors, and gateways their own network. */
function withoutSecrets(text: string, server: ModelServer): string {
  const key = server.apiKey?.trim();
  const host = URL.parse(baseUrlOf(server))?.hostname;
  const masked = (key ? text.replaceAll(key, '[key]') : text)
    .slice(0, MASKED_LENGTH)
    .replace(ADDRESS, '[address]');
  return host
    ? masked.replace(/[\w.-]*\w/g, (word) => (word === host ? '[address]' : word))
    : masked;
}

function describe(error: unknown, server: ModelServer): string {
  const words = detailOf(error, error instanceof APIConnectionError);
  const detail = cutToTokens(withoutSecrets(words, server), DETAIL_TOKENS)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (error instanceof APIConnectionError) return `could not be reached (${detail})`;
  if (!(error instanceof APIError)) return `sent a cut-off or unreadable answer (${detail})`;

  // The words of a 401 are left out: OpenAI's hold a part of the key.
  if (error.status === 401) return server.apiKey ? 'refused the key (401)' : 'wants a key (401)';
  if (error.status === 404) return `has no such path, or no model "${server.model}" (${detail})`;
  if (error.status !== 429) return `reported an error (${detail})`;
  const seconds = Number(error.headers?.get('retry-after'));
  return `is rate-limiting requests (${detail})${seconds > 0 ? `. Try again in ${seconds} s` : ''}`;
}

/** What went wrong with a call, in words. The error is not kept as a cause: it may hold the key. */
export function serverFault(error: unknown, server: ModelServer, noun = 'model'): Fault {
  if (error instanceof Fault) return error;
  return new Fault('UNAVAILABLE', `The ${noun} server ${describe(error, server)}.`);
}
