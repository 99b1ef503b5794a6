import { program, run } from '../program';
import { first, stepNumber } from './arguments';

export function declareCharacters(): void {
  const characters = program
    .command('characters')
    .description('list, create, export and delete characters');
  characters
    .command('list', { isDefault: true })
    .description('list the characters')
    .addOption(first(50))
    .action(run(() => import('../commands/characters'), 'listCharacters'));
  characters
    .command('create [name]')
    .description('create a character')
    .option('--file <path>', 'JSON with beliefs, dials and knowledge, as in seeds/characters')
    .option('--profile <name>', 'emotion profile: conversation (the default), coding, or your own')
    .option('--description <text>', 'who it is')
    .action(run(() => import('../commands/characters'), 'createCharacter'));
  characters
    .command('export <character-or-timeline> <file>')
    .description(
      'write a card (.png, .charx or .json) of a character, or of who it is on a timeline',
    )
    .option('--at <step>', 'as it was after this step of the timeline', stepNumber)
    .option('--force', 'write over the file')
    .action(run(() => import('../commands/export-card'), 'exportCard'));
  characters
    .command('delete <character>')
    .description('delete a character, with its card and all its timelines')
    .option('--yes', 'really do it')
    .action(run(() => import('../commands/characters'), 'deleteCharacter'));

  const timelines = program.command('timelines').description('list, start and show timelines');
  timelines
    .command('list', { isDefault: true })
    .description('list the timelines')
    .addOption(first(50))
    .action(run(() => import('../commands/timelines'), 'listTimelines'));
  timelines
    .command('start <character> <counterpart>')
    .description('start a timeline with a user or a project')
    .action(run(() => import('../commands/timelines'), 'startTimeline'));
  timelines
    .command('show <timeline>')
    .description('its lens, its receptor and its latest sessions')
    .action(run(() => import('../commands/timelines'), 'showTimeline'));

  const history = (): Promise<typeof import('../commands/history')> =>
    import('../commands/history');

  program
    .command('chat <character-or-timeline>')
    .description('talk to a character and see what moves; each line of input is a turn')
    .option('--user <id>', 'who is talking; their latest timeline goes on', 'me')
    .option('--new', 'start a new timeline')
    .option('--name <name>', "start one in which a card's {{user}} is this name")
    .option(
      '--greeting <index>',
      "start one with another of the card's greetings, from 0",
      stepNumber,
    )
    .option('--no-reply', 'only move the state, with no language model')
    .option('--prompt', 'end with the prompt of the last turn')
    .action(run(() => import('../commands/chat'), 'chat'));

  program
    .command('state <timeline>')
    .description('beliefs, feeling, knowledge and dials')
    .option('--at <step>', 'as they were after this step', stepNumber)
    .action(run(history, 'showState'));

  program
    .command('why <timeline> <name-or-path>')
    .description('the steps and words that moved a belief, a dial or any other value')
    .addOption(first(20))
    .action(run(history, 'why'));

  program
    .command('undo <timeline>')
    .argument('<step>', 'the number of a turn, sleep, drift, edit or undo', stepNumber)
    .description('take back one step and keep the later ones')
    .option('--only <name or path>', 'just its change to this value')
    .action(run(history, 'undo'));

  program
    .command('fork <timeline>')
    .description("start a timeline that shares this one's past")
    .option('--at <step>', 'up to this step; by default, the latest', stepNumber)
    .action(run(history, 'fork'));

  program
    .command('dial <timeline> <dial> [value]')
    .description('set a dial from 0 to 1, or lock it against drift')
    .option('--lock', 'keep drift from moving it')
    .option('--no-lock', 'let drift move it')
    .action(run(history, 'setDial'));

  program
    .command('sleep <timeline>')
    .description('let a character rest and consolidate')
    .action(run(history, 'sleep'));

  program
    .command('review <timeline>')
    .description('run the drift review now')
    .action(run(history, 'reviewDrift'));
}
