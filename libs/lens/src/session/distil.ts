import { AGENT_STATES } from '../agent-state';
import { byAxis, dominantAxis, roundAxes, ZERO, type AxisValues } from '../axes';
import { mean, round } from '../numbers';
import { packSession, type ExperiencePackage } from '../package/experience-package';
import { MAX_CUMULATIVE_SESSIONS, type Behaviour, type Lens } from '../package/lens';
import type { EmotionProfile } from '../profile/emotion-profile';
import { profileHash } from '../profile/profile-hash';
import type { AgentEvent } from '../receptor/event';
import { checkEvents } from '../receptor/perceive';
import { COLD_RECEPTOR } from '../receptor/receptor';
import type { Tally } from '../tally';
import { MODEL_NAME, withoutModelPath } from '../words';
import { applyGates, meanConfidence, type Rejection } from './gates';
import { levelOf, recordOf, type SessionRecord } from './session-record';
import { inferWorkContext, type WorkContext } from './work-context';

export const UNKNOWN_MODEL = 'unknown';

const DECIMALS = 3;

/** What is known of a session apart from its events. */
export interface SessionFacts {
  model?: string;
  workContext?: WorkContext;
  /** How the session is known to have failed. */
  failure?: string;
  /** The lens that was in effect at the end. */
  parent?: { id: string; learnedDelta: AxisValues; cumulativeSessions: number };
}

export type Verdict =
  | { experiencePackage: ExperiencePackage; rejection: null }
  | { experiencePackage: null; rejection: Rejection };

function shares<Key extends string>(
  keys: readonly Key[],
  tally: Tally<Key>,
  total: number,
): Record<Key, number> {
  const entries = keys.map((key) => [key, round((tally.get(key) ?? 0) / total, DECIMALS)]);
  return Object.fromEntries(entries) as Record<Key, number>;
}

/** How a session went: the part of a lens that its signature is made of. */
export function behaviourOf(profile: EmotionProfile, record: SessionRecord): Behaviour {
  const meanEmotion = roundAxes(levelOf(record), DECIMALS);
  const patternNames = profile.patterns.map(({ name }) => name).sort();
  return {
    emotionProfile: { meanEmotion, dominantAxis: dominantAxis(meanEmotion) },
    patternDistribution: shares(patternNames, record.patterns, record.events),
    stateDistribution: shares(AGENT_STATES, record.states, record.events),
  };
}

function distilLens(profile: EmotionProfile, record: SessionRecord, facts: SessionFacts): Lens {
  const { events, snapshots } = record;
  const { workContext = { techStack: [], domain: [] }, parent } = facts;
  const model = withoutModelPath(facts.model ?? '');
  const { emotionProfile, ...distributions } = behaviourOf(profile, record);
  const field = byAxis((axis) => mean(snapshots.map((reading) => reading.fieldAdjustment[axis])));

  return {
    origin: {
      model: MODEL_NAME.test(model) ? model : UNKNOWN_MODEL,
      profileHash: profileHash(profile),
      cumulativeSessions: Math.min((parent?.cumulativeSessions ?? 0) + 1, MAX_CUMULATIVE_SESSIONS),
      ...(parent && { parent: { id: parent.id, relation: 'worn' } }),
    },
    emotionProfile,
    fieldAdjustment: roundAxes(field, DECIMALS),
    learnedDelta: parent?.learnedDelta ?? ZERO,
    ...distributions,
    workContext: inferWorkContext(record.paths, workContext),
    sessionMeta: {
      events,
      activeMs: record.last?.workedMs ?? 0,
      snapshots: snapshots.length,
      confidenceAvg: round(meanConfidence(record), DECIMALS),
      entropyAvg: round(mean(snapshots.map(({ entropy }) => entropy)), DECIMALS),
    },
  };
}

/** Applies the gates to a finished session and, if it passes, distils its package. */
export function distil(
  profile: EmotionProfile,
  record: SessionRecord,
  facts: SessionFacts,
): Verdict {
  const rejection = applyGates(profile, record, facts.failure);
  if (rejection) return { experiencePackage: null, rejection };
  const lens = distilLens(profile, record, facts);
  return { experiencePackage: packSession(profile, lens, record), rejection: null };
}

/** Reads a whole session from a cold start, and distils it. */
export function distilEvents(
  profile: EmotionProfile,
  events: readonly AgentEvent[],
  facts: SessionFacts,
): Verdict {
  checkEvents(profile, COLD_RECEPTOR, events);
  return distil(profile, recordOf(profile, events), facts);
}
