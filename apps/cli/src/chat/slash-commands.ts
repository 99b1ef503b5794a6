import { graphql } from '@mien/client';
import { Fault } from '@mien/faults';
import { fork, reviewDrift, setDial, showState, sleep, undo, why } from '../commands/history';
import type { Report } from '../report';
import { regenerate, say, type Chat, type ChatTurn } from './converse';

const LATEST_TURN = graphql(`
  query ($id: ID!) {
    timeline(id: $id) {
      turns(first: 1, newestFirst: true) {
        nodes {
          step
          prompt
        }
      }
    }
  }
`);

async function latestTurn({
  client,
  timelineId,
}: Chat): Promise<{ step: number; prompt: string | null }> {
  const [turn] =
    (await client.request(LATEST_TURN, { id: timelineId })).timeline?.turns.nodes ?? [];
  if (turn) return turn;
  throw new Fault('CONFLICT', 'The timeline has no turn yet.');
}

type Outcome = Pick<Report, 'text'> | ChatTurn | null;

const COMMANDS: Record<
  string,
  [usage: string, run: (chat: Chat, rest: string) => Promise<Outcome>]
> = {
  regenerate: ['another reply to your last message', regenerate],
  edit: [
    'TEXT: in place of your last message',
    async (chat, text) => say(chat, text, (await latestTurn(chat)).step),
  ],
  undo: [
    '[STEP]: take back your last message, or a step',
    async (chat, step) =>
      undo(chat.timelineId, step ? Number(step) : (await latestTurn(chat)).step, {}),
  ],
  state: ['beliefs, feeling and dials', ({ timelineId }) => showState(timelineId, {})],
  why: [
    'NAME: what moved a belief or a dial',
    ({ timelineId }, name) => why(timelineId, name, { first: 10 }),
  ],
  prompt: [
    'the prompt of the last turn',
    async (chat) => ({
      text: (await latestTurn(chat)).prompt ?? 'A user token may not read the prompt.',
    }),
  ],
  dial: [
    'NAME VALUE: set a dial',
    ({ timelineId }, rest) =>
      setDial(timelineId, ...(rest.split(/\s+/, 2) as [string, string]), {}),
  ],
  review: ['run the drift review now', ({ timelineId }) => reviewDrift(timelineId)],
  sleep: ['let the character rest', ({ timelineId }) => sleep(timelineId)],
  fork: [
    '[STEP]: make a fork here, or at a step',
    ({ timelineId }, step) => fork(timelineId, { at: step ? Number(step) : undefined }),
  ],
};

const HELP = [
  ...Object.entries(COMMANDS).map(([name, [usage]]) => `  /${name.padEnd(11)}${usage}`),
  '  /quit',
].join('\n');

/** Runs a line such as `/why trust`. Returns the turn, if it took one. */
export async function runSlashCommand(chat: Chat, line: string): Promise<ChatTurn | null> {
  const [, name = '', rest = ''] = /^\/(\S*)\s*(.*)$/s.exec(line) ?? [];
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  const outcome = command ? await command[1](chat, rest) : { text: HELP };
  if (!outcome || 'step' in outcome) return outcome;
  chat.write(`${outcome.text}\n`);
  return null;
}
