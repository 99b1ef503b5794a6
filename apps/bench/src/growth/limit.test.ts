import { expect, test } from '@jest/globals';
import { limitOf, type Costs, type Growth } from './limit';

function passes(growth: Growth, cost: (size: number) => number): boolean {
  const costs: Costs = [cost(0), cost(1), cost(10)];
  return costs[2] <= limitOf(costs, growth, 10);
}

test('a cost that outgrows its job is found, also beside a large fixed one', () => {
  expect(passes('linear', (size) => 5000 + 100 * size)).toBe(true);
  expect(passes('linear', (size) => 5000 + 100 * size + 10 * size ** 2)).toBe(false);
  expect(passes('constant', (size) => 10 + Math.log1p(size))).toBe(true);
  expect(passes('constant', (size) => 10 + 3 * size)).toBe(false);
});
