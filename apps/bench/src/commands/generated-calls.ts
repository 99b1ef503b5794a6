import type { Dice } from '../dice';
import { generatePaths } from '../showcase/generated-session';

/** The median length of a tool's output. The lengths have a long tail. */
export const LOG_SHAPES = { 'large outputs': 6000, 'small calls': 12 };

export const PROJECT = '/srv/shop';

const CALLS_PER_PROMPT = 40;
const LONGEST_OUTPUT = 2_000_000;
const SOURCE_LINE = '  const total = items.reduce((sum, { price }) => sum + price, 0); // "€"\n';

export interface GeneratedCall {
  id: number;
  kind: 'read' | 'edit' | 'search' | 'check';
  path: string;
  /** Does the same in a shell. Few are alike, so a reader gains little by remembering them. */
  command: string;
  output: string;
  failed: boolean;
  calledAt: string;
  answeredAt: string;
  /** What the user said before it. */
  prompt?: string;
}

/** The endless work of one agent, which each format of log then tells in its own way. */
export function* generateCalls(dice: Dice, medianOutput: number): Generator<GeneratedCall, never> {
  let at = Date.UTC(2025, 0);
  const later = (): string => new Date((at += dice.between(500, 9000))).toISOString();
  let paths: string[] = [];
  for (let id = 0; ; id += 1) {
    const isNewTask = id % CALLS_PER_PROMPT === 0;
    if (isNewTask) paths = generatePaths(dice);
    const path = `${PROJECT}/${dice.pick(paths)}`;
    const line = dice.between(1, 400);
    const commands = {
      read: `sed -n '${line},${line + 80}p' ${path}`,
      edit: `sed -i '${line}s/total/sum/' ${path}`,
      search: `rg -n "total${line}" ${PROJECT} | head -20`,
      check: `cd ${PROJECT} && npm test -- ${path} 2>&1`,
    };
    const kind = dice.pick(['read', 'edit', 'search', 'check'] as const);
    yield {
      id,
      kind,
      path,
      command: commands[kind],
      output: ''.padEnd(Math.min(LONGEST_OUTPUT, dice.around(medianOutput, 1.4)), SOURCE_LINE),
      failed: dice.chance(0.05),
      calledAt: later(),
      answeredAt: later(),
      prompt: isNewTask ? 'Please fix the next failing test.' : undefined,
    };
  }
}
