import { fingerprint } from '@mien/lens';
import { randomLcg } from 'd3-random';
import { clockMacro, type Clock } from './clock-macro';

export interface MacroValues {
  char: string;
  user: string;
  /** What the text takes the place of. */
  original?: string;
  /** `pick` follows from the first, and `random` and `roll` from both. */
  seeds: { timeline: string; turn: number };
  /** Without it, `{{time}}` and its like stay as written. */
  clock?: Clock;
  /** For text that a lorebook scans. */
  showsHiddenKeys?: boolean;
}

/** Deeper braces are plain text. Each level reads its text once more. */
const MAX_DEPTH = 16;
const MAX_DICE = 100;

const TOKENS = /(\{\{(?!\{)|\}\}|<(?:bot|char|user)>)/i;
const DICE = /^(?:(\d{0,3})d)?(\d{1,9})(?:\s*([+-])\s*(\d{1,9}))?$/i;

/** Numbers from 0 up to 1 that follow from a seed. */
export function seededChances(...seed: unknown[]): () => number {
  let next: (() => number) | undefined;
  return () => (next ??= randomLcg(parseInt(fingerprint(seed).slice(0, 8), 16)))();
}

/** The specification separates by commas, and SillyTavern also by `::`. */
function choose(list: string, chance: number): string {
  const options = list.includes('::')
    ? list.split('::')
    : list.split(/(?<!\\),/).map((option) => option.trim().replaceAll('\\,', ','));
  return options[Math.floor(chance * options.length)] ?? '';
}

function roll(formula: string, chance: () => number): string | undefined {
  const [, count, sides, sign, bonus = 0] = DICE.exec(formula.trim()) ?? [];
  if (!Number(sides) || Number(count) > MAX_DICE) return undefined;
  let total = Number(bonus) * (sign === '-' ? -1 : 1);
  for (let die = 0; die < Number(count || 1); die++)
    total += 1 + Math.floor(chance() * Number(sides));
  return String(total);
}

/** Replaces the macros of a card's text. Unknown ones stay, and no value is read as a macro again. */
export function expandMacros(text: string, values: MacroValues): string {
  if (!/[{<\r]/.test(text)) return text;
  const { char, user, original = '', seeds, clock, showsHiddenKeys } = values;
  const lasting = seededChances(seeds.timeline, text);
  const fresh = seededChances(seeds.timeline, seeds.turn, text);
  const words = new Map(
    Object.entries({ char, bot: char, user, original, newline: '\n', trim: '', noop: '' }),
  );

  function valueOf(macro: string): string | undefined {
    if (macro.startsWith('//')) return '';
    const [head = '', name = ''] = /^(\w*)\s*:{0,2}/.exec(macro) ?? [];
    const argument = macro.slice(head.length);
    switch (name.toLowerCase()) {
      case 'random':
        return choose(argument, fresh());
      case 'pick':
        return choose(argument, lasting());
      case 'roll':
        return roll(argument, fresh);
      case 'reverse':
        return [...argument].reverse().join('');
      case 'comment':
        return '';
      case 'hidden_key':
        return showsHiddenKeys ? ` ${argument} ` : '';
      default:
        return words.get(macro.toLowerCase()) ?? (clock && clockMacro(macro, clock));
    }
  }

  const outer: string[] = [];
  let current = '';
  text
    .replace(/\r\n?/g, '\n')
    .split(TOKENS)
    .forEach((token, index) => {
      if (token === '{{' && outer.length < MAX_DEPTH) {
        outer.push(current);
        current = '';
      } else if (token === '}}' && outer.length > 0) {
        current = outer.pop() + (valueOf(current.trim()) ?? `{{${current}}}`);
      } else {
        const isName = index % 2 === 1 && token.startsWith('<');
        current += isName ? words.get(token.slice(1, -1).toLowerCase()) : token;
      }
    });
  return [...outer, current].join('{{');
}
