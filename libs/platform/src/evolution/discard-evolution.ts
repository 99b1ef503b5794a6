import { permit } from '../access/permit';
import { eraseTimelines } from '../erasure/erase-timelines';
import type { Caller } from '../platform';
import { requireStory } from '../stories/stories';
import { getEvolution, type StoryKey } from './evolutions';

/**
 * Deletes an evolution and the timelines that follow its story. A conversation that was started
 * from a scene stays whole, and keeps its character. False if there is no evolution.
 */
export async function discardEvolutionOf(caller: Caller, story: StoryKey): Promise<boolean> {
  const evolution = await getEvolution(caller, story);
  if (!evolution) return false;
  const { evolutions, answers, timelines, characters } = caller.store;
  const { workspaceId, storyId, cast } = evolution;
  const ids = cast.map(({ characterId }) => characterId);

  await eraseTimelines(caller, { familyId: { $in: ids } }, async (session) => {
    await evolutions.model.deleteOne({ workspaceId, _id: storyId }, { session });
    await answers.model.deleteMany({ workspaceId, storyId }, { session });
    // Within a transaction, a sharded collection refuses `distinct`.
    const others = await timelines.model
      .aggregate<{ _id: string }>([
        { $match: { workspaceId, characterId: { $in: ids }, familyId: { $nin: ids } } },
        { $group: { _id: '$characterId' } },
      ])
      .session(session);
    const talkedTo = others.map(({ _id }) => _id);
    await characters.model.deleteMany(
      { workspaceId, _id: { $in: ids, $nin: talkedTo } },
      { session },
    );
  });
  return true;
}

export async function discardEvolution(caller: Caller, storyId: string): Promise<boolean> {
  permit(caller, 'admin');
  return discardEvolutionOf(caller, await requireStory(caller, storyId));
}
