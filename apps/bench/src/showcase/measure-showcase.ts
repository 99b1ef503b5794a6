import type { Store } from '@mien/store';
import { withMiniLm } from '../memory/mini-lm';
import { withScratchDatabase } from '../scratch-database';
import { withScratchServer, type ScratchServer } from '../scratch-server';
import { timed } from '../timing';
import { readCandidates } from './exact-scan';
import { loadPackages, type Loaded } from './load-packages';
import { measureCounts, measurePages, type CountFigures, type PageFigures } from './measure-pages';
import { measureSearch, SEARCH_FILTERS, type Query, type SearchFigures } from './measure-search';
import { searchSentences } from './sentences';
import { fetchPage } from './showcase-page';

const SENTENCES = 100;

type Progress = (message: string) => void;

interface ServerFigures {
  /** Both include loading an index from the database; the former also loads the model. */
  firstSearchMs: number;
  firstSimilarMs: number;
  /** From the first search until the server had nothing left to do. */
  settledSeconds: number;
  searches: SearchFigures[];
  pages: PageFigures[];
  counts: CountFigures[];
  memoryMb: { started: number; loaded: number };
}

export interface ShowcaseFigures extends Loaded, ServerFigures {
  /** The memory of a server that has searched the examples alone. */
  emptyServerMb: number;
}

async function measureServer(
  { client, memory, idle }: ScratchServer,
  { store, queries, progress }: { store: Store; queries: Query[]; progress: Progress },
): Promise<ServerFigures> {
  const started = (await memory()).now;
  const candidates = await readCandidates(store);
  const similarTo = candidates.at(-1)?.id ?? '';
  const scan = { queries, candidates };

  progress('Searching while the graph is built');
  const firstSearch = await timed(() => fetchPage(client, { search: 'a first search' }));
  const start = performance.now();
  const early = await measureSearch(client, 'none', scan);
  await idle();
  const searches = [{ ...early, filter: 'none, while the graph is built' }];
  const settledSeconds = (performance.now() - start) / 1000;

  for (const name of Object.keys(SEARCH_FILTERS)) {
    progress(`Searching with the filter: ${name}`);
    searches.push(await measureSearch(client, name, scan));
  }
  progress('Turning pages');
  const firstSimilar = await timed(() => fetchPage(client, { similarTo }));
  const pages = await measurePages(client, similarTo);
  const counts = await measureCounts(client);
  const loaded = (await memory()).now;
  return {
    firstSearchMs: firstSearch.ms,
    firstSimilarMs: firstSimilar.ms,
    settledSeconds,
    searches,
    pages,
    counts,
    memoryMb: { started, loaded },
  };
}

/** Fills a database of its own with `size` packages, and starts a server on it. */
export function measureShowcase(size: number, progress: Progress): Promise<ShowcaseFigures> {
  return withScratchDatabase(progress, async (store, database) => {
    // The first start also sets the database up and publishes the examples.
    const emptyServerMb = await withScratchServer(async ({ client, memory }) => {
      await fetchPage(client, { search: 'anything' });
      return (await memory()).now;
    }, database);

    const sentences = searchSentences(SENTENCES);
    const { loaded, vectors } = await withMiniLm(
      progress,
      async (embedder) => ({
        loaded: await loadPackages({ store, embedder }, size, progress),
        vectors: await embedder.embed(sentences),
      }),
      'summaries',
    );
    const queries = vectors.map((vector, row) => ({ sentence: sentences[row] as string, vector }));
    const figures = await withScratchServer(
      (server) => measureServer(server, { store, queries, progress }),
      database,
    );
    return { ...loaded, emptyServerMb, ...figures };
  });
}
