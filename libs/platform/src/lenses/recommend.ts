import {
  OUTLOOK_EVENTS,
  outlookOf,
  phrasesOf,
  rankLenses,
  reasonFor,
  shortlist,
  type Need,
  type Ranked,
} from '@mien/curation';
import { parseInput } from '@mien/faults';
import {
  count,
  DAY_MS,
  dot,
  inferWorkContext,
  UNKNOWN_MODEL,
  type AgentEvent,
  type EmotionProfile,
  type Moment,
  type Tally,
} from '@mien/lens';
import type { PackageRow, TimelineRow } from '@mien/store';
import type { TimelineState } from '@mien/timeline';
import { z } from 'zod';
import { permit } from '../access/permit';
import { embedOne } from '../embed-one';
import type { Caller } from '../platform';
import { profileOf } from '../profiles/profiles';
import { latestMoments } from '../sessions/session-moments';
import { embedOften, summaryVectors } from '../showcase/summary-vectors';
import { stableId } from '../stable-id';
import { gatherCandidates } from './candidates';

export const MAX_RECOMMENDATIONS = 25;

/** What an earlier session did counts as this many events of the present one, at most. */
const EARLIER_EVENTS = 2;

const requestSchema = z.object({
  // The start of a long task says what it is, and the embedding model would read no further.
  task: z
    .string()
    .max(100_000)
    .trim()
    .overwrite((text) => text.slice(0, 2000))
    .default(''),
  first: z.int().min(1).max(MAX_RECOMMENDATIONS).default(5),
});

export interface Recommendation extends Pick<Ranked, 'score' | 'parts'> {
  package: PackageRow;
  reason: string;
}

export function needOf(
  profile: EmotionProfile,
  { session, model }: TimelineState,
  recent: AgentEvent[],
): Need {
  const paths: Tally = new Map();
  for (const { path } of recent) if (path) count(paths, path);
  return {
    outlook: outlookOf(profile, recent),
    events: recent.length,
    workContext: inferWorkContext(paths, session?.workContext ?? { techStack: [], domain: [] }),
    model: model === UNKNOWN_MODEL ? null : model,
  };
}

async function centroidOf(
  caller: Caller,
  profile: EmotionProfile,
  moments: Moment[],
): Promise<Float32Array | undefined> {
  const phrases = phrasesOf(profile, moments);
  const vectors = await embedOften(
    caller,
    phrases.map(([phrase]) => phrase),
  );
  const total = vectors[0]?.map((_, axis) =>
    vectors.reduce(
      (all, vector, index) => all + (vector[axis] ?? 0) * (phrases[index]?.[1] ?? 0),
      0,
    ),
  );
  const length = total ? Math.sqrt(dot(total, total)) : 1;
  return total?.map((value) => value / length);
}

/** The packages that a timeline could wear, best first. It changes nothing. */
export async function recommend(
  caller: Caller,
  timeline: TimelineRow,
  input: object,
): Promise<Recommendation[]> {
  permit(caller, 'reader');
  const { task, first } = parseInput(requestSchema, input, '');
  const { state } = timeline;
  const isAtWork = state.session !== null && state.receptor.bookkeeping.events > 0;
  const [profile, moments] = await Promise.all([
    profileOf(caller, timeline),
    latestMoments(caller, timeline, isAtWork ? (state.session?.startStep ?? 1) : 1, OUTLOOK_EVENTS),
  ]);
  const recent = needOf(
    profile,
    state,
    moments.map(({ event }) => event),
  );
  // Between sessions, a task says more of the next one than the last one does.
  const need =
    isAtWork || !task ? recent : { ...recent, events: Math.min(recent.events, EARLIER_EVENTS) };

  const [said, centroid] = await Promise.all([
    task ? embedOne(caller.embedder, task) : undefined,
    centroidOf(caller, profile, moments),
  ]);
  const meanings = [said, centroid].filter((vector) => vector !== undefined);
  const found = await gatherCandidates(caller, timeline, need, meanings);
  const vectors = await summaryVectors(
    caller,
    meanings.length > 0 ? found.map(({ row }) => row) : [],
  );
  const candidates = found.map((candidate) => {
    const its = vectors.get(candidate.id);
    const cosine = (vector?: Float32Array): number | null =>
      vector && its ? dot(vector, its) : null;
    return { ...candidate, task: cosine(said), moments: cosine(centroid) };
  });

  // One timeline is shown the same newcomer all day.
  const lot =
    parseInt(stableId(timeline._id, Math.floor(caller.now() / DAY_MS)).slice(0, 8), 16) / 2 ** 32;
  return shortlist(rankLenses(need, candidates), first, lot).map((ranked) => ({
    package: ranked.candidate.row,
    score: ranked.score,
    parts: ranked.parts,
    reason: reasonFor(profile, need, ranked),
  }));
}
