import { program, run } from '../program';

export function declareData(): void {
  program
    .command('inspect <file>')
    .description('show what a log, story, card, package or profile holds; needs no server')
    .action(run(() => import('../commands/inspect'), 'inspect'));

  program
    .command('import <files...>')
    .description('import logs, stories, cards, packages and profiles, or folders of them')
    .option('--timeline <id>', 'put sessions here, not on the timeline of their agent and project')
    .option('--character <name or id>', 'add a lorebook or a chat to this character')
    .option('--user <id>', 'whose chat it is', 'me')
    .option('--analyse', 'have the analysis model read a chat, at one call for each turn')
    .action(run(() => import('../commands/import'), 'importFiles'));

  program
    .command('export [file]')
    .description('save the workspace, a user or a timeline in a file that "mien import" reads')
    .option('--user <id>', "only this user's timelines")
    .option('--timeline <id>', 'only this timeline')
    .option('--force', 'overwrite the file')
    .action(run(() => import('../commands/backup'), 'exportData'));

  program
    .command('backup [file]')
    .description('save the whole installation, while it runs; for the owner')
    .option('--force', 'overwrite the file')
    .action(run(() => import('../commands/backup'), 'backUp'));

  program
    .command('restore <file>')
    .description('make a new installation what it was at a backup; for the owner')
    .option('--replace', 'also if it has data, which is deleted')
    .action(run(() => import('../commands/backup'), 'restore'));
}
