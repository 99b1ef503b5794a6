import type { Command } from 'commander';
import { program, run } from '../program';
import { first, list } from './arguments';

const memories = (): Promise<typeof import('../commands/memories')> =>
  import('../commands/memories');

function withMemoryFilter(command: Command, count: number): Command {
  return command
    .option('--kinds <kinds>', 'any of told, turn, extracted and consolidated', list)
    .option('--tags <tags>', 'all of these', list)
    .option('--from <date>', 'such as 2026-05-08; UTC unless it names a zone')
    .option('--to <date>', 'up to this one')
    .addOption(first(count));
}

function withMemoryDetails(command: Command): Command {
  return command
    .option('--at <date>', 'when it happened')
    .option('--tags <tags>', 'its tags', list)
    .option('--pin', 'bring it to mind in every turn');
}

export function declareMemories(): void {
  withMemoryDetails(program.command('remember <timeline> [text...]'))
    .description('store a memory, or one for each line of input')
    .action(run(memories, 'remember'));

  withMemoryFilter(program.command('recall <timeline> <question...>'), 10)
    .description('find the most relevant memories')
    .option('--deep', 'rerank them with a slower model')
    .action(run(memories, 'recall'));

  withMemoryFilter(program.command('memories <timeline>'), 50)
    .description('list memories, the last made first')
    .option('--pinned', 'only pinned ones')
    .action(run(memories, 'listMemories'));

  withMemoryDetails(program.command('edit-memory <timeline> <memory>'))
    .description('edit, pin or unpin a memory')
    .option('--no-pin', 'unpin it')
    .option('--text <text>', 'its new text')
    .action(run(memories, 'editMemory'));

  program
    .command('forget <memory>')
    .description('erase a memory for good, from every step and fork')
    .action(run(memories, 'forget'));

  program
    .command('erase-user <user>')
    .description("delete an end user's timelines and memories for good")
    .option('--yes', 'really do it')
    .action(run(memories, 'eraseUser'));
}
