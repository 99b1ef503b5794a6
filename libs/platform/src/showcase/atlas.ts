import { positionOn, traitsOf, type MapPlane, type Position } from '@mien/curation';
import { parseInput } from '@mien/faults';
import { facetsOfFilter, facetValue, weightAt, type ShowcaseFilter } from '@mien/lens';
import type { StoredSpecies } from '@mien/store';
import { z } from 'zod';
import { permit } from '../access/permit';
import type { Caller, Platform } from '../platform';
import { facetsFor } from './browse';
import { wholePackage, type ListedPackage } from './listed-package';
import { countPublished, published } from './published';
import { currentShowcaseTime } from './showcase-row';
import { storedVector, summaryVectors } from './summary-vectors';
import { currentAtlas, speciesIn } from './survey';

export const MAX_MAP_POINTS = 5000;

const pointCount = z.int().min(1).max(MAX_MAP_POINTS);

export interface MapPoint extends Position {
  id: string;
  summary: string;
  weight: number;
  speciesId: string | undefined;
}

export async function listSpecies(caller: Caller, profileHash?: string): Promise<StoredSpecies[]> {
  permit(caller, 'reader');
  const all = (await currentAtlas(caller))?.species ?? [];
  return all.filter((kind) => !profileHash || kind.profileHash === profileHash.toLowerCase());
}

export function sizeOfSpecies(platform: Platform, { id }: StoredSpecies): Promise<number> {
  return countPublished(platform, facetsOfFilter({ speciesId: id }));
}

/** Also for a private package. Null when no package of its profile is published. */
export async function speciesOf(
  platform: Platform,
  row: ListedPackage,
): Promise<StoredSpecies | null> {
  const [atlas, { content }] = await Promise.all([
    currentAtlas(platform),
    wholePackage(platform, row),
  ]);
  return (atlas && speciesIn(atlas, content.lens.origin.profileHash, traitsOf(content))) ?? null;
}

async function currentPlane(platform: Platform): Promise<MapPlane | null> {
  const atlas = await currentAtlas(platform);
  return atlas?.embedder === platform.embedder.model ? atlas.plane : null;
}

export async function positionOf(platform: Platform, row: ListedPackage): Promise<Position> {
  const [plane, vectors] = await Promise.all([
    currentPlane(platform),
    summaryVectors(platform, [row]),
  ]);
  return positionOn(plane, vectors.get(row._id) ?? []);
}

/** The heaviest published packages that pass a filter, each with its place. */
export async function showcaseMap(
  caller: Caller,
  { filter = {}, points }: { filter?: ShowcaseFilter; points: number },
): Promise<MapPoint[]> {
  permit(caller, 'reader');
  const limit = parseInput(pointCount, points, 'points');
  const [plane, facets, time] = await Promise.all([
    currentPlane(caller),
    facetsFor(caller, filter),
    currentShowcaseTime(caller),
  ]);
  const rows = await caller.store.packages.find({
    filter: published(facets),
    sort: { fadesAt: -1, _id: -1 },
    limit,
    project: { summary: 1, standing: 1, facets: 1, vector: 1, embedder: 1 },
  });
  return rows.map((row) => ({
    id: row._id,
    summary: row.summary,
    weight: row.standing ? weightAt(row.standing, time) : 0,
    speciesId: facetValue(row.facets ?? [], 'speciesId'),
    ...positionOn(plane, storedVector(caller, row) ?? []),
  }));
}
