import { forEachChild, parse, type Command, type SyntaxNode, type Word } from 'unbash';
import { inlineScript, unwrap } from './programs';

/** Scripts are classed by their start, which bounds the cost of a huge one. */
const MAX_SCRIPT_LENGTH = 64 * 1024;
const MAX_NESTED_SHELLS = 4;

export interface SimpleCommand {
  /** The program and its arguments, without variables and wrappers in front. */
  words: readonly string[];
  /** Whether it reads the output of the command before it. */
  isPiped: boolean;
  /** The file that its standard output goes to. */
  writes?: string;
  hereDocument?: string;
}

/** Asking for a word's value has it lexed again, which a plain one can be spared. */
const valueOf = (word: Word): string => (/^[\w./=:,+-]+$/.test(word.text) ? word.text : word.value);

function describe(command: Command, isPiped: boolean): SimpleCommand {
  const words = command.name ? [valueOf(command.name)] : [];
  const simple: SimpleCommand = { words, isPiped };
  for (const part of command.suffix) {
    if (part.type === 'Word') words.push(valueOf(part));
    else if (part.type === 'HereDoc') simple.hereDocument = part.body.text;
    else if (part.type === 'Redirect' && /^&?>[>|]?$/.test(part.operator)) {
      const { descriptor, target } = part;
      const isOutput = descriptor?.type !== 'FileDescriptor' || descriptor.value === 1;
      if (isOutput && !target?.value.startsWith('/dev/')) simple.writes = target?.value;
    }
  }
  return simple;
}

/** The simple commands of a script or an argument vector, in order, looking inside `bash -c`. */
export function simpleCommands(source: string | readonly string[], depth = 0): SimpleCommand[] {
  const found: SimpleCommand[] = [];

  function add(command: SimpleCommand): void {
    const words = unwrap(command.words);
    const script = depth < MAX_NESTED_SHELLS ? inlineScript(words) : undefined;
    if (script === undefined) found.push({ ...command, words });
    else found.push(...simpleCommands(script, depth + 1));
  }

  function visit(node: SyntaxNode, isPiped: boolean): void {
    if (node.type === 'Command') add(describe(node, isPiped));
    else if (node.type === 'Pipeline')
      node.commands.forEach((part, index) => visit(part, index > 0));
    else if (node.type !== 'Word') forEachChild(node, (child) => visit(child, false));
  }

  if (typeof source === 'string') visit(parse(source.slice(0, MAX_SCRIPT_LENGTH)), false);
  else add({ words: source, isPiped: false });
  return found;
}
