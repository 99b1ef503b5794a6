// These run several times for each line of a log. A schema would cost a third of parsing the line.
import { Fault } from '@mien/faults';

export function badField(value: unknown, name: string, where: string, expected = 'text'): Fault {
  const cause = value === undefined ? 'is missing' : `must be ${expected}`;
  return new Fault('BAD_USER_INPUT', `${where}: ${name}: ${cause}`);
}

export function requiredText(value: unknown, name: string, where: string): string {
  if (typeof value === 'string') return value;
  throw badField(value, name, where);
}

export function optionalText(value: unknown, name: string, where: string): string | undefined {
  return value === undefined || value === null ? undefined : requiredText(value, name, where);
}
