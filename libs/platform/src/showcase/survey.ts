import { nearestSpecies, type Traits } from '@mien/curation';
import { facetValue, withSpecies } from '@mien/lens';
import {
  ATLAS_ID,
  type AtlasRow,
  type PackageRow,
  type Store,
  type StoredSpecies,
} from '@mien/store';
import { fit } from '../fitting/fit';
import { inTurn } from '../in-turn';
import type { Platform } from '../platform';
import { stableId } from '../stable-id';
import { countPublished, published } from './published';
import { reviseShowcase, readShowcase } from './showcase-row';
import { storedVector } from './summary-vectors';

/** A showcase up to this size is surveyed by the first read after a change, and a larger one by a job. */
const SMALL = 500;
/** The share of a large showcase that must have changed before it is surveyed again. */
const CHANGED_SHARE = 0.1;
/** How many packages stand for a profile's species, and for the map. */
const SPECIES_SAMPLE = 2000;
const MAP_SAMPLE = 300;
/** The atlas is one document. Profiles with the fewest packages go without species. */
const MAX_PROFILES = 500;
const UPDATES_AT_ONCE = 500;

type Specimen = Pick<Required<PackageRow>, '_id' | 'facets' | 'traits'>;

export function speciesIn(
  { species }: AtlasRow,
  profileHash: string | undefined,
  traits: Traits,
): StoredSpecies | undefined {
  return nearestSpecies(
    species.filter((kind) => kind.profileHash === profileHash),
    traits,
  );
}

/** Ids are hashes, so the first by id are a fair sample, and nearly the same one each time. */
function readSpecimens({ packages }: Store): Promise<Specimen[]> {
  return packages.model.find(published(), 'facets traits').sort({ _id: 1 }).lean<Specimen[]>();
}

async function findAllSpecies(
  specimens: Specimen[],
  earlier: StoredSpecies[],
  revision: number,
): Promise<StoredSpecies[]> {
  const populations = new Map<string, Traits[]>();
  for (const { facets, traits } of specimens) {
    const hash = facetValue(facets, 'profileHash') ?? '';
    if (!populations.get(hash)?.push(traits)) populations.set(hash, [traits]);
  }
  const largest = [...populations].sort(([, one], [, other]) => other.length - one.length);
  const all: StoredSpecies[] = [];
  for (const [profileHash, population] of largest.slice(0, MAX_PROFILES)) {
    const its = earlier.filter((kind) => kind.profileHash === profileHash);
    const found = await fit('findSpecies', its, population.slice(0, SPECIES_SAMPLE));
    for (const [index, kind] of found.entries())
      all.push({ ...kind, profileHash, id: kind.id ?? stableId(profileHash, revision, index) });
  }
  return all;
}

async function fitMap(
  platform: Platform,
  specimens: Specimen[],
  earlier: AtlasRow | null,
): Promise<AtlasRow['plane']> {
  const rows = await platform.store.packages.find({
    filter: { _id: { $in: specimens.slice(0, MAP_SAMPLE).map(({ _id }) => _id) } },
    sort: { _id: 1 },
    limit: MAP_SAMPLE,
    project: { vector: 1, embedder: 1 },
  });
  const vectors = rows.map((row) => Array.from(storedVector(platform, row) ?? []));
  const plane = earlier?.embedder === platform.embedder.model ? earlier.plane : null;
  return fit(
    'fitPlane',
    vectors.filter(({ length }) => length > 0),
    plane,
  );
}

/** Gives each package the facet of its species. Resolves to how many revisions that took. */
async function sortIntoSpecies(
  store: Store,
  atlas: AtlasRow,
  specimens: Specimen[],
): Promise<number> {
  const moves = specimens.flatMap(({ _id, facets, traits }) => {
    const id = speciesIn(atlas, facetValue(facets, 'profileHash'), traits)?.id;
    return id === facetValue(facets, 'speciesId') ? [] : [{ _id, facets: withSpecies(facets, id) }];
  });
  for (let start = 0; start < moves.length; start += UPDATES_AT_ONCE) {
    await reviseShowcase(store, async (revision, session) => {
      const updates = moves.slice(start, start + UPDATES_AT_ONCE).map(({ _id, facets }) => ({
        updateOne: { filter: { _id, ...published() }, update: { $set: { facets, revision } } },
      }));
      await store.packages.model.bulkWrite(updates, { session });
    });
  }
  return Math.ceil(moves.length / UPDATES_AT_ONCE);
}

/** The same showcase and atlas give the same ids, so two nodes that survey at once agree. */
async function survey(
  platform: Platform,
  earlier: AtlasRow | null,
  revision: number,
): Promise<AtlasRow> {
  const { store, embedder } = platform;
  const specimens = await readSpecimens(store);
  const atlas: AtlasRow = {
    _id: ATLAS_ID,
    revision,
    size: specimens.length,
    sorted: false,
    species: await findAllSpecies(specimens, earlier?.species ?? [], earlier?.revision ?? 0),
    plane: await fitMap(platform, specimens, earlier),
    embedder: embedder.model,
  };
  const save = (row: AtlasRow): Promise<unknown> =>
    store.atlas.model.replaceOne({ _id: ATLAS_ID }, row, { upsert: true });
  await save(atlas);
  const ownRevisions = await sortIntoSpecies(store, atlas, specimens);
  const sorted = { ...atlas, sorted: true, revision: revision + ownRevisions };
  await save(sorted);
  return sorted;
}

/** Finds the species and the map anew, if the showcase is of this kind and has changed enough. */
function surveyIf(platform: Platform, kind: 'small' | 'large'): Promise<AtlasRow | null> {
  const { store, embedder } = platform;
  return inTurn(`survey:${kind}`, async () => {
    const [atlas, { revision }] = await Promise.all([
      store.atlas.get(ATLAS_ID),
      readShowcase(store),
    ]);
    const isSound = atlas?.sorted && atlas.embedder === embedder.model;
    if (isSound && atlas.revision === revision) return atlas;
    const size = await countPublished(platform, []);
    const changes = isSound ? revision - atlas.revision + Math.abs(size - atlas.size) : Infinity;
    const isLarge = Math.max(size, atlas?.size ?? 0) > SMALL;
    const isDue = kind === 'small' ? !isLarge : isLarge && changes >= CHANGED_SHARE * size;
    return isDue ? survey(platform, atlas, revision) : atlas;
  });
}

export async function surveyIfLarge(platform: Platform): Promise<void> {
  await surveyIf(platform, 'large');
}

const reading = new WeakMap<Store, Promise<AtlasRow | null>>();

/** The species and the map. The fields of one page ask in one tick, and share one answer. */
export function currentAtlas(platform: Platform): Promise<AtlasRow | null> {
  const { store } = platform;
  async function read(): Promise<AtlasRow | null> {
    await new Promise(setImmediate);
    reading.delete(store);
    const atlas = await store.atlas.get(ATLAS_ID);
    return atlas && atlas.size > SMALL ? atlas : surveyIf(platform, 'small');
  }
  const answer = reading.get(store) ?? read();
  reading.set(store, answer);
  return answer;
}
