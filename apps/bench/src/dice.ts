import { randomLcg, randomLogNormal } from 'd3-random';
import { createHash } from 'node:crypto';

/** Seeded chance: one seed always gives the same throws. */
export interface Dice {
  /** From 0 up to 1. */
  share(): number;
  chance(probability: number): boolean;
  /** A whole number, both ends included. */
  between(least: number, most: number): number;
  /** A positive number with a long tail, as sizes and waits have. */
  around(median: number, spread?: number): number;
  pick<Item>(items: readonly Item[]): Item;
  shuffled<Item>(items: readonly Item[]): Item[];
  weighted<Key extends string>(weights: Record<Key, number>): Key;
}

export function createDice(seed: number | string): Dice {
  const share = randomLcg(
    typeof seed === 'number' ? seed : createHash('sha256').update(seed).digest().readUInt32LE(),
  );
  const logNormal = randomLogNormal.source(share)();
  const between = (least: number, most: number): number =>
    least + Math.floor(share() * (most - least + 1));

  return {
    share,
    between,
    chance: (probability) => share() < probability,
    around: (median, spread = 0.7) => median * logNormal() ** spread,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
    shuffled: (items) =>
      items
        .map((item) => ({ item, place: share() }))
        .sort((one, other) => one.place - other.place)
        .map(({ item }) => item),
    weighted<Key extends string>(weights: Record<Key, number>) {
      const entries = Object.entries<number>(weights);
      let left = share() * entries.reduce((total, [, weight]) => total + weight, 0);
      return (entries.find(([, weight]) => (left -= weight) < 0) ?? entries[0])?.[0] as Key;
    },
  };
}
