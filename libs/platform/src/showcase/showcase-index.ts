import { SIGNATURE_DIMENSIONS, signatureOf } from '@mien/lens';
import type { Embedder } from '@mien/models';
import {
  createVectorIndex,
  type Hit,
  type VectorIndex,
  type VectorIndexStatus,
  type VectorQuery,
} from '@mien/search';
import type { PackageRow, Store } from '@mien/store';
import { embedOne } from '../embed-one';
import { createMirror, type Copy, type Mirror } from './mirror';
import { storedVector } from './summary-vectors';

/** Packages are near each other in what their summaries mean, or in how their sessions went. */
export type Space = 'meaning' | 'behaviour';

/** The published packages' vectors in memory, in a mirror for each space. */
export interface ShowcaseIndex {
  search(space: Space, query: VectorQuery): Promise<Hit[]>;
  /** Catches up, and says how far the index is. */
  status(space: Space): Promise<VectorIndexStatus>;
  close(): Promise<void>;
}

function copyOfVectors(
  dimensions: number,
  vectorOf: (row: PackageRow) => Float32Array | undefined,
): VectorIndex & Copy {
  const index = createVectorIndex({ dimensions });
  return {
    ...index,
    async apply(rows) {
      const entries = rows.flatMap((row) => {
        const vector = row.facets && vectorOf(row);
        return row.facets && vector ? [{ id: row._id, vector, facets: row.facets }] : [];
      });
      await index.remove(rows.filter(({ facets }) => !facets).map(({ _id }) => _id));
      await index.upsert(entries);
    },
  };
}

export function createShowcaseIndex(store: Store, embedder: Embedder): ShowcaseIndex {
  const mirrors: Record<Space, Mirror<VectorIndex>> = {
    meaning: createMirror(store, {
      fields: ['vector', 'embedder'],
      // Only the model can say how long its vectors are.
      open: async () =>
        copyOfVectors((await embedOne(embedder, 'a')).length, (row) =>
          storedVector({ embedder }, row),
        ),
    }),
    behaviour: createMirror(store, {
      fields: ['emotionProfile', 'stateDistribution', 'patternDistribution'].map(
        (part) => `content.lens.${part}`,
      ),
      open: () => copyOfVectors(SIGNATURE_DIMENSIONS, (row) => signatureOf(row.content.lens)),
    }),
  };
  return {
    search: (space, query) => mirrors[space].use((index) => index.search(query)),
    status: (space) => mirrors[space].use((index) => index.status()),
    async close() {
      await Promise.all(Object.values(mirrors).map((mirror) => mirror.close()));
    },
  };
}
