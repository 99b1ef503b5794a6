import { Fault } from '@mien/faults';
import type { AnyRow, Table } from '@mien/store';

export function damaged(place: string, cause: string): Fault {
  return new Fault('BAD_USER_INPUT', `${place}: ${cause}.`);
}

/** Refuses a row that its collection would not take. */
export async function checkRow(
  model: Table<AnyRow>['model'] | undefined,
  row: AnyRow,
  place: string,
): Promise<void> {
  if (!model) throw damaged(place, 'the row is of no collection that Mien has');
  try {
    await model.validate(row);
  } catch (error) {
    throw damaged(place, (error as Error).message.slice(0, 300).replace(/\.$/, ''));
  }
}
