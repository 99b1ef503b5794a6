import { SETTLED, type Filter, type PackageRow, type ShowcaseRow, type Store } from '@mien/store';
import { readShowcase } from './showcase-row';

const BATCH_SIZE = 1000;

/** What one process keeps of the published packages. */
export interface Copy {
  /** Takes in packages that have changed. Those without facets have left the showcase. */
  apply(rows: PackageRow[]): Promise<void> | void;
  close?(): Promise<void>;
}

export interface Original<Kept extends Copy> {
  /** The fields that the copy needs, beside the facets. */
  fields: string[];
  /** Whether a use, which changes only a package's standing, matters to it. */
  followsUses?: boolean;
  open(): Promise<Kept> | Kept;
}

/** A copy is loaded on first use and catches up before every use, so no node answers from an old showcase. */
export interface Mirror<Kept> {
  use<Result>(
    work: (copy: Kept, showcase: ShowcaseRow) => Promise<Result> | Result,
  ): Promise<Result>;
  state(): 'unused' | 'loading' | 'loaded';
  close(): Promise<void>;
}

type Position = Required<Pick<ShowcaseRow, 'revision' | 'uses'>>;

interface Loaded<Kept> {
  copy: Promise<Kept>;
  epoch?: string;
  /** Nothing until all is loaded. */
  position?: Position;
  /** The furthest that any use has seen the showcase. */
  latest: Position;
  copying?: Promise<void>;
}

function isBehind(position: Position | undefined, other: Position): boolean {
  return !position || position.revision < other.revision || position.uses < other.uses;
}

export function createMirror<Kept extends Copy>(
  store: Store,
  { fields, followsUses, open }: Original<Kept>,
): Mirror<Kept> {
  const projection = Object.fromEntries(['facets', ...fields].map((field) => [field, 1]));
  let loaded: Loaded<Kept> | undefined;

  function changedSince(position: Position | undefined): Filter {
    if (!position) return { status: 'published', revision: { $gt: 0 } };
    const revised = { revision: { $gt: position.revision } };
    return followsUses ? { $or: [revised, { lastUse: { $gt: position.uses } }] } : revised;
  }

  async function copyChanges(mirror: Loaded<Kept>): Promise<void> {
    const { position: from, latest: to } = mirror;
    const copy = await mirror.copy;
    const options = { ...SETTLED, projection, batchSize: BATCH_SIZE };
    const cursor = store.packages.model.collection.find<PackageRow>(changedSince(from), options);
    for await (const row of cursor) await copy.apply([row, ...cursor.readBufferedDocuments()]);
    mirror.position = to;
  }

  async function drop(mirror: Loaded<Kept> | undefined): Promise<void> {
    if (loaded === mirror) loaded = undefined;
    await mirror?.copy.then(
      (copy) => copy.close?.(),
      () => undefined,
    );
  }

  return {
    async use(work) {
      const showcase = await readShowcase(store);
      const { epoch, revision, uses = 0 } = showcase;
      if (loaded && loaded.epoch !== epoch) await drop(loaded);
      const seen = { revision, uses: followsUses ? uses : 0 };
      const mirror = (loaded ??= { copy: (async () => open())(), epoch, latest: seen });
      if (isBehind(mirror.latest, seen)) mirror.latest = seen;
      try {
        while (isBehind(mirror.position, seen))
          await (mirror.copying ??= copyChanges(mirror).finally(
            () => (mirror.copying = undefined),
          ));
        return await work(await mirror.copy, showcase);
      } catch (error) {
        // It may be half loaded or its worker may have died. The next use loads it afresh.
        await drop(mirror);
        throw error;
      }
    },
    state: () => (loaded?.position ? 'loaded' : loaded ? 'loading' : 'unused'),
    close: () => drop(loaded),
  };
}
