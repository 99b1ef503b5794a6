import { Fault, parseInput } from '@mien/faults';
import { CONVERSATION_PROFILE } from '@mien/lens';
import { parametersSchema, personalityInputSchema } from '@mien/psyche';
import { newId, type CharacterRow, type TimelineRow } from '@mien/store';
import { z } from 'zod';
import { permit } from '../access/permit';
import { nameSchema } from '../names';
import { orNotFound } from '../not-found';
import { BY_CREATION, findPage, type Page, type PageRequest } from '../page';
import type { Caller, Platform } from '../platform';
import { findProfile } from '../profiles/profiles';
import { converses, editPersonality, suggestPersonality } from './personality';

const descriptionSchema = z.string().max(250_000);

const characterInput = personalityInputSchema.extend({
  name: nameSchema,
  description: descriptionSchema.default(''),
  profile: z.string().max(200).default(CONVERSATION_PROFILE.name),
  parameters: parametersSchema.prefault({}),
});

const updateInput = personalityInputSchema.extend({
  name: nameSchema.optional(),
  description: descriptionSchema.optional(),
  parameters: z.record(z.string(), z.unknown()).optional(),
});

/** What `input` leaves out is suggested from its description, and from `traits`. */
export async function draftCharacter(
  caller: Caller,
  input: object,
  traits = '',
): Promise<CharacterRow> {
  permit(caller, 'writer');
  const {
    name,
    description,
    profile: profileName,
    parameters,
    ...given
  } = parseInput(characterInput, input, '');
  const profile = await findProfile(caller, profileName);
  if (!profile) {
    throw new Fault(
      'BAD_USER_INPUT',
      `profile: there is no emotion profile named "${profileName}". The query "emotionProfiles" lists them.`,
    );
  }
  return {
    _id: newId(),
    workspaceId: caller.key.workspaceId,
    name,
    description,
    profileId: profile._id,
    profileHash: profile.hash,
    converses: converses(profile.definition),
    personality: await editPersonality(
      caller,
      suggestPersonality(`${description}\n${traits}`, profile.definition),
      given,
    ),
    parameters,
    createdAt: new Date(caller.now()),
  };
}

export async function createCharacter(caller: Caller, input: object): Promise<CharacterRow> {
  const character = await draftCharacter(caller, input);
  await caller.store.characters.model.insertOne(character);
  return character;
}

/** Replaces the parts that are given. Timelines that exist keep the personality they have. */
export async function updateCharacter(
  caller: Caller,
  id: string,
  input: object,
): Promise<CharacterRow> {
  permit(caller, 'writer');
  const { name, description, parameters, ...given } = parseInput(updateInput, input, '');
  const { model } = caller.store.characters;
  const scope = { _id: id, workspaceId: caller.key.workspaceId };
  return caller.store.transact(async (session) => {
    const before = orNotFound(
      await model.findOne(scope).session(session).lean<CharacterRow>(),
      'character',
      id,
    );
    const update = {
      name: name ?? before.name,
      description: description ?? before.description,
      personality: await editPersonality(caller, before.personality, given),
      parameters: parseInput(
        parametersSchema,
        { ...before.parameters, ...parameters },
        'parameters',
      ),
    };
    await model.updateOne(scope, { $set: update }, { session });
    return { ...before, ...update };
  });
}

export function getCharacter(caller: Caller, id: string): Promise<CharacterRow | null> {
  permit(caller, 'reader');
  return caller.store.characters.get(id, caller.key.workspaceId);
}

export async function requireCharacter(caller: Caller, id: string): Promise<CharacterRow> {
  return orNotFound(await getCharacter(caller, id), 'character', id);
}

/** The character of a timeline that the caller has already reached. */
export async function characterOf(
  { store }: Platform,
  { characterId, workspaceId }: Pick<TimelineRow, 'characterId' | 'workspaceId'>,
): Promise<CharacterRow> {
  return orNotFound(await store.characters.get(characterId, workspaceId), 'character', characterId);
}

export function listCharacters(
  caller: Caller,
  request: PageRequest,
  selection: { converses?: boolean } = {},
): Promise<Page<CharacterRow>> {
  permit(caller, 'reader');
  const filter = { workspaceId: caller.key.workspaceId, ...selection };
  return findPage(caller.store.characters, { filter, ...BY_CREATION, direction: 1 }, request);
}
