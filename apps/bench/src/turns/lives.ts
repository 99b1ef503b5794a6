import { createDice } from '../dice';
import type { Send } from '../graphql/load';
import { generatedSentences } from '../recall/generated-sentences';

const START =
  'mutation ($id: ID!) { made: startTimeline(characterId: $id, userId: "bench") { id } }';
const FORK = 'mutation ($id: ID!) { made: forkTimeline(timelineId: $id) { id } }';
const TURN = `mutation ($id: ID!, $text: String!) {
  takeTurn(input: { timelineId: $id, text: $text, reply: false }) { step prompt }
}`;

export interface Lives {
  /** One to three sentences, seldom the same twice. */
  message(): string;
  turn(id: string, text?: string): Promise<unknown>;
  fork(id: string): Promise<string>;
  /** A timeline after this many turns, which was forked this often on the way. */
  live(turns: number, forks?: number): Promise<string>;
}

/** Conversations with one character, over GraphQL. */
export function createLives(send: Send, key: string, characterId: string): Lives {
  const dice = createDice(7);
  const sentences = generatedSentences();
  const message = (): string =>
    Array.from({ length: dice.between(1, 3) }, () => dice.pick(sentences)).join(' ');
  const make = async (query: string, id: string): Promise<string> =>
    (await send<{ made: { id: string } }>({ key, query, variables: { id } })).made.id;
  const turn = (id: string, text = message()): Promise<unknown> =>
    send({ key, query: TURN, variables: { id, text } });

  return {
    message,
    turn,
    fork: (id) => make(FORK, id),
    async live(turns, forks = 0) {
      let id = await make(START, characterId);
      for (let taken = 1; taken <= turns; taken++) {
        await turn(id);
        if (taken % (turns / forks) === 0) id = await make(FORK, id);
      }
      return id;
    },
  };
}
