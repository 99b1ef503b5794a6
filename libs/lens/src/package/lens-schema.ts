import { z } from 'zod';
import { AGENT_STATES } from '../agent-state';
import { AXES, byAxis, dominantAxis, lowestLevel, type Axis, type AxisValues } from '../axes';
import { sum } from '../numbers';
import { MAX_FIELD_ADJUSTMENT, MAX_PATTERNS } from '../profile/emotion-profile';
import { MAX_SESSION_EVENTS } from '../receptor/event';
import { workContextSchema } from '../session/work-context-schema';
import { idSchema, modelNameSchema, wordSchema } from '../word-schemas';
import { MAX_CUMULATIVE_SESSIONS, MAX_LEARNED_DELTA, RELATIONS } from './lens';

export function levelSchema(axis: Axis): z.ZodNumber {
  return z.number().min(lowestLevel(axis)).max(1);
}

const share = z.number().min(0).max(1);
const within = (limit: number): z.ZodType<AxisValues, AxisValues> =>
  z.object(byAxis(() => z.number().min(-limit).max(limit)));
const addsUp = (shares: Record<string, number>): boolean =>
  Math.abs(sum(Object.values(shares)) - 1) <= 0.05;

/** So that one lens is always written the same way. */
const inKeyOrder = (shares: Record<string, number>): Record<string, number> =>
  Object.fromEntries(Object.entries(shares).sort(([left], [right]) => (left < right ? -1 : 1)));

export const stateSharesSchema = z
  .record(z.enum(AGENT_STATES), share)
  .refine(addsUp, 'the shares must add up to 1');

const hashSchema = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 in lower-case hex');

const parentSchema = z.object({
  id: idSchema('a lens'),
  relation: z.enum(RELATIONS),
  /** Of a translation: the parent's profile, and the share of signals that differ from its own. */
  profileHash: hashSchema.optional(),
  error: share.optional(),
});

export const lensSchema = z.object({
  origin: z.object({
    model: modelNameSchema,
    profileHash: hashSchema,
    cumulativeSessions: z.int().min(1).max(MAX_CUMULATIVE_SESSIONS),
    parent: parentSchema.optional(),
    /** Of a lens that is the mean of a species. */
    speciesId: idSchema('a species').optional(),
  }),
  emotionProfile: z
    .object({ meanEmotion: z.object(byAxis(levelSchema)), dominantAxis: z.enum(AXES) })
    .overwrite(({ meanEmotion }) => ({ meanEmotion, dominantAxis: dominantAxis(meanEmotion) })),
  fieldAdjustment: within(MAX_FIELD_ADJUSTMENT),
  learnedDelta: within(MAX_LEARNED_DELTA),
  patternDistribution: z
    .record(wordSchema, share)
    .overwrite(inKeyOrder)
    .refine((shares) => Object.keys(shares).length <= MAX_PATTERNS, 'has too many patterns')
    .refine(addsUp, 'the shares must add up to 1'),
  stateDistribution: stateSharesSchema,
  workContext: workContextSchema,
  sessionMeta: z.object({
    events: z.int().min(1).max(MAX_SESSION_EVENTS),
    activeMs: z.int().min(0),
    snapshots: z.int().min(1).max(100),
    confidenceAvg: share,
    entropyAvg: z.number().min(0).max(16),
  }),
});
