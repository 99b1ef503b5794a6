import { Fault, parseInput } from '@mien/faults';
import { newId, type CharacterRow, type TimelineRow, type Transaction } from '@mien/store';
import { z } from 'zod';
import { permitTimelineWrite, timelineScope } from '../access/permit';
import { greetingFor, USUAL_USER_NAME } from '../cards/greeting';
import { startingState } from '../cards/marks';
import { characterOf } from '../characters/characters';
import { callerIdSchema, nameSchema, textSchema } from '../names';
import { orNotFound } from '../not-found';
import { BY_CREATION, findPage, type Page, type PageRequest } from '../page';
import type { Caller, Platform } from '../platform';
import { stepRowOf } from './step-row';

const selectionSchema = z
  .object({ characterId: callerIdSchema, userId: callerIdSchema, converses: z.boolean() })
  .partial();

const openingSchema = z.object({
  /** An index into the card's greetings, a text of the caller's own, or null for none. */
  greeting: z.union([z.int().min(0), textSchema(100_000)]).nullish(),
  userName: nameSchema.default(USUAL_USER_NAME),
});

export type Opening = z.input<typeof openingSchema>;

/** The one caller that sees a timeline while its chat is being imported. */
export interface Importer extends Caller {
  importing?: string;
}

interface NewTimeline extends Partial<Pick<TimelineRow, 'userName' | 'greeting' | 'importing'>> {
  id: string;
  character: CharacterRow;
  userId: string;
}

/** Stores a timeline and its step 0, which holds the state that it is born with. */
export async function insertTimeline(
  { store, now }: Platform,
  { id, character, userId, userName = USUAL_USER_NAME, greeting = null, importing }: NewTimeline,
  session: Transaction,
): Promise<TimelineRow> {
  const createdAt = new Date(now());
  const timeline: TimelineRow = {
    _id: id,
    workspaceId: character.workspaceId,
    familyId: id,
    erasures: 0,
    forks: 0,
    memoryRevision: 0,
    characterId: character._id,
    userId,
    userName,
    greeting,
    converses: character.converses,
    ...(importing && { importing }),
    profileId: character.profileId,
    profileHash: character.profileHash,
    inherited: [],
    stepCount: 0,
    state: startingState(character),
    mood: null,
    reviews: [],
    reviewAt: null,
    idleAt: null,
    createdAt,
    updatedAt: createdAt,
  };
  const birth = stepRowOf(
    timeline,
    { detail: { kind: 'birth' }, changes: [], head: timeline },
    createdAt,
  );
  await store.timelines.model.insertOne(timeline, { session });
  await store.steps.insert([birth], session);
  return timeline;
}

export async function startTimeline(
  caller: Caller,
  characterId: string,
  givenUserId: string,
  opening: Opening = {},
): Promise<TimelineRow> {
  permitTimelineWrite(caller);
  const userId = parseInput(callerIdSchema, givenUserId, 'userId');
  const { workspaceId, userId: boundUserId = userId } = timelineScope(caller);
  if (userId !== boundUserId) {
    throw new Fault('FORBIDDEN', 'A user token starts timelines only for its own user.');
  }
  const character = await characterOf(caller, { characterId, workspaceId });
  const { greeting: wanted, userName } = parseInput(openingSchema, opening, '');
  const id = newId();
  const greeting = await greetingFor(caller, character, { familyId: id, userName }, wanted);
  return caller.store.transact((session) =>
    insertTimeline(caller, { id, character, userId, userName, greeting }, session),
  );
}

export async function getTimeline(caller: Importer, id: string): Promise<TimelineRow | null> {
  const { workspaceId, userId } = timelineScope(caller);
  const timeline = await caller.store.timelines.get(id, workspaceId);
  if (timeline?.importing && caller.importing !== id) return null;
  return userId === undefined || timeline?.userId === userId ? timeline : null;
}

export async function requireTimeline(caller: Caller, id: string): Promise<TimelineRow> {
  return orNotFound(await getTimeline(caller, id), 'timeline', id);
}

export function listTimelines(
  caller: Caller,
  selection: { characterId?: string; userId?: string; converses?: boolean },
  request: PageRequest,
): Promise<Page<TimelineRow>> {
  const filter = {
    $and: [timelineScope(caller), parseInput(selectionSchema, selection, '')],
    importing: null,
  };
  return findPage(caller.store.timelines, { filter, ...BY_CREATION, direction: -1 }, request);
}
