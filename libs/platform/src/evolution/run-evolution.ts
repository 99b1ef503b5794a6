import { Fault } from '@mien/faults';
import type { Analyst } from '@mien/models';
import { acrossFailover, newId, type EvolutionRow } from '@mien/store';
import { setMaxListeners } from 'node:events';
import { NO_MODEL } from '../memories/update-index';
import { orNotFound } from '../not-found';
import type { Platform } from '../platform';
import { episodesLeft, witnessIn, type Episode } from './episodes';
import { lifeOf, liveEpisode, type Life } from './live-episode';
import { openPaidAnswers, type PaidAnswers } from './paid-answers';
import { readArchive } from './read-archive';
import { modelReader } from './reader';
import { Overtaken, storeLives } from './store-lives';

/** A run whose server died is taken up again after this. */
export const EVOLUTION_LEASE_MS = 30_000;
/** How often a run reports its calls, renews its lease and learns of a cancellation. */
const HEARTBEAT_MS = 1000;
/** So many unusable readings in a row are no accident, and the rest of the story is not paid for. */
const MAX_UNUSABLE_SCENES = 5;

/** The evolution was cancelled or discarded, or another server holds it. */
class Dismissed extends Error {}

function held({ _id, workspaceId, runner }: EvolutionRow): object {
  return { _id, workspaceId, runner };
}

function loadLives(platform: Platform, { cast, workspaceId }: EvolutionRow): Promise<Life[]> {
  return Promise.all(
    cast.map(async (member) => {
      const timeline = await platform.store.timelines.get(member.characterId, workspaceId);
      if (timeline) return lifeOf(member, timeline, await readArchive(platform, timeline));
      throw new Fault(
        'CONFLICT',
        `${member.name} was deleted. Discard the evolution to start anew.`,
      );
    }),
  );
}

/** For each step that is to be stored, its kind and why it lacks a reading, if it does. */
function outcomesOf(lives: Life[]): { kind: string; failure?: string }[] {
  return lives.flatMap(({ unstored }) =>
    unstored.map(({ decision: { detail } }) => ({
      kind: detail.kind,
      failure: 'source' in detail ? detail.analysisFailure : undefined,
    })),
  );
}

/** False if a person has changed one of the timelines meanwhile. */
async function commitEpisode(
  platform: Platform,
  evolution: EvolutionRow,
  lives: Life[],
  { number, lastScene }: Episode,
): Promise<boolean> {
  const { evolutions, answers } = platform.store;
  const { workspaceId, storyId } = evolution;
  const progress = {
    $set: { episodesDone: number, scenesDone: lastScene },
    $inc: { failedCalls: outcomesOf(lives).filter(({ failure }) => failure).length },
  };
  try {
    await platform.store.transact(async (session) => {
      const { matchedCount } = await evolutions.model.updateOne(held(evolution), progress, {
        session,
      });
      if (matchedCount === 0) throw new Dismissed();
      await storeLives(platform, lives, session);
      await answers.model.deleteMany({ workspaceId, storyId }, { session });
    });
    return true;
  } catch (error) {
    if (error instanceof Overtaken) return false;
    throw error;
  }
}

async function liveStory(
  platform: Platform,
  { contextTokens }: Analyst,
  evolution: EvolutionRow,
  answers: PaidAnswers,
): Promise<void> {
  const { workspaceId, storyId, parameters } = evolution;
  const story = orNotFound(
    await platform.store.stories.get(storyId, workspaceId),
    'story',
    storyId,
  );
  const reader = modelReader(answers.ask, contextTokens);
  const telling = { reader, parameters, witness: witnessIn(story) };
  let lives = await loadLives(platform, evolution);
  let unusable = 0;

  async function live(episode: Episode): Promise<Life[]> {
    const lived = await liveEpisode(telling, lives, episode);
    await answers.flush();
    const scenes = outcomesOf(lived).filter(({ kind }) => kind === 'scene');
    unusable = scenes.every(({ failure }) => failure) ? unusable + scenes.length : 0;
    if (unusable >= MAX_UNUSABLE_SCENES) {
      await acrossFailover(() => platform.store.answers.model.deleteMany({ workspaceId, storyId }));
      throw new Fault(
        'UNAVAILABLE',
        `The model's last ${unusable} readings of scenes could not be used. ${scenes[0]?.failure}`,
      );
    }
    if (await commitEpisode(platform, evolution, lived, episode)) return lived;
    lives = await loadLives(platform, evolution);
    return live(episode);
  }

  for await (const episode of episodesLeft(platform, story, evolution)) {
    lives = (await live(episode)).map(({ member, timeline, archive }) =>
      lifeOf(member, timeline, archive),
    );
    answers.clear();
  }
}

/** Not before a run ends: embedding writes to the same timelines, and would hold up every episode. */
async function handOverForEmbedding(
  { store }: Platform,
  { workspaceId, cast }: EvolutionRow,
): Promise<void> {
  const timelineId = { $in: cast.map(({ characterId }) => characterId) };
  await store.memories.model.updateMany(
    { workspaceId, timelineId, vectors: { $size: 0 } },
    { $set: { embedder: NO_MODEL } },
  );
}

/** Runs an evolution whose lease was just taken, until it ends or the server stops. */
async function run(platform: Platform, analyst: Analyst, evolution: EvolutionRow): Promise<void> {
  const { store, stopping, now } = platform;
  const { _id, workspaceId, storyId } = evolution;
  const halt = new AbortController();
  setMaxListeners(0, halt.signal);
  const dismiss = (): void => halt.abort(new Dismissed());
  const answers = await openPaidAnswers(platform, analyst, evolution, halt.signal);

  async function beat(): Promise<void> {
    const { matchedCount } = await store.evolutions.model.updateOne(held(evolution), {
      $set: { leaseUntil: new Date(now() + EVOLUTION_LEASE_MS) },
    });
    if (matchedCount === 0 || stopping.aborted) dismiss();
    await store.evolutions.model.updateOne({ _id, workspaceId }, { $inc: answers.takeCost() });
  }
  const heartbeat = setInterval(() => void platform.inBackground(beat), HEARTBEAT_MS);

  let ending: Partial<EvolutionRow> = { status: 'done' };
  try {
    await liveStory(platform, analyst, evolution, answers);
  } catch (error) {
    const isDismissed = halt.signal.aborted || error instanceof Dismissed;
    const message = error instanceof Fault ? error.message : "See the server's log for the cause.";
    ending = isDismissed ? {} : { status: 'failed', error: message };
    if (!isDismissed && !(error instanceof Fault)) throw error;
  } finally {
    await answers.close();
    clearInterval(heartbeat);
    await beat();
    await store.evolutions.model.updateOne(held(evolution), {
      $set: { ...ending, runner: null, leaseUntil: new Date(0) },
    });
    await handOverForEmbedding(platform, evolution);
    // An answer may have arrived after the evolution was discarded.
    if (!(await store.evolutions.get(_id, workspaceId)))
      await acrossFailover(() => store.answers.model.deleteMany({ workspaceId, storyId }));
  }
}

/** Takes up, in the background, every evolution that should run and that no server holds. */
export async function runEvolutions(platform: Platform, scope: object = {}): Promise<void> {
  const { store, analyst, stopping, now } = platform;
  while (analyst && !stopping.aborted) {
    const evolution = await store.evolutions.model
      .findOneAndUpdate(
        { ...scope, status: 'running', leaseUntil: { $lte: new Date(now()) } },
        { $set: { runner: newId(), leaseUntil: new Date(now() + EVOLUTION_LEASE_MS) } },
        { returnDocument: 'after' },
      )
      .lean<EvolutionRow>();
    if (!evolution) return;
    void platform.inBackground(() => run(platform, analyst, evolution));
  }
}
