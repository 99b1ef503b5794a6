import { keyOf } from '@mien/psyche';
import type { Store, Transaction } from '@mien/store';
import { rewriteHistory, type Rewrite } from './rewrite-history';

interface Wording {
  name: string;
  statement: string;
}

export interface Rewording {
  /** The step at which the belief emerged, and the timelines that have that step. */
  step: number;
  timelineIds: string[];
  from: Wording;
  to: Wording;
}

/** Rewords a belief wherever a state or a step has it. Its key is made of its name, so that changes too. */
function createRewriter({ from, to }: Rewording): Rewrite {
  const [oldKey, newKey] = [keyOf(from.name), keyOf(to.name)];
  const inPath = new RegExp(`(?<=beliefs[./])${oldKey}(?=$|[./])`);

  function rewriteText(text: string, field: string): string {
    if (field === 'path') return text.replace(inPath, newKey);
    if (field === 'name') return text === from.name ? to.name : text;
    if (field === 'key' || field === 'links') return text === oldKey ? newKey : text;
    return text === from.statement ? to.statement : text;
  }

  function rewrite(value: unknown, field: string): unknown {
    if (typeof value === 'string') return rewriteText(value, field);
    if (Array.isArray(value)) return value.map((item) => rewrite(item, field));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [
        field === 'beliefs' && name === oldKey ? newKey : name.replace(inPath, newKey),
        rewrite(item, name),
      ]),
    );
  }
  return <Value>(value: Value) => rewrite(value, '') as Value;
}

/** A belief that emerged from a message has its words in changes, snapshots and heads. */
export function rewordBelief(
  store: Store,
  workspaceId: string,
  rewording: Rewording,
  session: Transaction,
): Promise<void> {
  return rewriteHistory(store, { workspaceId, ...rewording }, createRewriter(rewording), session);
}
