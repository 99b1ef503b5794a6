import { graphql } from '@mien/client';
import { Moon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction } from '../data/use-action';
import { useData } from '../data/use-data';
import { usePages } from '../data/use-pages';
import { useParameters } from '../data/use-parameters';
import { toast } from '../shell/toasts';
import type { TimelineProps } from '../timelines/frame';
import { Button } from '../ui/button';
import { Empty, Loaded, More } from '../ui/states';
import { Composer } from './composer';
import { Exchange, TURN, TurnActions, type Turn } from './exchange';
import { InnerLife } from './inner-life';
import { useSpeaking } from './use-speaking';

export const TURNS = graphql(
  `
    query ($timelineId: ID!, $after: String) {
      timeline(id: $timelineId) {
        turns(newestFirst: true, first: 30, after: $after) {
          nodes {
            ...Exchange
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  `,
  [TURN],
);

const OPENING = graphql(`
  query ($id: ID!) {
    models {
      builtInVoice
    }
    timeline(id: $id) {
      greeting
    }
  }
`);

const SLEEP = graphql(`
  mutation ($timelineId: ID!) {
    sleep(timelineId: $timelineId) {
      number
    }
  }
`);

const SESSION = graphql(`
  query ($timelineId: ID!) {
    timeline(id: $timelineId) {
      state {
        session {
          startStep
        }
      }
    }
  }
`);

/** It stands until the character has slept, which ends the session. */
function SleepOffer({ timeline: { id, character } }: TimelineProps): ReactNode {
  const isAwake = useData(SESSION, { timelineId: id }).data?.timeline?.state.session;
  const sleep = useAction(SLEEP, {
    onDone: () => toast(`${character.name} has slept. Your next message wakes them.`),
  });
  if (!isAwake) return null;
  return (
    <p className="row hint">
      {character.name} is tired. Sleep eases strain and consolidates memories.
      <Button
        look="chip"
        icon={Moon}
        writes
        busy={sleep.isPending}
        onClick={() => sleep.mutate({ timelineId: id })}
      >
        Let them sleep
      </Button>
    </p>
  );
}

export function ChatView({ timeline }: TimelineProps): ReactNode {
  const timelineId = timeline.id;
  const { name } = timeline.character;
  const pages = usePages(TURNS, { timelineId }, (result) => result.timeline?.turns);
  const opening = useData(OPENING, { id: timelineId }).data;
  const speaking = useSpeaking(timelineId);
  const [parameters, setParameters] = useParameters();
  const [edited, setEdited] = useState<Turn>();

  const latest = pages.data?.[0];
  const inspected = pages.data?.find(({ step }) => String(step) === parameters.turn);
  const greeting = opening?.timeline?.greeting;
  const { current, replySoFar } = speaking;
  // The stored turn can arrive before its stream has ended.
  const message = current?.after === latest?.step ? current?.message : undefined;
  const isStanding = ({ step }: Turn): boolean => step < (message?.replaces ?? Infinity);

  function exchangeOf(turn: Turn): ReactNode {
    const isLatest = turn === latest;
    if (isLatest && current && !current.message)
      return <Exchange key={turn.step} name={name} {...turn} reply={replySoFar} isStreaming />;
    return (
      <Exchange key={turn.step} name={name} {...turn}>
        <TurnActions
          timelineId={timelineId}
          turn={turn}
          isInspected={turn === inspected}
          onInspect={() => setParameters({ turn: turn === inspected ? null : turn.step })}
          onEdit={() => current || setEdited(turn)}
          onRegenerate={isLatest && !current ? () => void speaking.say({}) : undefined}
        />
        {isLatest && turn.sleepOffered && <SleepOffer timeline={timeline} />}
      </Exchange>
    );
  }

  return (
    <div className="columns chat">
      <section className="panel conversation" aria-label="Conversation">
        <div className="transcript" role="log" aria-label="Messages" tabIndex={0}>
          <div className="stack">
            <More pages={pages} label="Show earlier turns" />
            <Loaded query={pages}>
              {(turns) =>
                turns.length > 0 || message || greeting ? (
                  <ol>
                    {greeting && !pages.hasNextPage && <Exchange name={name} reply={greeting} />}
                    {turns.filter(isStanding).reverse().map(exchangeOf)}
                    {message && (
                      <Exchange name={name} {...message} reply={replySoFar} isStreaming />
                    )}
                  </ol>
                ) : (
                  <Empty title="Nothing has been said yet">
                    <p>Be kind or be cruel, and watch what it does to their beliefs.</p>
                  </Empty>
                )
              }
            </Loaded>
            {opening?.models.builtInVoice && !latest && (
              <p className="hint">
                Replies come from a very small built-in model, which is downloaded at the first
                message. Settings says how to use a better one.
              </p>
            )}
          </div>
        </div>
        <Composer
          speaking={speaking}
          after={latest?.step}
          edited={edited}
          onEditEnd={() => setEdited(undefined)}
        />
      </section>
      {pages.data && (
        <InnerLife
          timelineId={timelineId}
          turnStep={(inspected ?? latest)?.step}
          onReturn={inspected && (() => setParameters({ turn: null }))}
        />
      )}
    </div>
  );
}
