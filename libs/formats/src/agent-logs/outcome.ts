export const UNRESOLVED = 'the evaluation found the task unresolved';

/** One task's result, or the results of many by instance id. */
export type OutcomeReport = boolean | Map<string, boolean>;

/** An evaluation's verdict lies beside its log, under this name or path. */
export function reportNameOf(log: string): string {
  return `${log.replace(/\.[^./\\]*$/, '')}.report.json`;
}

/** A task is known by its id, or by the file's name, or by being the only one on both sides. */
export function findResult(
  report: OutcomeReport,
  ids: (string | undefined)[],
  isAlone: boolean,
): boolean | undefined {
  if (typeof report === 'boolean') return isAlone ? report : undefined;
  const named = ids.map((id) => report.get(id ?? '')).find((result) => result !== undefined);
  const isUnnamed = isAlone && report.size === 1 && ids[0] === undefined;
  return named ?? (isUnnamed ? [...report.values()][0] : undefined);
}
