import { traitsOf } from '@mien/curation';
import { parseInput } from '@mien/faults';
import { facetsOf, standingOnPublishing, summarySchema, withSpecies } from '@mien/lens';
import { ATLAS_ID, packVector, type AtlasRow, type Filter, type PackageRow } from '@mien/store';
import { permit } from '../access/permit';
import { embedOne } from '../embed-one';
import { orNotFound } from '../not-found';
import { requireOwnPackage } from '../packages/packages';
import type { Caller, Platform } from '../platform';
import { currentShowcaseTime, reviseShowcase, standingFields } from './showcase-row';
import { speciesIn } from './survey';

export interface Placement {
  vector: Float32Array;
  embedder: string;
  revision: number;
  showcaseTime: number;
  now: number;
  atlas?: AtlasRow | null;
}

/** The fields that put a package in the showcase. Publishing a published one renews nothing. */
export function listingFields(row: PackageRow, placement: Placement): Partial<PackageRow> {
  const { vector, embedder, revision, showcaseTime, now, atlas } = placement;
  const traits = traitsOf(row.content);
  const species = atlas && speciesIn(atlas, row.content.lens.origin.profileHash, traits);
  return {
    status: 'published',
    summary: row.summary,
    publishedAt: row.publishedAt ?? new Date(now),
    facets: withSpecies(facetsOf(row, row.example), species?.id),
    traits,
    vector: packVector(vector),
    embedder,
    revision,
    ...(row.status !== 'published' &&
      standingFields(row, standingOnPublishing(row.standing, showcaseTime))),
  };
}

export async function putInShowcase(
  platform: Platform,
  id: string,
  summary: string,
): Promise<PackageRow> {
  const { store, embedder } = platform;
  const [vector, showcaseTime, atlas] = await Promise.all([
    embedOne(embedder, summary),
    currentShowcaseTime(platform),
    store.atlas.get(ATLAS_ID),
  ]);
  return reviseShowcase(store, async (revision, session) => {
    const found = await store.packages.model.findById(id).session(session).lean<PackageRow>();
    const row = { ...orNotFound(found, 'package', id), summary };
    const placement = {
      vector,
      embedder: embedder.model,
      revision,
      showcaseTime,
      now: platform.now(),
      atlas,
    };
    const fields = listingFields(row, placement);
    await store.packages.model.updateOne({ _id: id }, { $set: fields }, { session });
    return { ...row, ...fields };
  });
}

/** Takes published packages out of the showcase and its indexes. Their owners keep them. */
export async function takeOutOfShowcase(
  { store }: Platform,
  filter: Filter,
  status: 'withdrawn' | 'expired',
): Promise<void> {
  await reviseShowcase(store, async (revision, session) => {
    await store.packages.model.updateMany(
      { ...filter, status: 'published' },
      {
        $set: { status, revision },
        $unset: { facets: 1, traits: 1, expiresAt: 1, vector: 1, embedder: 1 },
      },
      { session },
    );
  });
}

/** Shows a package to every workspace of the installation, optionally in the author's words. */
export async function publishPackage(
  caller: Caller,
  id: string,
  summary?: string,
): Promise<PackageRow> {
  permit(caller, 'writer');
  const row = await requireOwnPackage(caller, id);
  return putInShowcase(caller, id, parseInput(summarySchema, summary ?? row.summary, 'summary'));
}

export async function withdrawPackage(caller: Caller, id: string): Promise<PackageRow> {
  permit(caller, 'writer');
  await takeOutOfShowcase(caller, { _id: id, workspaceId: caller.key.workspaceId }, 'withdrawn');
  return requireOwnPackage(caller, id);
}
