import { z } from 'zod';
import { AGENT_STATES } from '../agent-state';
import { AXES, byAxis, lowestLevel } from '../axes';
import { isProjectPath } from '../project-path';
import { MAX_FLOW_STATES } from '../session/state-flow';
import { memoryIdSchema, wordSchema } from '../word-schemas';
import { levelSchema, stateSharesSchema } from './lens-schema';
import { FLOW_ARROW, inWireOrder, levelsOf, RANKED } from './prior-block';

const whole = z.int().min(0);
const share = z.number().min(0).max(1);
const levels = inWireOrder(byAxis(levelSchema));
const deltas = inWireOrder(byAxis(() => z.number().min(-2).max(2)));
const state = `(${AGENT_STATES.join('|')})`;
const stateFlow = z
  .string()
  .regex(
    new RegExp(`^${state}(${FLOW_ARROW}${state}){0,${MAX_FLOW_STATES - 1}}$`),
    `must be up to ${MAX_FLOW_STATES} states joined by ${FLOW_ARROW}`,
  );
const ranking = (name: z.ZodString): z.ZodType<[string, number][], [string, number][]> =>
  z.array(z.tuple([name, whole])).max(RANKED);

const header = z.tuple([z.literal('H'), whole, z.number().min(-1).max(1), ...levels, stateFlow]);
const arcRow = z.tuple([
  z.literal('A'),
  whole,
  whole,
  z.enum(AGENT_STATES),
  share,
  ...deltas,
  memoryIdSchema.nullable(),
]);
const footer = z.tuple([
  z.literal('F'),
  z.tuple(levels),
  z.tuple([whole, whole, whole, share, share]),
  stateSharesSchema,
  ranking(memoryIdSchema),
  ranking(z.string().refine(isProjectPath, 'must be a short path inside the project')),
  ranking(wordSchema),
]);

export type ArcRow = z.output<typeof arcRow>;

function checkArc(arc: ArcRow[], context: z.RefinementCtx): void {
  levelsOf(arc).forEach(({ elapsedMs, emotion }, position) => {
    const complain = (message: string): void =>
      context.addIssue({ code: 'custom', path: [position], message });
    if (elapsedMs < (arc[position - 1]?.[1] ?? 0)) complain('time runs backwards');
    for (const axis of AXES) {
      if (emotion[axis] > 1 || emotion[axis] < lowestLevel(axis))
        complain(`${axis} leaves its range`);
    }
  });
}

/** It enters another agent's context, so it admits only numbers, fixed words, ids and paths. */
export const priorBlockSchema = z.object({
  header,
  arc: z.array(arcRow).min(1).superRefine(checkArc),
  footer,
});
