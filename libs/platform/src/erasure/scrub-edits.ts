import type { Redactor } from '@mien/psyche';
import type { StepRow, Store, Transaction } from '@mien/store';
import { rewriteHistory } from './rewrite-history';

/** Keys are made of names, so these must stay as they are. */
const NAMING_FIELDS = ['name', 'key', 'links', 'path'];

function mapTexts<Value>(value: Value, map: (text: string) => string): Value {
  if (typeof value === 'string') return map(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, map)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([field, item]) => [
    field,
    NAMING_FIELDS.includes(field) ? item : mapTexts(item, map),
  ]);
  return Object.fromEntries(entries) as Value;
}

/** Takes quotes out of the beliefs, facts and other texts that were set by hand. */
export async function scrubEdits(
  store: Store,
  { workspaceId, timelineIds }: { workspaceId: string; timelineIds: string[] },
  { quotes }: Redactor,
  session: Transaction,
): Promise<void> {
  const edits = store.steps.model.collection.find<Pick<StepRow, 'number' | 'changes'>>(
    { workspaceId, timelineId: { $in: timelineIds }, 'detail.kind': 'edit' },
    { session, projection: { number: 1, changes: 1 } },
  );
  const scrubbed = new Map<string, string>();
  let step = Infinity;
  for await (const { number, changes } of edits) {
    mapTexts(
      changes.map(({ to }) => to),
      (text) => {
        const rest = quotes(text);
        if (rest === text) return text;
        scrubbed.set(text, rest);
        step = Math.min(step, number);
        return text;
      },
    );
  }
  if (scrubbed.size === 0) return;
  const rewrite = <Value>(value: Value): Value =>
    mapTexts(value, (text) => scrubbed.get(text) ?? text);
  await rewriteHistory(store, { workspaceId, timelineIds, step }, rewrite, session);
}
