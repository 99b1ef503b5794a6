import { z } from 'zod';
import { AGENT_STATES } from '../agent-state';
import { AXES, byAxis } from '../axes';
import { lineSchema, wordSchema } from '../word-schemas';

export const MAX_PATTERNS = 8;
export const MAX_FIELD_ADJUSTMENT = 0.5;

const axis = z.enum(AXES);
const share = z.number().min(0).max(1);
const seconds = z.number().min(0.001).max(31_536_000);
const description = lineSchema(200).optional();
const kinds = z.array(wordSchema).min(1).max(32);
const upTo = (limit: number): z.ZodInt => z.int().min(1).max(limit);

/** What something adds to each axis. Axes left out get 0. */
const impulse = z.strictObject(byAxis(() => z.number().min(-1).max(1).default(0))).prefault({});

const bounds = {
  atLeast: z.number().optional(),
  above: z.number().optional(),
  atMost: z.number().optional(),
};

const condition = z.discriminatedUnion('measure', [
  z.strictObject({
    measure: z.enum(['count', 'share', 'failureShare']),
    of: kinds.optional(),
    ...bounds,
  }),
  z.strictObject({ measure: z.literal('switches'), of: kinds, and: kinds, ...bounds }),
]);

const pattern = z.strictObject({
  name: wordSchema,
  description,
  when: z.array(condition).max(8),
  impulse,
});

const shape = z.strictObject({
  format: z.literal('mien-emotion-profile'),
  formatVersion: z.literal(1),
  name: z.string().regex(/^[a-z0-9][a-z0-9-]{0,39}$/, 'must be at most 40 of a-z, 0-9 and -'),
  description,
  axes: z.strictObject(
    byAxis(() => z.strictObject({ halfLifeSeconds: seconds, thresholdOffset: share })),
  ),
  time: z.strictObject({
    nominalGapSeconds: seconds.max(86_400),
    maxGapSeconds: seconds,
    breakSeconds: seconds,
  }),
  events: z.record(
    wordSchema,
    z.strictObject({ description, ok: impulse, failed: impulse, empty: impulse }),
  ),
  everyEvent: z.strictObject({ impulse, perHourWorked: impulse }),
  focusShift: z.strictObject({ tracked: upTo(64), top: upTo(16), newAtLeast: upTo(16), impulse }),
  window: z.strictObject({ seconds, maxEvents: upTo(200) }),
  patterns: z.array(pattern).min(1).max(MAX_PATTERNS),
  states: z
    .array(
      z.strictObject({
        state: z.enum(AGENT_STATES),
        pattern: wordSchema,
        above: z.partialRecord(axis, z.number().min(-1).max(1)).default({}),
      }),
    )
    .max(16),
  ambient: z.strictObject({
    timeConstantSeconds: seconds,
    minThreshold: share,
    maxThreshold: share,
  }),
  field: z.strictObject({
    step: share,
    limit: z.number().min(0).max(MAX_FIELD_ADJUSTMENT),
    firingsRemembered: upTo(100),
    dominantShare: share,
    rules: z
      .array(
        z.strictObject({
          axis,
          move: z.enum(['up', 'down']),
          inState: z.enum(AGENT_STATES).optional(),
          whenDominant: axis.optional(),
        }),
      )
      .max(16),
  }),
  releaseAfterChecks: upTo(100),
  signals: z
    .array(
      z.strictObject({
        name: wordSchema,
        axes: z.array(axis).min(1).max(AXES.length),
        positive: z.boolean().default(false),
        silencesRest: z.boolean().default(false),
      }),
    )
    .min(1)
    .max(16),
  gates: z.strictObject({
    snapshotsKept: upTo(100),
    minSnapshots: upTo(100),
    minConfidence: share,
  }),
});

/** Every number and rule that shapes perception. */
export type EmotionProfile = z.output<typeof shape>;
export type Pattern = z.output<typeof pattern>;
export type Condition = z.output<typeof condition>;

type Contradiction = [path: (string | number)[], cause: string];

function* patternContradictions({ events, patterns }: EmotionProfile): Generator<Contradiction> {
  for (const [position, { when }] of patterns.entries()) {
    for (const [index, rule] of when.entries()) {
      const path = ['patterns', position, 'when', index];
      for (const kind of [...(rule.of ?? []), ...('and' in rule ? rule.and : [])]) {
        if (!Object.hasOwn(events, kind)) yield [path, `"${kind}" is not an event kind`];
      }
      if ((rule.atLeast ?? rule.above ?? rule.atMost) === undefined) {
        yield [path, 'needs atLeast, above or atMost'];
      }
    }
    if (position === patterns.length - 1 && when.length > 0) {
      yield [['patterns', position, 'when'], 'the last pattern must have no conditions'];
    }
  }
}

/** The ways in which a well-formed profile can contradict itself. */
function* contradictions(profile: EmotionProfile): Generator<Contradiction> {
  const { events, patterns, states, signals, ambient, focusShift, gates } = profile;
  const kindCount = Object.keys(events).length;
  if (kindCount < 1 || kindCount > 32) yield [['events'], 'must have 1 to 32 kinds'];
  yield* patternContradictions(profile);

  for (const [position, { pattern: name }] of states.entries()) {
    if (!patterns.some((known) => known.name === name)) {
      yield [['states', position, 'pattern'], `"${name}" is not a pattern`];
    }
  }
  for (const [field, list] of Object.entries({ patterns, signals })) {
    const names = list.map(({ name }) => name);
    const position = names.findIndex((name, index) => names.indexOf(name) < index);
    if (position >= 0) yield [[field, position, 'name'], `"${names[position]}" is used twice`];
  }
  if (ambient.minThreshold > ambient.maxThreshold) {
    yield [['ambient', 'minThreshold'], 'is above maxThreshold'];
  }
  if (focusShift.top > focusShift.tracked) yield [['focusShift', 'top'], 'is above tracked'];
  if (focusShift.newAtLeast > focusShift.top) yield [['focusShift', 'newAtLeast'], 'is above top'];
  if (gates.minSnapshots > gates.snapshotsKept) {
    yield [['gates', 'minSnapshots'], 'is above snapshotsKept'];
  }
}

export const emotionProfileSchema = shape.superRefine((profile, context) => {
  for (const [path, message] of contradictions(profile)) {
    context.addIssue({ code: 'custom', path, message });
  }
});
