import type { z } from 'zod';
import { AGENT_STATES, type AgentState } from '../agent-state';
import { dominantAxis, type AxisValues } from '../axes';
import { highest } from '../numbers';
import type { lensSchema } from './lens-schema';

export const MAX_CUMULATIVE_SESSIONS = 1_000_000_000;

export const MAX_LEARNED_DELTA = 0.3;

/** How a lens came from another: in a session that wore it, or by calibration or translation. */
export const RELATIONS = ['worn', 'calibrated', 'translated'] as const;

export type Lens = z.output<typeof lensSchema>;

export type Behaviour = Pick<Lens, 'emotionProfile' | 'patternDistribution' | 'stateDistribution'>;

/** The three parts of a lens that act on the receptor. The rest serves to choose one. */
export interface LensSettings {
  meanEmotion: AxisValues;
  fieldAdjustment: AxisValues;
  learnedDelta: AxisValues;
}

export function settingsOf({ emotionProfile, fieldAdjustment, learnedDelta }: Lens): LensSettings {
  return { meanEmotion: emotionProfile.meanEmotion, fieldAdjustment, learnedDelta };
}

export function withSettings(lens: Lens, { meanEmotion, ...settings }: LensSettings): Lens {
  const emotionProfile = { meanEmotion, dominantAxis: dominantAxis(meanEmotion) };
  return { ...lens, emotionProfile, ...settings };
}

export function dominantState({ stateDistribution }: Behaviour): AgentState {
  return highest(AGENT_STATES, (state) => stateDistribution[state]);
}
