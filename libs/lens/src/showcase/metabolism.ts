// All times here are showcase time.

export const DAY_MS = 86_400_000;

export const METABOLISM = {
  /** Weight halves in this time. */
  halfLifeMs: 14 * DAY_MS,
  /** The weight of a package when it is first published, so that it is seen. */
  startingWeight: 0.5,
  /** After each publishing, a package stays at least this long. */
  graceMs: 14 * DAY_MS,
  /** Under this weight, and out of its grace, a package expires. */
  minWeight: 0.1,
  /** What a use by the author's own workspace is worth beside another's, at most. */
  ownShare: 0.25,
  /** The weight that the author's own uses approach and never reach. */
  ownCap: 1,
  /** The half-life of the weight that a trend is read from. */
  trendHalfLifeMs: 3.5 * DAY_MS,
  /** A record starts as if from this many tries, half of them good. */
  priorTries: 6,
  /** A revert this soon after the swap, by the wall clock, counts against the lens. */
  quickRevertMs: 10 * 60_000,
} as const;

/** What each use of a package adds to its weight. */
const USE_WEIGHTS = {
  adoption: 1,
  good_session: 0.5,
  bad_session: 0,
  quick_revert: -0.75,
} as const;

export type Use = keyof typeof USE_WEIGHTS;

/** A package's weight at one time, from which its weight at any later time follows. */
export interface Standing {
  at: number;
  /** From the author's workspace. */
  own: number;
  /** From other workspaces, and the starting weight. */
  others: number;
  /** All of the same, decaying faster. */
  recent: number;
  /** Other workspaces' good sessions with it, and their bad ones and quick reverts. */
  good: number;
  bad: number;
  /** The first publishing. */
  since: number;
  graceUntil: number;
}

function decayTo(standing: Standing, time: number): Standing {
  const at = Math.max(time, standing.at);
  const left = 0.5 ** ((at - standing.at) / METABOLISM.halfLifeMs);
  return {
    ...standing,
    at,
    own: standing.own * left,
    others: standing.others * left,
    good: standing.good * left,
    bad: standing.bad * left,
    recent: standing.recent * 0.5 ** ((at - standing.at) / METABOLISM.trendHalfLifeMs),
  };
}

export function weightAt(standing: Standing, time: number): number {
  const { own, others } = decayTo(standing, time);
  return own + others;
}

/**
 * The share of other workspaces' tries that went well, drawn towards a half while they are few.
 * Unlike weight it does not grow with being seen, so a good newcomer can match an old favourite.
 */
export function recordAt(standing: Standing, time: number): number {
  const { good, bad } = decayTo(standing, time);
  return (good + METABOLISM.priorTries / 2) / (good + bad + METABOLISM.priorTries);
}

/** Whether it is young and has been tried too seldom to judge. Publishing again does not make it so. */
export function isNewcomer({ since, good, bad }: Standing, time: number): boolean {
  return time < since + METABOLISM.graceMs && good + bad < METABOLISM.priorTries;
}

/** Publishing again renews the grace but not the starting weight, so it buys no rank. */
export function standingOnPublishing(earlier: Standing | undefined, time: number): Standing {
  const { graceMs, startingWeight, halfLifeMs, trendHalfLifeMs } = METABOLISM;
  const graceUntil = time + graceMs;
  const recent = (startingWeight * trendHalfLifeMs) / halfLifeMs;
  return earlier
    ? { ...earlier, graceUntil }
    : {
        at: time,
        own: 0,
        others: startingWeight,
        recent,
        good: 0,
        bad: 0,
        since: time,
        graceUntil,
      };
}

/**
 * What the weight gains in a week at its recent rate of use: 0 when use is steady, and below 0 when
 * it fades faster than it is used.
 */
export function trendAt(standing: Standing, time: number): number {
  const { own, others, recent } = decayTo(standing, time);
  const gain = recent / METABOLISM.trendHalfLifeMs - (own + others) / METABOLISM.halfLifeMs;
  return gain * Math.LN2 * 7 * DAY_MS;
}

/**
 * Who counts once a day. Another workspace is one adopter however many timelines it has; in the
 * author's own, each timeline is one.
 */
export function adopterOf(
  author: string,
  { _id, workspaceId }: { _id: string; workspaceId: string },
): { adopterId: string; byAuthor: boolean } {
  const byAuthor = author === workspaceId;
  return { adopterId: byAuthor ? _id : workspaceId, byAuthor };
}

export function countUse(standing: Standing, use: Use, byAuthor: boolean, time: number): Standing {
  const now = decayTo(standing, time);
  const room = Math.max(0, 1 - now.own / METABOLISM.ownCap);
  const [part, worth] = byAuthor
    ? (['own', METABOLISM.ownShare * room] as const)
    : (['others', 1] as const);
  const added = Math.max(-now[part], USE_WEIGHTS[use] * worth);
  const verdict = byAuthor || use === 'adoption' ? null : use === 'good_session' ? 'good' : 'bad';
  return {
    ...now,
    [part]: now[part] + added,
    recent: Math.max(0, now.recent + added),
    ...(verdict && { [verdict]: now[verdict] + 1 }),
  };
}

/**
 * The time at which the weight falls, or fell, to the minimum. All weights decay at one rate, so
 * ordering by this is ordering by weight at any time, and no job has to rewrite weights.
 */
export function fadesAt({ at, own, others }: Standing): number {
  const weight = Math.max(own + others, Number.MIN_VALUE);
  return at + METABOLISM.halfLifeMs * Math.log2(weight / METABOLISM.minWeight);
}

export function expiresAt(standing: Standing): number {
  return Math.max(standing.graceUntil, fadesAt(standing));
}
