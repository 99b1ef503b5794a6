import { expect, test } from '@jest/globals';
import { watchTimeline } from './watch-timeline';

async function watchWhileKeyIsRead() {
  let findNoKey = (): void => undefined;
  const key = new Promise((resolve) => (findNoKey = () => resolve(null)));
  const caller = {
    key: { workspaceId: 'home', hash: 'revoked' },
    stepFeed: { listen: () => () => undefined },
    store: { timelines: { get: async () => ({ stepCount: 0 }) }, keys: { getByHash: () => key } },
  };
  const watcher = await watchTimeline(caller, 'one');
  return { watcher, next: watcher.next(), findNoKey };
}

test('a watcher hears that its key is revoked', async () => {
  const { next, findNoKey } = await watchWhileKeyIsRead();
  findNoKey();
  await expect(next).rejects.toThrow('revoked');
});

test('one that has left meanwhile ends with no failure', async () => {
  const { watcher, next, findNoKey } = await watchWhileKeyIsRead();
  const left = watcher.return();
  findNoKey();
  await expect(Promise.all([next, left])).resolves.toMatchObject([{ done: true }, { done: true }]);
});
