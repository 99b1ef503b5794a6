import type { ShowcaseClock } from '@mien/lens';
import { defineSchema, requiredNumber } from './define-schema';

export const SHOWCASE_ID = 'showcase';

/** The showcase's one row. */
export interface ShowcaseRow extends ShowcaseClock {
  _id: string;
  /** Rises with each transaction that adds or removes packages, in the order of their commits. */
  revision: number;
  /** Rises in the same way with each use that is counted. */
  uses?: number;
  /** New with each restore, after which no earlier revision means anything. */
  epoch?: string;
}

export const showcaseSchema = defineSchema<ShowcaseRow>('showcase', {
  tickedAt: requiredNumber,
  timeMs: requiredNumber,
  revision: requiredNumber,
  uses: Number,
  epoch: String,
});
