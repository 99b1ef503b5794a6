import { Fault, percent } from '@mien/faults';
import { mean } from '@mien/lens';
import { figureTable, whole } from '../figure-table';
import { withScratchServer } from '../scratch-server';
import { spreadOf } from '../spread';
import type { SuiteOptions, SuiteResult } from '../suite';
import { readSessions } from './logged-sessions';
import { CHOICES, CHOSEN_FROM, measureChoice, SCORED, type Distances } from './measure-choice';
import { measureProposals, SOON } from './measure-proposals';
import { measureTranslation } from './measure-translation';
import { openTrialShowcase } from './trial-showcase';

const TARGET_RATIO = 2;

/** The ratio is of sessions with at least as many events to score as to choose from. */
const HEADLINE_EVENTS = 2 * CHOSEN_FROM;
const LENGTHS = [CHOSEN_FROM + 1, HEADLINE_EVENTS, CHOSEN_FROM + SCORED];

const ratioOf = (trials: Distances[], choice: keyof Distances): number =>
  mean(trials.map(({ cold }) => cold)) / mean(trials.map((trial) => trial[choice]));

const NAMES: Record<keyof Distances, string> = {
  cold: 'None',
  random: 'A random one',
  species: "The mean of the recommended one's species",
  recommended: '**Recommended**',
  hindsight: 'The best in hindsight',
};

export async function run({ data, progress }: SuiteOptions): Promise<SuiteResult> {
  const sessions = await readSessions(data, progress);
  if (!sessions.some(({ events }) => events.length >= HEADLINE_EVENTS))
    throw new Fault('BAD_USER_INPUT', `${data}: no session has ${HEADLINE_EVENTS} events.`);

  const { trials, proposals } = await withScratchServer(async (server) => {
    const showcase = await openTrialShowcase(server, sessions);
    progress('Choosing lenses');
    const trials = [];
    for (const session of sessions.filter(({ events }) => events.length > CHOSEN_FROM))
      trials.push({
        name: session.name,
        events: session.events.length,
        ...(await measureChoice(showcase, session)),
      });
    progress('Joining sessions');
    return { trials, proposals: await measureProposals(showcase, sessions) };
  });
  progress('Translating lenses');
  const translations = measureTranslation(sessions);

  const atLeast = (length: number): Distances[] => trials.filter(({ events }) => events >= length);
  const headline = atLeast(HEADLINE_EVENTS);
  const choices = CHOICES.map((choice) => ({
    choice,
    ...spreadOf(headline.map((trial) => trial[choice])),
    ratio: ratioOf(headline, choice),
    betterThanCold: headline.filter((trial) => trial[choice] < trial.cold).length,
  }));
  const byLength = LENGTHS.map((events) => ({
    events,
    sessions: atLeast(events).length,
    ratio: ratioOf(atLeast(events), 'recommended'),
  }));
  const recommended = ratioOf(headline, 'recommended');
  const { unjoined } = proposals;

  const text = [
    figureTable(
      [
        `Lens, in ${headline.length} sessions of ${HEADLINE_EVENTS} events or more`,
        'Distance',
        'Deviation',
        'Range',
        'Cold ÷ this',
        'Better than cold',
      ],
      choices.map((row) => [
        NAMES[row.choice],
        row.mean.toFixed(3),
        row.deviation.toFixed(3),
        `${row.least.toFixed(3)}–${row.most.toFixed(3)}`,
        row.ratio.toFixed(2),
        String(row.betterThanCold),
      ]),
    ),
    figureTable(
      ['Events, at least', 'Sessions', 'Cold ÷ recommended'],
      byLength.map((row) => [String(row.events), String(row.sessions), row.ratio.toFixed(2)]),
    ),
    `Of ${proposals.pairs} joined pairs, ${proposals.proposedSoon} got a proposal within ${SOON} events, the median after ${proposals.medianEvents}. ` +
      `The unjoined sessions got ${unjoined.proposals} in ${whole(unjoined.events)} events, or ${unjoined.perHour.toFixed(1)} for each hour of work.`,
    figureTable(
      ['Wrong signals, after a change', 'Copied', 'Translated', 'Lenses that gain', 'Refused'],
      translations.map((row) => [
        row.change,
        percent(row.copied, 1),
        percent(row.translated, 1),
        `${row.better} of ${row.lenses}`,
        String(row.refused),
      ]),
    ),
  ].join('\n');

  const missed = [
    recommended < TARGET_RATIO &&
      `a recommended lens is ${recommended.toFixed(2)} times as near as a cold start, not ${TARGET_RATIO}.`,
    proposals.proposedSoon * 2 <= proposals.pairs &&
      'at most half of the joined sessions got a proposal.',
    ...translations.map(
      (row) =>
        row.lenses > 0 &&
        row.translated >= row.copied &&
        `translating is no better than copying after: ${row.change}.`,
    ),
  ].filter((line) => line !== false);
  return {
    json: { ratios: { recommended }, choices, byLength, trials, proposals, translations },
    text,
    missed,
  };
}
