import type { EmotionProfile } from '../profile/emotion-profile';
import { pathWords, toTag } from '../session/work-context';
import { mostFrequent } from '../tally';
import { oneLine } from '../words';
import { flagBitsOf, flagNames, type Flag } from './flags';
import type { Lens } from './lens';
import type { PriorBlockFacts } from './prior-block';

export const MAX_SUMMARY_LENGTH = 600;

/** A second pattern is named when it fills this share of the session. */
const NOTABLE_SHARE = 0.15;
const TOPICS = 3;
const METHODS = 3;

const ADJECTIVES: [Flag, string][] = [
  ['short', 'short'],
  ['long', 'long'],
  ['calm', 'calm'],
  ['frustrated', 'frustrating'],
  ['curious', 'curious'],
  ['confident', 'confident'],
  ['flowing', 'flowing'],
  ['tiring', 'tiring'],
];

/** Names whose spelling cannot be told from their tag. */
const SPELLINGS = new Map(
  'API C# C++ CLI CSS GraphQL HTML JavaScript PHP SQL TypeScript'
    .split(' ')
    .map((name) => [toTag(name), name]),
);

/** Words of file names that say nothing of the subject. */
const FILLER = /^(index|main|mod|lib|init|src|tests?|spec|utils?|types?|readme|.{1,2}|.*\d.*)$/;

export function listed(items: string[]): string {
  return [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' and ');
}

export function capitalised(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase());
}

function inWords(name: string, described: { description?: string } | undefined): string {
  return described?.description ?? name.replaceAll('_', ' ');
}

export function patternInWords({ patterns }: EmotionProfile, name: string): string {
  return inWords(
    name,
    patterns.find((pattern) => pattern.name === name),
  );
}

export function kindInWords({ events }: EmotionProfile, kind: string): string {
  return inWords(kind, events[kind]);
}

export function topicOf(path: string): string {
  const [stem = ''] = path.slice(path.lastIndexOf('/') + 1).split('.');
  return pathWords(stem)
    .filter((word) => !FILLER.test(word))
    .join(' ');
}

export function spell(tag: string): string {
  return SPELLINGS.get(tag) ?? tag.replaceAll('-', ' ');
}

function describeWork(profile: EmotionProfile, lens: Lens, flags: Flag[]): string {
  // Every session opens in its idle pattern, which therefore is no second theme.
  const isIdle = (name: string): boolean =>
    profile.states.some(({ state, pattern }) => state === 'idle' && pattern === name);
  const [main, second] = mostFrequent(Object.entries(lens.patternDistribution), Infinity)
    .filter(([name, share], rank) => rank === 0 || (share >= NOTABLE_SHARE && !isIdle(name)))
    .map(([name]) => patternInWords(profile, name));
  const manner = ADJECTIVES.filter(([flag]) => flags.includes(flag)).map(([, word]) => word);
  const aside = second ? ` Some time went to ${second}.` : '';
  return `A ${manner.join(', ') || 'steady'} session of ${main}.${aside}`;
}

function describeSubject({ workContext }: Lens, { hotPaths }: PriorBlockFacts): string {
  const domain = listed(workContext.domain.map(spell));
  const tech = listed(workContext.techStack.map((tag) => capitalised(spell(tag))));
  const topics = [...new Set(hotPaths.map(topicOf))].filter(Boolean).slice(0, TOPICS);
  const focus =
    topics.length > 0 && `centred on the ${listed(topics)} ${topics.length > 1 ? 'files' : 'file'}`;

  if (!domain && !tech) return focus ? `The work ${focus}.` : '';
  const setting = domain ? `It was ${domain} work` : 'The work was';
  return `${setting}${tech && ` in ${tech}`}${focus ? `, ${focus}` : ''}.`;
}

function describeCourse(flags: Flag[]): string {
  const memory = flags.includes('used_memory') ? ' It made use of its memory.' : '';
  if (flags.includes('recovered')) return `It got stuck and recovered.${memory}`;
  return flags.includes('got_stuck') ? `It was stuck for a while.${memory}` : memory;
}

function describeMethods(profile: EmotionProfile, { methodRank }: PriorBlockFacts): string {
  const methods = methodRank.slice(0, METHODS).map(([kind]) => kindInWords(profile, kind));
  return `It mainly involved ${listed(methods)}.`;
}

/**
 * Plain sentences with no numbers or codes, since this is the text that search embeds. A part
 * that would pass the length limit is left out whole; the first always fits.
 */
export function summarise(profile: EmotionProfile, lens: Lens, facts: PriorBlockFacts): string {
  const flags = flagNames(flagBitsOf(lens, facts));
  const text = [
    describeWork(profile, lens, flags),
    describeSubject(lens, facts),
    describeCourse(flags),
    describeMethods(profile, facts),
  ].reduce((start, part) =>
    start.length + part.length < MAX_SUMMARY_LENGTH ? `${start} ${part}` : start,
  );
  return oneLine(text);
}
