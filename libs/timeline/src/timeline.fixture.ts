import { byAxis, CODING_PROFILE, distilEvents, OUTCOMES, ZERO, type AgentEvent } from '@mien/lens';
import {
  beliefsFromDials,
  DEFAULT_PARAMETERS,
  MIDDLE_DIALS,
  PLAIN_PERSONALITY,
} from '@mien/psyche';
import fc from 'fast-check';
import { decideSessionEnd } from './sessions';
import { initialState, type HeldLens } from './state';
import type { Decision, Head } from './step';

export const INITIAL_STATE = initialState(DEFAULT_PARAMETERS, {
  ...PLAIN_PERSONALITY,
  beliefs: beliefsFromDials(MIDDLE_DIALS),
});

export const BIRTH: Head = { stepCount: 0, state: INITIAL_STATE };

export const GOOD_EVENTS: AgentEvent[] = Array.from({ length: 20 }, (_, index) => ({
  kind: index % 2 ? 'verify' : 'edit',
  outcome: 'ok',
}));

export const GOOD_LENS = distilEvents(CODING_PROFILE, GOOD_EVENTS, {}).experiencePackage!.content
  .lens;

/** A lens whose ordinary level is the same on every axis. */
export function flatLens(level: number, priorBlockDue = false): HeldLens {
  const settings = {
    meanEmotion: byAxis(() => level),
    fieldAdjustment: byAxis(() => level / 10),
    learnedDelta: { ...ZERO, flow: level / 4 },
  };
  return { id: `lens ${level}`, settings, cumulativeSessions: 1, priorBlockDue };
}

/** Ends the open session, with a lens of this id or with none. */
export function end(head: Head, endedAt: number, id?: string): Decision<'session_end'> {
  return decideSessionEnd(head, {
    ending: 'ended',
    endedAt,
    distilled: id ? { id, lens: GOOD_LENS } : null,
    rejection: id ? null : { gate: 'snapshots', message: 'Too few snapshots.' },
  });
}

export const anyEvents: fc.Arbitrary<AgentEvent[]> = fc.array(
  fc.record(
    {
      kind: fc.constantFrom(...Object.keys(CODING_PROFILE.events)),
      outcome: fc.constantFrom(...OUTCOMES),
      path: fc.stringMatching(/^src\/[a-h]\.ts$/),
    },
    { requiredKeys: ['kind', 'outcome'] },
  ),
  { minLength: 1, maxLength: 30, size: 'max' },
);
