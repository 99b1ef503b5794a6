import { keyOf } from '@mien/psyche';

/** The start of a speech. */
export interface Label {
  name: string;
  /** What stands in brackets after the name. */
  aside: string | undefined;
  rest: string;
  /** A screenplay's cue, whose speech runs to the next empty line. */
  isCue?: boolean;
}

const BRACKETS = String.raw`(?: ?[([（]([^()[\]（）]{1,200})[)\]）])?`;

/** `Nora: …`, `**Nora** (laughing): …` */
const WITH_COLON = new RegExp(
  String.raw`^[*_]{0,2}([\p{L}\p{N}?][\p{L}\p{M}\p{N} .,'’&/#?_-]{0,59}?)[*_]{0,2}${BRACKETS}[*_]{0,2} ?[:：](?:\*\*|__)?(?!//)(.*)$`,
  'u',
);

/** `MRS. LINDE. …`, as older editions print it. */
const WITH_STOP = new RegExp(
  String.raw`^((?:(?:\p{Lu}[\p{Lu}'’-]{0,20}|MRS?\.|DR\.|ST\.|and) ){0,4}\p{Lu}[\p{Lu}'’-]{1,20})${BRACKETS}\.( .*|)$`,
  'u',
);

/** `NORA (V.O.)` on a line of its own, as screenplays have it. */
const CUE = new RegExp(String.raw`^@?(\p{Lu}[\p{Lu}\p{M}\d .'’&/#-]{0,39}?)${BRACKETS}$`, 'u');
const CONTINUED = / ?\(cont(?:['’]?d|inued|inuing)\.?\)/i;

const PARTICLES = /^(and|of|the|on|in|at|de|del|der|di|du|la|le|van|von|und|et|y)$/;

function readLabel(pattern: RegExp, line: string): Label | undefined {
  const [, name, aside, rest = ''] = pattern.exec(line) ?? [];
  return name && /[\p{L}?]/u.test(name) ? { name: name.trim(), aside, rest } : undefined;
}

function looksLikeName(name: string): boolean {
  const words = name.split(' ');
  return (
    words.length <= 7 &&
    words.every((word, at) => !/^\p{Ll}/u.test(word) || (at > 0 && PARTICLES.test(word)))
  );
}

const isInCapitals = (name: string): boolean => !/\p{Ll}/u.test(name.replaceAll(' and ', ''));

/** Headings in capitals look the same, but do not come up again. */
function findCues(lines: string[]): (Label | undefined)[] {
  const cues = lines.map((line, index) => {
    const opensParagraph = !lines[index - 1] && lines[index + 1];
    const label = opensParagraph ? readLabel(CUE, line.replace(CONTINUED, '')) : undefined;
    return label && !label.name.endsWith('.') ? { ...label, isCue: true } : undefined;
  });
  const names = cues.flatMap((cue) => cue?.name ?? []);
  return new Set(names).size <= 0.75 * names.length ? cues : [];
}

/**
 * The label that each line starts with, if any. A colon also comes up inside a speech that wraps,
 * so a label must be written as the others are, or else come up again.
 */
export function findLabels(lines: string[]): (Label | undefined)[] {
  const [colons = [], stops = []] = [WITH_COLON, WITH_STOP].map((pattern) =>
    lines.map((line) => readLabel(pattern, line)),
  );
  const labels = stops.filter(Boolean).length > colons.filter(Boolean).length ? stops : colons;
  const cues = findCues(lines);
  if (cues.filter(Boolean).length > labels.filter(Boolean).length) return cues;
  const names = labels.flatMap((label) => label?.name ?? []);
  const counts = new Map<string, number>();
  for (const key of names.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const shareOf = (test: (name: string) => boolean): number =>
    names.filter(test).length / names.length;
  const fits =
    shareOf(isInCapitals) >= 0.8
      ? isInCapitals
      : shareOf(looksLikeName) >= 0.5
        ? looksLikeName
        : (): boolean => false;

  return labels.map((label, index) => {
    if (!label) return undefined;
    const { name } = label;
    const isShort = name.split(' ').length <= 3;
    const standsApart = !lines[index - 1] && !/^\p{Ll}/u.test(name) && fits !== isInCapitals;
    return fits(name) || (isShort && (standsApart || Number(counts.get(keyOf(name))) > 1))
      ? label
      : undefined;
  });
}
