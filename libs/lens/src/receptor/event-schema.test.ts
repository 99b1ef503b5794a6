import { expect, test } from '@jest/globals';
import { agentEventSchema } from './event-schema';

test('an event succeeds unless told otherwise, and keeps no other field', () => {
  expect(agentEventSchema.parse({ kind: 'shell', command: 'ls' })).toEqual({
    kind: 'shell',
    outcome: 'ok',
  });
});

test.each([
  ['.\\src\\cart.ts', 'src/cart.ts'],
  ['./src/cart.ts', 'src/cart.ts'],
  ['C:\\Users\\name\\cart.ts', undefined],
  ['\\\\server\\share\\cart.ts', undefined],
  ['.//etc/passwd', undefined],
])('the path %s becomes %s', (path, kept) => {
  expect(agentEventSchema.parse({ kind: 'edit', path }).path).toBe(kept);
});

test.each([
  { at: -1 },
  { at: 1e16 },
  { at: NaN },
  { kind: 'rm -rf' },
  { outcome: 'fine' },
  { memoryId: 'text' },
])('%j is refused', (part) => {
  expect(agentEventSchema.safeParse({ kind: 'edit', ...part }).success).toBe(false);
});
