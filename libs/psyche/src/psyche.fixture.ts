import fc from 'fast-check';
import { z } from 'zod';
import { startBelief, type Belief, type BeliefDefinition, type Beliefs } from './beliefs/belief';
import { updateBeliefs, type Experience } from './beliefs/update-beliefs';
import { DEFAULT_PARAMETERS, parametersSchema } from './parameters';
import { PLAIN_PERSONALITY, startPsyche, type Psyche } from './psyche';

export function belief(value: number, rest: Partial<BeliefDefinition> = {}): Belief {
  return startBelief({
    name: 'worth',
    statement: 'I am worth caring about.',
    about: 'self',
    polarity: 'positive',
    links: [],
    rebounds: true,
    value,
    ...rest,
  });
}

export function psycheWith(parts: Partial<Psyche> = {}): Psyche {
  const start = startPsyche(DEFAULT_PARAMETERS, PLAIN_PERSONALITY);
  return { ...start, ...parts };
}

/** A turn that bears on the beliefs of these keys. */
export function event(
  target: number,
  relevance: number,
  desirability: number,
  emotion: number,
  keys = ['worth'],
): Experience {
  return { evidence: keys.map((key) => ({ key, target, relevance })), desirability, emotion };
}

export const KIND = event(0.9, 0.4, 0.7, 0.4);
export const HOSTILE = event(0, 0.7, -0.8, 0.7);

export const times = (count: number, turn: Experience): Experience[] => Array(count).fill(turn);

/** The beliefs after each turn, from turn 0, and each catastrophe with its turn. */
export function live(start: Beliefs, turns: Experience[], parameters = DEFAULT_PARAMETERS) {
  const history = [start];
  const breaks = turns.flatMap((turn, index) => {
    const { beliefs, milestones } = updateBeliefs(parameters, history[index], turn);
    history.push(beliefs);
    return milestones.map((milestone) => ({ ...milestone, turn: index + 1 }));
  });
  return { history, breaks, end: history.at(-1)! };
}

export const between = (min: number, max: number) =>
  fc.oneof(
    fc.constantFrom(min, max),
    fc
      .integer({ min: 0, max: 1000 })
      .map((part) => Math.min(max, min + ((max - min) * part) / 1000)),
  );

export const anyShare = between(0, 1);

/** Any parameters that the schema accepts. */
export const anyParameters = fc
  .record(
    Object.fromEntries(
      Object.entries<any>(z.toJSONSchema(parametersSchema).properties!).map(
        ([name, { type, minimum: min, maximum: max }]) => [
          name,
          type === 'boolean'
            ? fc.boolean()
            : type === 'integer'
              ? fc.integer({ min, max })
              : between(min, max),
        ],
      ),
    ),
  )
  .map((given) => parametersSchema.parse(given));
