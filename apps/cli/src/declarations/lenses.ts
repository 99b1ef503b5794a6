import { program, run } from '../program';
import { first, list } from './arguments';

export function declareLenses(): void {
  program
    .command('showcase [sentence...]')
    .description('browse the published packages, or search them by meaning')
    .option('--profile <name or hash>', 'only lenses for this emotion profile')
    .option('--model <name>', 'only lenses from this model')
    .option('--tags <tags>', 'any kind of tag', list)
    .option('--tech <tags>', 'tech stack, such as typescript,react', list)
    .option('--domain <tags>', 'domain, such as testing', list)
    .option('--flags <flags>', 'such as recovered,calm', list)
    .option('--axis <axis>', 'the dominant emotion, such as flow')
    .option('--state <state>', 'the dominant state, such as deep_work')
    .option('--species <id>', 'only this species')
    .option('--no-examples', 'leave out the examples')
    .option('--sort <order>', 'weight (the default), newest or oldest')
    .option('--like <lens>', 'sort by likeness in behaviour to this lens')
    .addOption(first(10))
    .action(run(() => import('../commands/showcase'), 'showcase'));

  program
    .command('publish <package>')
    .description('put a package in the showcase, for every workspace')
    .option('--summary <text>', 'your own words in place of the generated summary')
    .action(run(() => import('../commands/packages'), 'publish'));

  program
    .command('withdraw <package>')
    .description('take a package out of the showcase')
    .action(run(() => import('../commands/packages'), 'withdraw'));

  program
    .command('swap <timeline> <lens>')
    .description('put a lens on; a lens has the id of its package')
    .option('--load', "also give the package's Prior Block to the next session")
    .action(run(() => import('../commands/swap'), 'swap'));

  program
    .command('revert <timeline>')
    .description('undo the latest swap')
    .action(run(() => import('../commands/swap'), 'revert'));

  program
    .command('feed <timeline> <log>')
    .description(
      "live a log's events as a session, under the timeline's lens, and show the signals",
    )
    .action(run(() => import('../commands/feed'), 'feed'));

  const packages = program
    .command('packages')
    .description("list and export the workspace's packages");
  packages
    .command('list', { isDefault: true })
    .description("list the workspace's packages")
    .addOption(first(50))
    .action(run(() => import('../commands/packages'), 'listPackages'));
  packages
    .command('export <package>')
    .description('print a package file')
    .action(run(() => import('../commands/packages'), 'exportPackage'));

  const profiles = program.command('profiles').description('list and export emotion profiles');
  profiles
    .command('list', { isDefault: true })
    .description('list the emotion profiles, with their hashes')
    .action(run(() => import('../commands/profiles'), 'listProfiles'));
  profiles
    .command('export <name>')
    .description('print a profile file, to edit and import')
    .action(run(() => import('../commands/profiles'), 'exportProfile'));
}
