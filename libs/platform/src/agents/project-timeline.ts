import { parseInput } from '@mien/faults';
import { CODING_PROFILE } from '@mien/lens';
import type { CharacterRow, TimelineRow, Transaction } from '@mien/store';
import { z } from 'zod';
import { permit } from '../access/permit';
import { draftCharacter } from '../characters/characters';
import { inTurn } from '../in-turn';
import { callerIdSchema, nameSchema } from '../names';
import { orNotFound } from '../not-found';
import type { Caller } from '../platform';
import { findProfile } from '../profiles/profiles';
import { stableId } from '../stable-id';
import { getTimeline, insertTimeline } from '../timelines/timelines';
import { applyWork, type Work } from '../timelines/write-timeline';

export const projectSchema = z.object({
  agent: nameSchema.default('Coding agent'),
  project: callerIdSchema.default('default'),
});

/** A coding agent, by name, in one project. Its character and timelines are made when needed. */
export type ProjectNames = z.output<typeof projectSchema>;

export interface Project extends ProjectNames {
  characterId: string;
}

export async function locateProject(caller: Caller, names: ProjectNames): Promise<Project> {
  const { name } = CODING_PROFILE;
  const { hash } = orNotFound(await findProfile(caller, name), 'emotion profile', name);
  const { agent, project } = names;
  return { agent, project, characterId: stableId('agent', caller.key.workspaceId, agent, hash) };
}

/** Seat 0 is the project's own timeline. The others hold sessions that run beside its own. */
export function seatId({ characterId, project }: Project, seat = 0): string {
  return stableId('project', characterId, project, ...(seat > 0 ? [seat] : []));
}

export async function readOrMakeSeat(
  caller: Caller,
  { agent, project, characterId }: Project,
  id: string,
  session: Transaction,
): Promise<TimelineRow> {
  const { store, key } = caller;
  const { workspaceId } = key;
  const timeline = await store.timelines.model
    .findOne({ workspaceId, _id: id })
    .session(session)
    .lean<TimelineRow>();
  if (timeline) return timeline;

  const draft = await draftCharacter(caller, { name: agent, profile: CODING_PROFILE.name });
  const character: CharacterRow = { ...draft, _id: characterId };
  await store.characters.model.updateOne(
    { workspaceId, _id: characterId },
    { $setOnInsert: character },
    { upsert: true, session },
  );
  return insertTimeline(caller, { id, character, userId: project }, session);
}

/** Writes to the timeline of an agent and project, which is made, with its character, if new. */
export async function writeProjectTimeline<Result>(
  caller: Caller,
  names: ProjectNames,
  work: Work<Result>,
): Promise<Result> {
  permit(caller, 'writer');
  const project = await locateProject(caller, names);
  const id = seatId(project);
  return inTurn(id, () =>
    caller.store.transact(async (session) =>
      applyWork(caller, await readOrMakeSeat(caller, project, id, session), session, work),
    ),
  );
}

export async function findProjectTimeline(
  caller: Caller,
  input: object,
): Promise<TimelineRow | null> {
  const project = await locateProject(caller, parseInput(projectSchema, input, ''));
  return getTimeline(caller, seatId(project));
}

export async function projectTimeline(caller: Caller, input: object): Promise<TimelineRow> {
  return (
    (await findProjectTimeline(caller, input)) ??
    writeProjectTimeline(
      caller,
      parseInput(projectSchema, input, ''),
      async ({ timeline }) => timeline,
    )
  );
}
