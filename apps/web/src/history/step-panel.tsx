import { graphql, type ResultOf } from '@mien/client';
import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Exchange } from '../chat/exchange';
import { FEELING, Feeling } from '../chat/feeling';
import { useData } from '../data/use-data';
import { useUndo } from '../timelines/going-back';
import { Button } from '../ui/button';
import { Loaded } from '../ui/states';
import { capitalised, dateTime, inWords, level } from '../ui/words';

const STEP = graphql(
  `
    query ($timelineId: ID!, $number: Int!) {
      timeline(id: $timelineId) {
        step(number: $number) {
          number
          kind
          at
          withdrawn
          changes {
            path
            from
            to
            reason
          }
          turn {
            text
            reply
          }
          state {
            ...Feeling
          }
        }
      }
    }
  `,
  [FEELING],
);

type Step = NonNullable<ResultOf<typeof STEP>['timeline']>['step'];
type Change = Step['changes'][number];

/** The kinds that `undo` refuses. */
const FINAL: Step['kind'][] = [
  'BIRTH',
  'SESSION_START',
  'EVENTS',
  'SESSION_END',
  'SWAP',
  'REVERT',
  'REPLY',
  'REWIND',
];

/** What every step stirs, and the panel shows as the state or not at all. */
const PASSING = /^(receptor|session|emotion|notes)\b/;

const nameOf = (path: string): string =>
  capitalised(path.replace(/^(beliefs|dials|knowledge)\.|\.value$/g, '').replaceAll('.', ': '));

function valueInWords(value: unknown): string {
  if (typeof value === 'number') return level(value, Number.isInteger(value) ? 0 : 3);
  // A status is a word of ours. Any other text is shown as it was written.
  return String(value).replace(/^[a-z_]+$/, inWords);
}

function Changes({ changes }: { changes: Change[] }): ReactNode {
  return [...new Set(changes.map(({ reason }) => reason))].map((reason) => (
    <div key={reason} className="stack tight small">
      <p className="quiet">{reason}</p>
      {changes
        .filter((change) => change.reason === reason)
        .map(({ path, from, to }) => (
          <p key={path} className="row apart">
            <b>{nameOf(path)}</b>
            <span className="change">
              {to === null ? 'changed' : [from ?? [], to].flat().map(valueInWords).join(' → ')}
            </span>
          </p>
        ))}
    </div>
  ));
}

interface Props {
  timelineId: string;
  /** Of the character. */
  name: string;
  number: number;
  /** The value whose point was chosen. */
  path?: string;
}

/** What one step changed and why, with the way to take it back. */
export function StepPanel({ timelineId, name, number, path }: Props): ReactNode {
  const undo = useUndo(timelineId);
  const isChosen = (change: Change): boolean => `${change.path}.`.startsWith(`${path}.`);

  function describe(step: Step): ReactNode {
    const changes = step.changes.filter((change) => !PASSING.test(change.path));
    const [chosen, others] = [changes.filter(isChosen), changes.filter((one) => !isChosen(one))];
    const undoButton = (label: string, only?: string): ReactNode =>
      !FINAL.includes(step.kind) &&
      !step.withdrawn && (
        <Button
          writes
          icon={Undo2}
          busy={undo.isPending}
          onClick={() => undo.mutate({ step: step.number, path: only })}
        >
          {label}
        </Button>
      );
    return (
      <div className="ruled">
        <div className="stack tight">
          <h2>
            Step {step.number}: {inWords(step.kind)}{' '}
            {step.withdrawn && <span className="tag">Undone</span>}
          </h2>
          <p className="hint">{dateTime(step.at)}</p>
          {step.turn && (
            <ol>
              <Exchange name={name} {...step.turn} />
            </ol>
          )}
        </div>
        {chosen.length > 0 && (
          <div className="stack">
            <Changes changes={chosen} />
            {undoButton('Undo this change', path)}
          </div>
        )}
        {(others.length > 0 || chosen.length === 0) && (
          <div className="stack">
            {others.length > 0 ? (
              <Changes changes={others} />
            ) : (
              <p className="hint">No belief or dial moved.</p>
            )}
            {undoButton('Undo the whole step')}
          </div>
        )}
        <Feeling state={step.state} />
      </div>
    );
  }

  return (
    <aside className="panel step-panel" aria-label="The chosen step" tabIndex={0}>
      <Loaded query={useData(STEP, { timelineId, number })}>
        {({ timeline }) => timeline && describe(timeline.step)}
      </Loaded>
    </aside>
  );
}
