import { InvalidArgumentError, type Command } from 'commander';
import { program, run } from '../program';
import { first, list, stepNumber } from './arguments';

/** Collects an option that is repeated, each as `name=value`. */
function pairs(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (name && value) return [...earlier, [name.trim(), value.trim()]];
  throw new InvalidArgumentError('It must have the form name=value.');
}

function declareJob(): void {
  const load = (): Promise<typeof import('../commands/evolve')> => import('../commands/evolve');
  const evolve = program
    .command('evolve')
    .description("take a story's characters through it; a <story> is an id or a title");
  evolve
    .command('start <story>', { isDefault: true })
    .description('start or resume, and show the progress; it goes on if you leave')
    .option('--speakers <names>', 'by default, the six who speak most', list)
    .option('--describe <name=text>', 'who a speaker is as the story begins', pairs)
    .option('--set <parameter=value>', 'a threshold, such as coreEpisodes=8 or audit=true', pairs)
    .option('--scenes-as-episodes', 'for a short work')
    .option('--through <episode>', 'stop after this episode', stepNumber)
    .option('--concurrency <calls>', 'how many calls at once; by default, 4', stepNumber)
    .option('--estimate', 'only say what it would cost')
    .option('--detach', 'do not wait for the end')
    .action(run(load, 'evolve'));
  evolve
    .command('status <story>')
    .description('show how far it has come')
    .action(run(load, 'showEvolution'));
  evolve
    .command('cancel <story>')
    .description('stop, and keep what is done')
    .action(run(load, 'cancelEvolution'));
  evolve
    .command('discard <story>')
    .description('delete what is done; conversations stay')
    .action(run(load, 'discardEvolution'));

  program
    .command('meet <story> <speaker>')
    .description('start a timeline with a character as they were after a scene')
    .option('--scene <number>', '0 is before the story; by default, the last', stepNumber)
    .option('--user <id>', 'who will talk to them', 'me')
    .action(run(load, 'meet'));
}

function declareTree(): void {
  const read = (): Promise<typeof import('../commands/tree')> => import('../commands/tree');
  const edit = (): Promise<typeof import('../commands/edit-tree')> =>
    import('../commands/edit-tree');
  const tree = program
    .command('tree')
    .description("a character's persona, and the evidence and proposals behind it");
  const reading = (name: string): Command =>
    tree
      .command(`${name} <timeline-or-story> [speaker]`, { isDefault: name === 'show' })
      .option('--scene <number>', "after this scene of a speaker's story", stepNumber)
      .option('--at <step>', 'after this step', stepNumber);

  reading('show')
    .description('print the tree')
    .option('--flat', 'as text for a prompt')
    .action(run(read, 'showTree'));
  reading('evidence')
    .description('list the evidence')
    .addOption(first(50))
    .action(run(read, 'listEvidence'));
  reading('proposals')
    .description('what was proposed, and which gate stopped it')
    .addOption(first(50))
    .action(run(read, 'listProposals'));
  reading('relationships')
    .description('how they have changed')
    .addOption(first(50))
    .action(run(read, 'listRelationshipChanges'));

  tree
    .command('set <timeline> <field> [value]')
    .description('set or lock a field, add to the backstory, or set relationships: "sister is Ann"')
    .option('--lock', 'keep proposals from changing it')
    .option('--no-lock', 'let them')
    .option('--remove <people>', 'drop these relationships', list)
    .action(run(edit, 'setField'));
  tree
    .command('observe <timeline> <text>')
    .description('add a piece of evidence')
    .option('--high', 'of high significance, not medium')
    .option('--fields <fields>', 'those that it bears on', list)
    .option('--couple <person=standing>', 'dating, engaged, married or parted', pairs)
    .action(run(edit, 'observe'));
  tree
    .command('propose <timeline> <field> <value>')
    .description('take a change through the gates')
    .requiredOption('--cite <ids>', 'the evidence that it rests on', list)
    .option('--replace', 'the old value has become false')
    .option('--event <sentence>', 'for the backstory')
    .action(run(edit, 'propose'));
}

export function declareEvolution(): void {
  declareJob();
  declareTree();
}
