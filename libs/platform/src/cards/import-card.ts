import { Fault, parseInput } from '@mien/faults';
import { avatarOf, readCardFile, type CardFile } from '@mien/formats';
import type { CharacterRow } from '@mien/store';
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { permit } from '../access/permit';
import { draftCharacter, requireCharacter } from '../characters/characters';
import { MAX_MESSAGE_LENGTH } from '../conversation/take-turn';
import { callerIdSchema } from '../names';
import type { Caller } from '../platform';
import { findProfile } from '../profiles/profiles';
import { stableId } from '../stable-id';
import { thumbnailOf } from './avatar';
import { importChat, isTooLong, type ChatImport } from './import-chat';
import { addLorebook } from './lorebook';
import { splitOwnExtension } from './own-extension';
import { cardJson, saveCard } from './stored-card';
import { saveFiles } from './stored-files';
import { uploadSchema } from './upload';

export const TURNS_PER_CALL = 200;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const importInput = z.object({
  base64: uploadSchema,
  name: z.string().max(1000).default('file'),
  characterId: z.string().optional(),
  userId: callerIdSchema.optional(),
  timeZone: z
    .string()
    .max(100)
    .refine(isTimeZone, 'must be a time zone such as Europe/Oslo')
    .transform((timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone)
    .optional(),
  turns: z.int().min(1).max(1000).default(TURNS_PER_CALL),
  analyse: z.boolean().default(false),
});

type Request = z.output<typeof importInput>;

interface Arrival {
  character: CharacterRow;
  isNew: boolean;
}

export interface CardImport extends Arrival, Omit<ChatImport, 'isNew'> {
  kind: CardFile['kind'];
  format: string;
  warnings: string[];
}

/** Makes the character of a file, unless the same file has made one. */
async function createFrom(
  caller: Caller,
  file: CardFile,
  { name, base64 }: Request,
): Promise<Arrival> {
  const { store, key } = caller;
  const { workspaceId } = key;
  const source =
    file.kind === 'chat' ? file.card.name : createHash('sha256').update(base64).digest('hex');
  const _id = stableId('card', workspaceId, source);
  const earlier = await store.characters.get(_id, workspaceId);
  if (earlier) return { character: earlier, isNew: false };

  const { card, own } = splitOwnExtension(file.card, name);
  const profile = own && (await findProfile(caller, own.profile))?.name;
  if (own && !profile)
    file.warnings.push(
      `There is no emotion profile "${own.profile}" here, so it gets the usual one.`,
    );
  const fields = {
    name: card.name,
    description: card.description,
    profile,
    parameters: own?.parameters,
  };
  const draft = await draftCharacter(caller, { ...fields, ...own?.personality }, card.personality);
  const character = { ...draft, _id, ...(own?.marks && { marks: own.marks }) };
  const json = cardJson(card);
  const avatar = avatarOf(file);
  const thumbnail = avatar ? await thumbnailOf(avatar.bytes) : null;
  if (avatar && !thumbnail) file.warnings.push('The avatar is damaged or too large to be shown.');

  // The files can be too large for a transaction. Nothing leads to them until it is committed.
  await saveFiles(caller, character, file.files);
  return store.transact(async (session) => {
    const raced = await store.characters.model
      .findOne({ _id, workspaceId })
      .session(session)
      .lean<CharacterRow>();
    if (raced) return { character: raced, isNew: false };
    await store.characters.model.insertOne(character, { session });
    return {
      character: await saveCard(caller, character, { json, thumbnail }, session),
      isNew: true,
    };
  });
}

/** The character whose chat it is, by name. */
async function findNamesake(
  { store, key }: Caller,
  name: string,
): Promise<CharacterRow | undefined> {
  const filter = { workspaceId: key.workspaceId, name };
  const [one, other] = await store.characters.find({ filter, limit: 2 });
  if (!other) return one;
  throw new Fault(
    'BAD_USER_INPUT',
    `Several characters are called "${name}". Say whose chat this is.`,
  );
}

async function characterFor(caller: Caller, file: CardFile, request: Request): Promise<Arrival> {
  const { characterId } = request;
  const { kind, card, warnings } = file;
  if (kind === 'card') {
    if (characterId === undefined) return createFrom(caller, file, request);
    throw new Fault(
      'BAD_USER_INPUT',
      `${request.name}: this is a character of its own. Only a lorebook or a chat goes to another.`,
    );
  }
  if (characterId !== undefined && card.character_book)
    return addLorebook(caller, characterId, card.character_book);
  const found = await (characterId !== undefined
    ? requireCharacter(caller, characterId)
    : kind === 'chat' && findNamesake(caller, card.name));
  if (found) return { character: found, isNew: false };
  warnings.push(
    `The ${kind} was given no character, so it has a new one, "${card.name}", with no description.`,
  );
  return createFrom(caller, file, request);
}

/**
 * Imports a card, an elizaOS character, a Letta agent, a lorebook or a chat. A long chat takes
 * several calls: it is done when `timeline` is set.
 */
export async function importCard(caller: Caller, input: object): Promise<CardImport> {
  permit(caller, 'writer');
  const request = parseInput(importInput, input, '');
  const { name, base64: bytes, timeZone, userId } = request;
  const file = await readCardFile({ name, bytes, timeZone });
  const { kind, format, chat, warnings } = file;
  if (kind === 'chat' && userId === undefined)
    throw new Fault('BAD_USER_INPUT', `userId: ${name} is a chat, so say whose it is.`);

  const { character, isNew } = await characterFor(caller, file, request);
  const imported = { kind, format, character, warnings };
  if (!chat || userId === undefined) {
    if (chat)
      warnings.push("The agent's memories and messages are left out: give a userId for them.");
    return { ...imported, isNew, timeline: null, turnsDone: 0, turnsTotal: 0 };
  }
  if (request.analyse && !caller.analyst)
    warnings.push('The server has no analysis model, so the local perceiver reads the chat.');
  if (chat.turns.some(isTooLong))
    warnings.push(`Messages of more than ${MAX_MESSAGE_LENGTH} characters are cut.`);
  return { ...imported, ...(await importChat(caller, { ...request, character, chat, userId })) };
}
