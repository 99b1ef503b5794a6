import { parseInput } from '@mien/faults';
import envPaths from 'env-paths';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { z } from 'zod';

const folders = envPaths('mien', { suffix: '' });

/** No shell expands the `~` in a `.env` file. */
const folder = z.string().overwrite((path) => resolve(path.replace(/^~(?=$|[\\/])/, homedir())));

const secret = z
  .string()
  .regex(/^[\x21-\x7e]{8,200}$/, 'must be 8 to 200 ASCII characters, with no spaces');

const REPOSITORY = /^\w[\w.-]*\/\w[\w.-]*$/;

const webAddress = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });

/** As a browser writes it: in lower case, with no default port and no slash. */
function originOf(address: string): string | null {
  const url = URL.parse(address);
  const isBare = url?.host && !url.host.includes('*') && !`${url.pathname}${url.search}`.slice(1);
  return isBare ? `${url.protocol}//${url.host}` : null;
}

const origins = z
  .string()
  .transform((list) =>
    list
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(originOf),
  )
  .pipe(z.array(z.string('must be an origin, such as https://app.example.com')));

function wholeNumber(lowest: number, highest: number): z.ZodType<number> {
  const rule = `must be a whole number from ${lowest} to ${highest}`;
  return z.coerce.number(rule).int(rule).min(lowest, rule).max(highest, rule);
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/.test(host);
}

export const settingsSchema = z
  .object({
    PORT: wholeNumber(0, 65_535).default(4747).describe("The server's port. `0` takes a free one."),
    HOST: z
      .union([z.ipv6(), z.hostname()], 'must be a host name or an IP address')
      .default('127.0.0.1')
      .describe(
        'The address to listen on. Beyond loopback, put a reverse proxy with TLS in front.',
      ),
    MIEN_ALLOWED_ORIGINS: origins
      .default([])
      .describe('Other origins whose pages may call the server, with commas between them.'),
    MIEN_HOME: folder
      .default(folders.data)
      .describe(
        'The data folder: the database, `owner.key` and `server.url`. On Linux it is `~/.local/share/mien`, or follows `XDG_DATA_HOME`.',
      ),
    MIEN_CACHE: folder
      .default(folders.cache)
      .describe(
        'Downloads: mongod and the local models. It can be shared, or deleted while no server runs. On Linux it is `~/.cache/mien`, or follows `XDG_CACHE_HOME`.',
      ),
    MIEN_OWNER_KEY: secret
      .optional()
      .describe(
        'The owner key, in place of a generated one: 8 to 200 ASCII characters with no spaces, and at least 16 when `HOST` is not loopback.',
      ),
    MIEN_URL: webAddress
      .optional()
      .describe('The server that the CLI talks to, in place of the one in `server.url`.'),
    MIEN_KEY: secret.optional().describe('The key that the CLI uses, in place of the owner key.'),
    OPENAI_BASE_URL: webAddress
      .optional()
      .describe(
        "The OpenAI-compatible server of the chat and analysis models, in place of OpenAI's own.",
      ),
    OPENAI_API_KEY: z
      .string()
      .trim()
      .optional()
      .describe("That server's key. With no model named, nothing is sent anywhere."),
    MIEN_CHAT_MODEL: z
      .string()
      .trim()
      .optional()
      .describe('The model that replies, in place of the built-in voice.'),
    MIEN_ANALYSIS_MODEL: z
      .string()
      .trim()
      .optional()
      .describe(
        'The model that reads messages and reviews drift, in place of the local perceiver. It needs a context of 2,048 tokens.',
      ),
    MIEN_BUILT_IN_VOICE: z
      .string()
      .regex(REPOSITORY, 'must name a model on Hugging Face, as OWNER/NAME')
      .optional()
      .describe(
        'Another built-in voice: `OWNER/NAME` on Hugging Face, with a chat template and `onnx/model_q4.onnx`.',
      ),
    MIEN_EMBEDDING_MODEL: z
      .string()
      .trim()
      .optional()
      .describe(
        'In place of MiniLM: a name at `MIEN_EMBEDDING_URL`, or `OWNER/NAME` on Hugging Face with 8-bit ONNX weights and mean pooling.',
      ),
    MIEN_EMBEDDING_URL: webAddress
      .optional()
      .describe(
        'An OpenAI-compatible server for embeddings. It is sent every memory, message and query.',
      ),
    MIEN_EMBEDDING_KEY: z.string().trim().optional().describe('The key of `MIEN_EMBEDDING_URL`.'),
    MIEN_MEMORY_CACHE_MB: wholeNumber(1, 1_000_000)
      .default(512)
      .describe("How much a server may grow for the timelines' memories and their indexes."),
    MIEN_CONTEXT_TOKENS: wholeNumber(1024, 2_000_000)
      .default(8192)
      .describe(
        'The context that prompts and their answers are fitted to, also with `reply: false`. At least 1,024.',
      ),
    MIEN_ANALYSIS_TIMEOUT_SECONDS: wholeNumber(1, 600)
      .default(20)
      .describe(
        'How long a turn waits for the analysis. A drift review waits three times as long.',
      ),
    MIEN_USER_CALLS_PER_MINUTE: wholeNumber(1, 1_000_000_000)
      .default(1200)
      .describe("The rate that one server allows an end user's tokens."),
    MIEN_WORKSPACE_CALLS_PER_MINUTE: wholeNumber(1, 1_000_000_000)
      .default(600_000)
      .describe('The rate that one server allows a workspace.'),
    MIEN_LOG_LEVEL: z
      .string()
      .toLowerCase()
      .pipe(z.enum(['error', 'warn', 'info'], 'must be error, warn or info'))
      .default('warn')
      .describe('`error`, `warn`, or `info` for a line for each request.'),
    MIEN_DRIFT: z
      .stringbool('must be true or false')
      .default(true)
      .describe("Whether conversations move any character's dials."),
    MONGODB_URI: z
      .string()
      .regex(/^mongodb(\+srv)?:\/\//, 'must start with mongodb:// or mongodb+srv://')
      .optional()
      .describe('Your own MongoDB. Mien then starts none.'),
  })
  .refine(
    ({ MIEN_EMBEDDING_MODEL: model, MIEN_EMBEDDING_URL: url }) =>
      url ? model : !model || REPOSITORY.test(model),
    {
      path: ['MIEN_EMBEDDING_MODEL'],
      message:
        'must name a model at MIEN_EMBEDDING_URL or, without that, one on Hugging Face as OWNER/NAME',
    },
  )
  .refine(
    ({ HOST, MIEN_OWNER_KEY }) =>
      !MIEN_OWNER_KEY || isLoopback(HOST) || MIEN_OWNER_KEY.length >= 16,
    {
      path: ['MIEN_OWNER_KEY'],
      message: 'must have at least 16 characters when HOST is not loopback',
    },
  );

export type Settings = z.output<typeof settingsSchema>;

/** An empty variable counts as not set. */
export function parseSettings(variables: Record<string, string | undefined>): Settings {
  const given = Object.entries(variables).filter(([, value]) => value);
  return parseInput(settingsSchema, Object.fromEntries(given), 'Bad setting');
}

/** From the environment, and then from `.env` in the current folder. */
export function readSettings(): Settings {
  const text = existsSync('.env') ? new TextDecoder().decode(readFileSync('.env')) : '';
  return parseSettings({ ...parseEnv(text), ...process.env });
}
