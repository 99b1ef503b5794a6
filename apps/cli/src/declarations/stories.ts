import { InvalidArgumentError, Option } from 'commander';
import { CONDITIONS } from '../evaluation/condition-names';
import { program, run } from '../program';
import { first, list, positive } from './arguments';

function conditions(text: string, earlier: string[] = []): string[] {
  const names = list(text.toLowerCase(), earlier);
  if (names.length > 0 && names.every((name) => CONDITIONS.some((known) => known === name)))
    return names;
  throw new InvalidArgumentError(`It must list some of ${CONDITIONS.join(', ')}.`);
}

function declareEval(): void {
  program
    .command('eval <story>')
    .description("have a model predict a story's lines from each kind of profile, and score them")
    .option('--model <name>', 'who writes the lines (default: MIEN_CHAT_MODEL)')
    .option('--analysis-model <name>', 'who reads scenes (default: MIEN_ANALYSIS_MODEL)')
    .option('--judge <name>', 'who grades (default: the analysis model)')
    .option('--judge-url <url>', "the judge's server, if it is not OPENAI_BASE_URL")
    .option('--judge-key-from <variable>', "the environment variable with that server's key")
    .option('--speakers <names>', 'by default, all who have been evolved', list)
    .option('--conditions <names>', `some of ${CONDITIONS.join(',')}`, conditions)
    .addOption(
      new Option('--reference <condition>', 'whose profile Char is graded against').choices([
        'pt',
        'rp',
      ]),
    )
    .addOption(
      new Option('--split-by <what>', 'by default, time from three episodes on').choices([
        'time',
        'character',
      ]),
    )
    .option('--limit <count>', 'lines from each split', positive, 50)
    .option('--seed <number>', 'decides the splits and the sample', positive, 42)
    .option('--concurrency <count>', 'calls at once', positive, 4)
    .option('--cache <file>', 'where answers are kept (default: under MIEN_HOME)')
    .option('--export <file>', "write each line's profiles as JSON Lines, and score nothing")
    .option('--dry-run', 'count the lines and calls, and make none')
    .action(run(() => import('../commands/eval'), 'evaluate'));
}

export function declareStories(): void {
  declareEval();
  const load = (): Promise<typeof import('../commands/stories')> => import('../commands/stories');
  const edit = (): Promise<typeof import('../commands/edit-story')> =>
    import('../commands/edit-story');
  const stories = program
    .command('stories')
    .description('import, browse and edit stories; a <story> is an id or a title');

  stories
    .command('list', { isDefault: true })
    .description('list the stories')
    .addOption(first(50))
    .action(run(load, 'listStories'));
  stories
    .command('import <files...>')
    .description('import files, or a folder, as one series in the order given')
    .option('--title <title>', 'by default, that of the first file')
    .action(run(edit, 'importSeries'));
  stories
    .command('show <story>')
    .description('list the episodes')
    .addOption(first(500))
    .action(run(load, 'showStory'));
  stories
    .command('speakers <story>')
    .description('list who speaks, and by which names')
    .addOption(first(50))
    .action(run(load, 'listSpeakers'));
  stories
    .command('scenes <story>')
    .description('list the scenes, and who is in them')
    .option('--episode <number>', 'only those of this episode', positive)
    .option('--speaker <name>', 'only those with this speaker')
    .addOption(first(100))
    .action(run(load, 'listScenes'));
  stories
    .command('read <story>')
    .argument('<scene>', 'its number', positive)
    .description('print a scene')
    .option('--as <speaker>', 'only what this speaker was there for')
    .action(run(load, 'readScene'));
  stories
    .command('export <story>')
    .description('print a story file')
    .action(run(load, 'exportStory'));
  stories
    .command('rename <story> <title>')
    .description('give a story another title')
    .action(run(edit, 'renameStory'));
  stories
    .command('edit <story> <speaker>')
    .description("change a speaker's name, aliases, gender or description")
    .option('--name <name>', 'the name that is shown')
    .option('--aliases <names>', 'replaces the list', list)
    .option('--gender <gender>', 'in any words')
    .option('--description <text>', 'who they are')
    .action(run(edit, 'editSpeaker'));
  stories
    .command('merge <story> <speaker> <others...>')
    .description('give the lines of the others to the speaker, and their names as aliases')
    .action(run(edit, 'mergeSpeakers'));
  stories
    .command('delete <story>')
    .description('delete a story with its evolution')
    .action(run(edit, 'deleteStory'));
}
