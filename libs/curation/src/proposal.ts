import { distance, type LensSettings } from '@mien/lens';
import { RANKING, type Candidate, type Need, type Ranked } from './ranking';

/** How much nearer to the new work a lens must be than the one in effect. */
const SWAP_MARGIN = 0.03;

/**
 * The lens to propose after a change of task, if any is worth a swap. It must also beat those that
 * the session was offered and did not take, so that a refusal is not followed by a near twin.
 */
export function chooseProposal<Item extends Candidate>(
  { outlook }: Need,
  ranked: readonly Ranked<Item>[],
  current: LensSettings | undefined,
  declined: readonly string[],
): Ranked<Item> | null {
  const [best] = ranked;
  if (!outlook || !best) return null;
  const misfit = ({ meanEmotion }: Pick<LensSettings, 'meanEmotion'>): number =>
    distance(outlook.emotionProfile.meanEmotion, meanEmotion);
  const offered = ranked.filter(({ candidate }) => declined.includes(candidate.id));
  const rivals = [
    current ?? [],
    offered.map(({ candidate }) => candidate.lens.emotionProfile),
  ].flat();
  const toBeat = Math.min(RANKING.farthest, ...rivals.map((rival) => misfit(rival) - SWAP_MARGIN));
  return misfit(best.candidate.lens.emotionProfile) < toBeat ? best : null;
}
