import { keyOf } from '@mien/psyche';
import type { Line, Speaker } from './story';

type Way = 'enter' | 'exit';

/** Whoever is silent for more lines than this, with nothing to say where they are, was away. */
const LONGEST_SILENCE = 20;
const MAX_NAME_WORDS = 5;

/** The names follow these, and come before the others. */
const ORDER = /^(?:(re-? ?enter|enter)|exit|exeunt)\b/i;
const COMES =
  /\b(enters?|re-?enters?|arrives?|(comes?|walks?|runs?|bursts?) (back )?in|returns)\b/i;
const GOES =
  /\b(exits?|(leaves?|departs?)(?! (the (?!room|stage)|a |his |her |it ))|(go|goes|walks?|runs?|storms?) (out|off|away))\b/i;
const CLAUSE_END = /(?<!\b(?:Mrs?|Ms|Dr|St))[.;!] | (?:as|while|then) /i;

function addMovement(line: Line | undefined, way: Way, keys: string[]): void {
  if (line && keys.length > 0) line[way] = [...new Set([...(line[way] ?? []), ...keys])];
}

/** Finds who is named in a text, the longest name first. An owner, as in "Nora's room", is not. */
function nameFinder(speakers: Speaker[]): (text: string) => string[] {
  const keys = new Map(
    speakers.flatMap(({ key, name, aliases }) =>
      [name, ...aliases].map((one) => [keyOf(one), key]),
    ),
  );
  return (text) => {
    const words = text
      .replace(/(?<!\p{L})\p{L}+['’]s\b/gu, '')
      .split(' ')
      .map(keyOf);
    const found: string[] = [];
    for (let start = 0; start < words.length; start++) {
      for (let length = MAX_NAME_WORDS; length > 0; length--) {
        const key = keys.get(words.slice(start, start + length).join('_'));
        if (!key) continue;
        found.push(key);
        start += length - 1;
        break;
      }
    }
    return found;
  };
}

/** Marks the entrances and exits that English stage directions put into words. */
export function movementReader(speakers: Speaker[]): (lines: Line[]) => void {
  const namedIn = nameFinder(speakers);

  function readClause(clause: string, lastSpeakers: string[]): [Way, string[]] | undefined {
    const order = ORDER.exec(clause);
    const comes = COMES.exec(clause);
    const verb = order ?? comes ?? GOES.exec(clause);
    if (!verb) return undefined;
    const way = (order ? order[1] : comes) ? 'enter' : 'exit';
    const subject = order ? clause.slice(order[0].length) : clause.slice(0, verb.index);
    const named = namedIn(subject);
    if (named.length > 0) return [way, named];
    const isSpeaker = order ? !/^ (a|an|the|all)\b/i.test(subject) : /^(s?he\b|$)/i.test(subject);
    return way === 'exit' && isSpeaker ? [way, lastSpeakers] : undefined;
  }

  return (lines) => {
    let lastSpeakers: string[] = [];
    for (const [index, line] of lines.entries()) {
      const { speakers: speaking, text, directions = [] } = line;
      if (speaking.length > 0) lastSpeakers = speaking;
      const clauses = (speaking.length > 0 ? directions : [text]).flatMap((one) =>
        one.split(CLAUSE_END),
      );
      for (const clause of clauses) {
        const [way, keys] = readClause(clause, lastSpeakers) ?? [];
        if (way && keys) placeMovement(lines, index, way, keys);
      }
    }
  };
}

/** Whoever enters during another's speech is not taken to have heard it. */
export function placeMovement(lines: Line[], index: number, way: Way, keys: string[]): void {
  const { speakers = [] } = lines[index] ?? {};
  for (const key of keys) {
    const isLate = way === 'enter' && speakers.length > 0 && !speakers.includes(key);
    addMovement(lines[isLate ? index + 1 : index], way, [key]);
  }
}

/**
 * Fills in the movements that a scene leaves out. Whoever enters must have left, and a long silence
 * is an absence. Either way they hear the answer to their last line, and the cue for their next.
 */
export function inferAbsences(lines: Line[]): void {
  const lastSeen = new Map<string, number>();
  const absences: { key: string; from: number; to: number }[] = [];

  function checkGap(key: string, to: number): void {
    const from = lastSeen.get(key) ?? -1;
    const [before, after] = [lines[from], lines[to]];
    if (before?.exit?.includes(key)) return;
    const isAccountedFor =
      (before?.enter?.includes(key) && !before.speakers.includes(key) && after) ||
      (after?.exit?.includes(key) && !after.speakers.includes(key));
    const isLong = to - from - 1 > LONGEST_SILENCE;
    if (after?.enter?.includes(key) ? to - from > 2 : isLong && !isAccountedFor)
      absences.push({ key, from, to });
  }

  for (const [index, { speakers, enter = [], exit = [] }] of lines.entries()) {
    for (const key of new Set([...speakers, ...enter, ...exit])) {
      checkGap(key, index);
      lastSeen.set(key, index);
    }
  }
  for (const key of lastSeen.keys()) checkGap(key, lines.length);
  for (const { key, from, to } of absences) {
    if (from >= 0) addMovement(lines[from + 1], 'exit', [key]);
    if (lines[to] && !lines[to].enter?.includes(key)) addMovement(lines[to - 1], 'enter', [key]);
  }
}
