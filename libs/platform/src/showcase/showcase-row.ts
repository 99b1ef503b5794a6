import { expiresAt, fadesAt, showcaseTime, trendAt, weightAt, type Standing } from '@mien/lens';
import {
  SHOWCASE_ID,
  type PackageRow,
  type ShowcaseRow,
  type Store,
  type Transaction,
} from '@mien/store';
import { inTurn } from '../in-turn';
import { orNotFound } from '../not-found';
import type { Platform } from '../platform';
import type { ListedPackage } from './listed-package';

export async function createShowcase({
  store,
  now,
}: Pick<Platform, 'store' | 'now'>): Promise<void> {
  const start = { tickedAt: now(), timeMs: 0, revision: 0 };
  await store.showcase.model.updateOne(
    { _id: SHOWCASE_ID },
    { $setOnInsert: start },
    { upsert: true },
  );
}

export async function readShowcase(store: Store): Promise<ShowcaseRow> {
  return orNotFound(await store.showcase.get(SHOWCASE_ID), 'showcase', SHOWCASE_ID);
}

export async function currentShowcaseTime({ store, now }: Platform): Promise<number> {
  return showcaseTime(await readShowcase(store), now());
}

async function takeNext(
  { showcase }: Store,
  counter: 'revision' | 'uses',
  session: Transaction,
): Promise<number> {
  const row = await showcase.model
    .findByIdAndUpdate(
      SHOWCASE_ID,
      { $inc: { [counter]: 1 } },
      { session, returnDocument: 'after' },
    )
    .lean<Required<ShowcaseRow>>();
  return orNotFound(row, 'showcase', SHOWCASE_ID)[counter];
}

/** Every transaction that adds, changes or removes packages takes one, which puts them in one order. */
export function nextRevision(store: Store, session: Transaction): Promise<number> {
  return takeNext(store, 'revision', session);
}

/** A transaction with the next revision. Those of one process wait in turn, which spares them retries. */
export function reviseShowcase<Result>(
  store: Store,
  work: (revision: number, session: Transaction) => Promise<Result>,
): Promise<Result> {
  return inTurn('showcase', () =>
    store.transact(async (session) => work(await nextRevision(store, session), session)),
  );
}

/** The same for one that counts a use, and so changes only a standing. */
export function nextUse(store: Store, session: Transaction): Promise<number> {
  return takeNext(store, 'uses', session);
}

/** A standing, with the fields that follow from it. Examples fade but never expire. */
export function standingFields(
  { example }: Pick<PackageRow, 'example'>,
  standing: Standing,
): Partial<PackageRow> {
  return {
    standing,
    fadesAt: fadesAt(standing),
    ...(!example && { expiresAt: expiresAt(standing) }),
  };
}

function atThisTime(
  measure: (standing: Standing, time: number) => number,
): (platform: Platform, row: ListedPackage) => number | Promise<number> {
  return (platform, { standing, seenAt }) => {
    if (!standing) return 0;
    if (seenAt !== undefined) return measure(standing, seenAt);
    return currentShowcaseTime(platform).then((time) => measure(standing, time));
  };
}

export const weightOf = atThisTime(weightAt);
export const trendOf = atThisTime(trendAt);
