import { program, run } from '../program';
import { first, stepNumber } from './arguments';

export function declareChoosing(): void {
  program
    .command('recommend <timeline> [task...]')
    .description('rank the lenses that a timeline could wear, with reasons')
    .addOption(first(5))
    .action(run(() => import('../commands/recommend'), 'recommend'));

  program
    .command('proposals <timeline>')
    .description('show the swap that is proposed, if one is')
    .option('--auto <on or off>', 'set whether a proposed lens is put on without asking')
    .option('--follow', 'print each new proposal, until interrupted')
    .action(run(() => import('../commands/proposals'), 'proposals'));

  program
    .command('compare <lens> [other]')
    .description('replay a session under two lenses, or under one and a cold start')
    .option('--log <file>', 'the session of this agent log')
    .option('--timeline <id>', "or this timeline's latest session")
    .option('--step <number>', 'with --timeline, the session that holds this step', stepNumber)
    .option('--example <package>', "or an example's scripted session")
    .action(run(() => import('../commands/compare'), 'compare'));

  program
    .command('lineage <lens>')
    .description("show a lens's ancestors and children")
    .action(run(() => import('../commands/lineage'), 'lineage'));

  program
    .command('calibrate <lens> [scenarios]')
    .description(
      "fit a lens's sensitivity to scenarios, by default the shipped ones, and save a new lens",
    )
    .option('--dry-run', 'only show before and after')
    .action(run(() => import('../commands/calibrate'), 'calibrate'));

  program
    .command('translate <lens> <profile>')
    .description('make a lens for another version of its emotion profile, by name or hash')
    .action(run(() => import('../commands/translate'), 'translate'));

  const species = program.command('species').description("the showcase's species and its map");
  species
    .command('list', { isDefault: true })
    .description('list the species')
    .option('--profile <name or hash>', 'only those of this emotion profile')
    .action(run(() => import('../commands/species'), 'listSpecies'));
  species
    .command('start <timeline> [species]')
    .description("put on a species' mean lens; by default, of the species that fits best")
    .option('--task <sentence>', 'the work that is to be done')
    .action(run(() => import('../commands/swap'), 'startFromSpecies'));
  species
    .command('map')
    .description('print the place of each of the heaviest packages')
    .addOption(first(50))
    .action(run(() => import('../commands/species'), 'map'));
}
