// The pages of docs/reference that the code itself gives.
import { schema } from '@mien/api';
import { TOOLS } from '@mien/server/mcp';
import { parseSettings, settingsSchema } from '@mien/settings';
import { Help, type Command } from 'commander';
import { assertObjectType, isRequiredArgument } from 'graphql';
import { isAbsolute } from 'node:path';
import type { z } from 'zod';
import { declareAll } from '../declarations/all';
import { program } from '../program';

const code = (text: string): string => `\`${text}\``;

/** Outside code, `<story>` would be read as HTML. */
const prose = (text?: string | null): string =>
  (text ?? '').replace(/\s+/g, ' ').replace(/(`.*?`)|</g, (_, kept?: string) => kept ?? '\\<');

function page(title: string, ...parts: string[]): string {
  return [`<!-- Written by "npm run schema". -->\n\n# ${title}`, ...parts].join('\n\n');
}

/** Not aligned, so that a changed row is one changed line. */
function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

export function graphqlPage(): string {
  return page(
    'GraphQL',
    'These are the operations, and what a timeline offers. Required arguments end in `!`. [The schema](../../schema/schema.graphql) has every type, the web app has an explorer at `/graphiql`, and [the guide](../guides/api.md) has keys, paging and errors.',
    ...['Query', 'Mutation', 'Subscription', 'Timeline'].flatMap((name) => [
      `## ${name}`,
      table(
        ['Field', 'Arguments', 'Returns', 'Notes'],
        Object.values(assertObjectType(schema.getType(name)).getFields())
          .sort((one, other) => one.name.localeCompare(other.name, 'en'))
          .map((field) => [
            code(field.name),
            field.args
              .map((arg) => code(arg.name + (isRequiredArgument(arg) ? '!' : '')))
              .join(' '),
            code(String(field.type)),
            prose(field.description),
          ]),
      ),
    ]),
  );
}

const help = new Help();

function optionsOf({ options }: Command): string[] {
  return options.map((option) => `${code(option.flags)} ${prose(help.optionDescription(option))}`);
}

/** A row for the command, and one for each under it. */
function commandRows(command: Command): string[][] {
  const usage = help.commandUsage(command).replace(' [options]', '');
  const details = command.registeredArguments
    .filter(({ description }) => description)
    .map((argument) => `${code(argument.name())} ${prose(help.argumentDescription(argument))}`);
  const row = [
    code(usage),
    prose(command.description()),
    [...details, ...optionsOf(command)].join('<br>'),
  ];
  return [row, ...command.commands.flatMap(commandRows)];
}

export function commandsPage(): string {
  declareAll();
  const groupOf = (command: Command): string => command.helpGroup().replace(/:$/, '') || 'Commands';
  return page(
    'The `mien` command',
    'With no settings it talks to the local server, as the owner. `MIEN_URL` and `MIEN_KEY` choose another server or key. The owner key is sent only to the local server or a loopback `MIEN_URL`.',
    optionsOf(program)
      .map((line) => `- ${line}`)
      .join('\n'),
    'With `--json`, a failure is `{"error": {"code": …, "message": …}}`, and a refused swap or revert is the API\'s union member. Progress, warnings and errors go to standard error. The exit status is 1 after an error, a refusal, a file that failed to import, or a problem that `doctor` found.',
    ...[...new Set(program.commands.map(groupOf))].flatMap((group) => [
      `## ${group}`,
      table(
        ['Command', 'Does', 'Options'],
        program.commands.filter((command) => groupOf(command) === group).flatMap(commandRows),
      ),
    ]),
  );
}

export function settingsPage(): string {
  const defaults: Record<string, unknown> = parseSettings({});
  return page(
    'Settings',
    'Settings come from the environment, and then from a `.env` file in the current folder. An empty variable counts as not set. A bad one stops the start, with its name and what is allowed. `mien doctor` prints the folders and models in use.',
    table(
      ['Variable', 'Default', 'Sets'],
      Object.entries(settingsSchema.shape).map(([name, { description }]) => {
        const value = String(defaults[name] ?? '');
        // A default folder is this machine's own.
        return [code(name), value && !isAbsolute(value) ? code(value) : '', prose(description)];
      }),
    ),
    '[Hooks](../guides/coding-agents.md#hooks) also read `MIEN_HOOK_TIMEOUT_MS`.',
  );
}

export function toolsPage(): string {
  const inputsOf = ({ shape }: z.ZodObject): string[] =>
    Object.entries<z.ZodType>(shape).map(([name, input]) =>
      code(name + (input.safeParse(undefined).success ? '' : '!')),
    );
  return page(
    'MCP tools',
    'These are the words that a model reads. Required inputs end in `!`. [The guide](../guides/coding-agents.md#mcp) connects a client.',
    table(
      ['Tool', 'Does', 'Inputs'],
      Object.entries(TOOLS).map(([name, { description, inputSchema }]) => [
        code(name),
        prose(description),
        inputsOf(inputSchema).join(' '),
      ]),
    ),
  );
}
