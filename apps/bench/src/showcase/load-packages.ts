import {
  CODING_PROFILE,
  countUse,
  DAY_MS,
  distilEvents,
  standingOnPublishing,
  type ExperiencePackage,
} from '@mien/lens';
import { listingFields, nextRevision, packageIdOf, stableId } from '@mien/platform';
import type { PackageRow, Store } from '@mien/store';
import { createDice, type Dice } from '../dice';
import { generateSession } from './generated-session';
import type { CachedEmbedder } from '../vector-cache';

export interface Loaded {
  packages: number;
  /** Includes those that the gates rejected. */
  sessions: number;
  distinctSummaries: number;
}

const BATCH_SIZE = 1000;
const AUTHORS = 1000;

/** All were published within the grace period, so that none expires during the run. */
const OLDEST_MS = 10 * DAY_MS;

/** A private package with a past: some were adopted, a few of them often. */
function draftRow(
  experiencePackage: ExperiencePackage,
  author: number,
  dice: Dice,
  now: number,
): PackageRow {
  const workspaceId = stableId('author', ((author - 1) % AUTHORS) + 1);
  const age = dice.between(0, OLDEST_MS);
  let standing = standingOnPublishing(undefined, -age);
  for (let uses = Math.floor(dice.around(0.4, 1.3)); uses > 0; uses--) {
    standing = countUse(standing, 'adoption', false, 0);
  }
  return {
    _id: packageIdOf(workspaceId, experiencePackage),
    workspaceId,
    ...experiencePackage,
    example: false,
    status: 'private',
    createdAt: new Date(now - age),
    publishedAt: new Date(now - age),
    standing,
  };
}

/** Puts generated sessions through the receptor and the gates, and has `copies` authors publish each that passes. */
export async function loadPackages(
  { store, embedder }: { store: Store; embedder: CachedEmbedder },
  size: number,
  progress: (message: string) => void,
  copies = 1,
): Promise<Loaded> {
  const dice = createDice(1);
  const now = Date.now();
  const summaries = new Set<string>();
  let sessions = 0;

  const drafted: PackageRow[] = [];
  function nextRow(): PackageRow {
    while (drafted.length === 0) {
      sessions++;
      const { events, facts } = generateSession(dice);
      const { experiencePackage } = distilEvents(CODING_PROFILE, events, facts);
      if (!experiencePackage) continue;
      const first = dice.between(1, AUTHORS);
      for (let author = first; author < first + copies; author++)
        drafted.push(draftRow(experiencePackage, author, dice, now));
    }
    return drafted.pop() as PackageRow;
  }

  for (let loaded = 0; loaded < size; loaded += BATCH_SIZE) {
    if (loaded % (5 * BATCH_SIZE) === 0) progress(`Publishing packages: ${loaded} of ${size}`);
    const rows = Array.from({ length: Math.min(BATCH_SIZE, size - loaded) }, nextRow);
    const vectors = await embedder.embed(rows.map(({ summary }) => summary));
    const revision = await store.transact((session) => nextRevision(store, session));
    const placement = { embedder: embedder.model, revision, showcaseTime: 0, now };
    const listed = rows.map((row, index) => ({
      ...row,
      ...listingFields(row, { ...placement, vector: vectors[index] as Float32Array }),
    }));
    await store.packages.model.insertMany(listed, { lean: true });
    for (const { summary } of rows) summaries.add(summary);
  }
  return { packages: size, sessions, distinctSummaries: summaries.size };
}
