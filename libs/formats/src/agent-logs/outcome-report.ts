import { Fault } from '@mien/faults';
import { z } from 'zod';
import type { LogSource } from '../json/log-source';
import { readJson } from '../json/read-json';
import type { OutcomeReport } from './outcome';

const result = z.object({ resolved: z.boolean() }).transform(({ resolved }) => resolved);
const ids = z.array(z.string());
const outcomeReport = z.union([
  result,
  z
    .object({ resolved_ids: ids, unresolved_ids: ids })
    .transform(
      ({ resolved_ids, unresolved_ids }) =>
        new Map([
          ...resolved_ids.map((id) => [id, true] as const),
          ...unresolved_ids.map((id) => [id, false] as const),
        ]),
    ),
  z
    .record(z.string(), result)
    .transform((results) => new Map(Object.entries(results)))
    .refine(({ size }) => size > 0),
]);

/** Reads no further than the first value, or the first item of a log's list. */
export async function readOutcomeReport(source: LogSource): Promise<OutcomeReport> {
  const options = { lists: ['history', 'trajectory'], onNotice: (): void => undefined };
  for await (const [first] of readJson(source, options)) {
    if (!first) continue;
    const report = outcomeReport.safeParse(first.value);
    if (report.success) return report.data;
    break;
  }
  throw new Fault(
    'BAD_USER_INPUT',
    `${source.name}: not an outcome report; expected "resolved": true or false, at the top or under each instance id`,
  );
}

export async function isOutcomeReport(source: LogSource): Promise<boolean> {
  try {
    await readOutcomeReport(source);
    return true;
  } catch (error) {
    if (error instanceof Fault) return false;
    throw error;
  }
}
