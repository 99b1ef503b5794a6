import { graphql } from '@mien/client';
import { Fault } from '@mien/faults';
import { connect } from '../connect';
import { AXIS_VALUES } from '../fragments';
import type { Report } from '../report';
import { table } from '../table';

const READING = graphql(
  `
    fragment Compared on Reading {
      emotion {
        ...Axes
      }
      baseline {
        ...Axes
      }
      thresholds {
        ...Axes
      }
      agentState
      signals {
        name
        intensity
      }
    }
  `,
  [AXIS_VALUES],
);

const COMPARE = graphql(
  `
    query ($input: CompareLensesInput!) {
      compareLenses(input: $input) {
        events
        differingEvents
        signals {
          name
          a
          b
        }
        differences {
          signal
          onlyUnder
          from
          through
        }
        points {
          number
          event {
            kind
            outcome
          }
          a {
            ...Compared
          }
          b {
            ...Compared
          }
        }
      }
    }
  `,
  [READING],
);

const STRETCHES_SHOWN = 12;

interface CompareOptions {
  log?: string;
  timeline?: string;
  step?: number;
  example?: string;
}

async function linesOfLog(path: string): Promise<string> {
  const { events } = await (await import('../read-log')).readOneSession(path);
  return events.map((event) => JSON.stringify(event)).join('\n');
}

export async function compare(
  lensA: string,
  lensB: string | undefined,
  options: CompareOptions,
): Promise<Report> {
  const { log, timeline: timelineId, step: atStep, example: exampleId } = options;
  if ([log, timelineId, exampleId].filter(Boolean).length !== 1)
    throw new Fault('BAD_USER_INPUT', 'Give one session: --log, --timeline or --example.');
  const input = {
    lensA,
    lensB,
    timelineId,
    atStep,
    exampleId,
    eventLines: log && (await linesOfLog(log)),
  };
  const json = (await connect().request(COMPARE, { input })).compareLenses;

  function stretches(name: string): string {
    const all = json.differences
      .filter(({ signal }) => signal === name)
      .map(
        ({ onlyUnder, from, through }) =>
          `${onlyUnder} ${from}${through > from ? `-${through}` : ''}`,
      );
    return [...all.slice(0, STRETCHES_SHOWN), ...(all.length > STRETCHES_SHOWN ? ['…'] : [])].join(
      ', ',
    );
  }
  const text = [
    `A is ${lensA}, and B is ${lensB ?? 'a cold start'}. Their signals differ at ${json.differingEvents} of ${json.events} events.`,
    table(
      json.signals.filter(({ a, b }) => a + b > 0),
      {
        signal: ({ name }) => name,
        'events under a': ({ a }) => a,
        'under b': ({ b }) => b,
        'under one only': ({ name }) => stretches(name) || null,
      },
      'No signal is heard under either.',
    ),
  ].join('\n');
  return { json, text };
}
