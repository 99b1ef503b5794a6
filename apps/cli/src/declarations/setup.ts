import { Option } from 'commander';
import { program, run } from '../program';

export function declareSetup(): void {
  program
    .command('serve')
    .description('start the server and its database')
    .action(run(() => import('../commands/serve'), 'serve'));

  program
    .command('doctor')
    .description('say what is missing and how to get it')
    .action(run(() => import('../commands/doctor'), 'doctor'));

  const workspaces = program.command('workspaces').description('list and create workspaces');
  workspaces
    .command('list', { isDefault: true })
    .description('list the workspaces')
    .action(run(() => import('../commands/workspaces'), 'listWorkspaces'));
  workspaces
    .command('create <name>')
    .description('create a workspace, and print its first admin key')
    .action(run(() => import('../commands/workspaces'), 'createWorkspace'));

  const otherWorkspace = new Option('--workspace <id>', 'another workspace; for the owner');
  const keys = program.command('keys').description('list, create and revoke keys');
  keys
    .command('list', { isDefault: true })
    .description("list the workspace's keys")
    .addOption(otherWorkspace)
    .action(run(() => import('../commands/keys'), 'listKeys'));
  keys
    .command('create <name>')
    .description('create a key, and print it this once')
    .option('--role <role>', 'reader, writer or admin', 'writer')
    .addOption(otherWorkspace)
    .action(run(() => import('../commands/keys'), 'createKey'));
  keys
    .command('revoke <id>')
    .description('end a key for good')
    .action(run(() => import('../commands/keys'), 'revokeKey'));
  keys
    .command('link')
    .description('print a link that signs a browser in once')
    .action(run(() => import('../commands/keys'), 'signInLink'));
}
