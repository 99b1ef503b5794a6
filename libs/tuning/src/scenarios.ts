import {
  eventLinesSchema,
  lineSchema,
  listed,
  MAX_SCRIPT_EVENTS,
  wordSchema,
  type EmotionProfile,
} from '@mien/lens';
import { z } from 'zod';

const MAX_SCENARIOS = 200;

const signalNames = z
  .array(
    z
      .string()
      .trim()
      .toLowerCase()
      .overwrite((name) => name.replace(/[ -]/g, '_'))
      .pipe(wordSchema),
  )
  .max(16)
  .default([]);

const scenario = z.strictObject({
  name: lineSchema(100),
  events: eventLinesSchema,
  /** Signals that must be heard at some event. */
  expect: signalNames,
  /** Signals that must be heard at none. */
  forbid: signalNames,
});

export type Scenario = z.output<typeof scenario>;

export const scenarioFileShape = z.strictObject({
  format: z.literal('mien-scenarios'),
  formatVersion: z.literal(1, 'this version of Mien reads format 1'),
  description: z.string().optional(),
  scenarios: z.array(scenario).min(1, 'must not be empty').max(MAX_SCENARIOS),
});

type Problem = [path: (string | number)[], cause: string];

function* problemsOf(profile: EmotionProfile, given: Scenario): Generator<Problem> {
  const { events, expect, forbid } = given;
  const lacks = (noun: string, name: string, known: string[]): string =>
    `the profile "${profile.name}" has no ${noun} "${name}". It has ${listed(known)}`;
  const kinds = Object.keys(profile.events);
  const signals = profile.signals.map(({ name }) => name);

  if (events.length === 0) yield [['events'], 'must not be empty'];
  const unknown = events.find(({ kind }) => !kinds.includes(kind));
  if (unknown) yield [['events'], lacks('event kind', unknown.kind, kinds)];
  if (expect.length + forbid.length === 0) yield [[], 'needs a signal under expect or forbid'];
  for (const [field, names] of Object.entries({ expect, forbid })) {
    const name = names.find((one) => !signals.includes(one));
    if (name) yield [[field], lacks('signal', name, signals)];
  }
  const both = expect.find((name) => forbid.includes(name));
  if (both) yield [['forbid'], `"${both}" is also expected`];
}

/** Reads a scenario file, and refuses one that a profile cannot live through. */
export function scenarioFileSchema(profile: EmotionProfile): z.ZodType<Scenario[]> {
  return scenarioFileShape.transform(({ scenarios }, context) => {
    let events = 0;
    scenarios.forEach((given, index) => {
      const problems = [...problemsOf(profile, given)];
      if ((events += given.events.length) > MAX_SCRIPT_EVENTS)
        problems.push([['events'], `a file holds at most ${MAX_SCRIPT_EVENTS} events in all`]);
      for (const [path, message] of problems)
        context.addIssue({ code: 'custom', path: ['scenarios', index, ...path], message });
    });
    return scenarios;
  });
}
