import type { z } from 'zod';
import { Fault } from './fault';

const ISSUES_SHOWN = 3;

/** A path as a programmer writes it: `events[2].kind`. */
function formatPath(path: readonly PropertyKey[]): string {
  return path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .replace(/^\./, '');
}

/**
 * Parses outside input, or throws a fault that names the field and the cause.
 * `where` introduces each cause: a noun, or a function of the field's path.
 */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  where: string | ((path: readonly PropertyKey[]) => string),
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;

  // Custom messages slow zod down, so only bad input is parsed with them.
  const { issues } =
    schema.safeParse(input, {
      error: (issue) => (issue.input === undefined ? 'is missing' : undefined),
    }).error ?? result.error;
  const causes = issues.slice(0, ISSUES_SHOWN).map((issue) => {
    const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
    const place = typeof where === 'string' ? where : where([...issue.path, ...unknownKey]);
    const keyRule = issue.code === 'invalid_key' ? issue.issues[0]?.message : undefined;
    return [place, formatPath(issue.path), keyRule ?? issue.message].filter(Boolean).join(': ');
  });
  if (issues.length > ISSUES_SHOWN) causes.push(`and ${issues.length - ISSUES_SHOWN} more`);
  throw new Fault('BAD_USER_INPUT', causes.join('; '));
}
