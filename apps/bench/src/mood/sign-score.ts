import { mean } from '@mien/lens';
import { isSorrowful, type Comment } from './emotion-data';

export interface SignScore {
  /** The share of wholly positive or wholly negative comments whose valence has their sign. */
  right: number;
  /** The share of sorrowful comments that are not read as negative. */
  missed: number;
}

/** A valence of 0 takes no side, so it is never right. */
export function scoreSigns(rows: (Comment & { valence: number })[]): SignScore {
  const sided = rows.filter(({ sign }) => sign !== 0);
  return {
    right: mean(sided.map(({ sign, valence }) => Number(Math.sign(valence) === sign))),
    missed: mean(sided.filter(isSorrowful).map(({ valence }) => Number(valence >= 0))),
  };
}

/** Pearson's correlation. */
export function correlation(pairs: [number, number][]): number {
  const first = mean(pairs.map(([one]) => one));
  const second = mean(pairs.map(([, other]) => other));
  const centred = pairs.map(([one, other]) => [one - first, other - second] as const);
  const moment = (left: 0 | 1, right: 0 | 1): number =>
    mean(centred.map((pair) => pair[left] * pair[right]));
  return moment(0, 1) / Math.sqrt(moment(0, 0) * moment(1, 1));
}
