import { LOG_SHAPES } from '../commands/generated-calls';
import { figureTable, whole } from '../figure-table';
import type { SuiteOptions, SuiteResult } from '../suite';
import type { Latency } from '../timing';
import { measureImport, type ImportFigures } from './measure-import';
import { LIMIT } from './measure-search';
import { measureShowcase, type ShowcaseFigures } from './measure-showcase';

const PACKAGES = 100_000;
const MIN_RECALL = 0.95;
const MAX_IMPORT_MB = 300;
const DEEP = 5000;

/** A trial with fewer packages imports smaller logs too. */
const LOG_BYTES_PER_PACKAGE = 1000;

export interface Figures extends ShowcaseFigures {
  logMb: number;
  imports: (ImportFigures & { log: string })[];
}

const spread = (latency?: Latency): string =>
  latency ? `${whole(latency.p50)} / ${whole(latency.p95)}` : '';

const addedMb = ({ cliAddedMb, serverAddedMb }: ImportFigures): number =>
  cliAddedMb + serverAddedMb;

export function missedTargets({
  searches,
  imports,
}: Pick<Figures, 'searches' | 'imports'>): string[] {
  return [
    ...searches
      .filter(({ recall }) => !(recall >= MIN_RECALL))
      .map(
        ({ filter, recall }) =>
          `recall with the filter "${filter}" is ${recall.toFixed(3)}, under ${MIN_RECALL}.`,
      ),
    ...imports
      .filter((figures) => !(addedMb(figures) < MAX_IMPORT_MB))
      .map(
        (figures) =>
          `the log of ${figures.log} added ${whole(addedMb(figures))} MB; the limit is ${MAX_IMPORT_MB}.`,
      ),
  ];
}

/** A row for each filter, and one more where its list is long enough to have a deep page. */
function pagesTable({ pages, counts }: Figures): string {
  const orders = [...new Set(pages.map(({ order }) => `By ${order}`))];
  return figureTable(
    ['Page, filter', 'Matches', ...orders, '`totalCount`'],
    counts.flatMap((count) => {
      const own = pages.filter(({ filter }) => filter === count.filter);
      const first = [
        count.filter,
        whole(count.matches),
        ...own.map((row) => spread(row.first)),
        spread(count),
      ];
      const deep = [`${count.filter}, deep`, '', ...own.map((row) => spread(row.deep)), ''];
      return own.some(({ depth }) => depth >= DEEP) ? [first, deep] : [first];
    }),
  );
}

function describe(figures: Figures): string {
  const { searches, imports, memoryMb } = figures;
  return [
    `${whole(figures.packages)} packages from ${whole(figures.sessions)} sessions, ` +
      `with ${whole(figures.distinctSummaries)} distinct summaries. Times are p50 / p95 in ms.`,
    figureTable(
      ['Search, filter', 'Matches', `Recall@${LIMIT}`, 'Worst', 'Time'],
      searches.map((row) => [
        row.filter,
        whole(row.matches),
        row.recall.toFixed(3),
        row.worstRecall.toFixed(1),
        spread(row),
      ]),
    ),
    pagesTable(figures),
    figureTable(
      ['Start and memory', ''],
      [
        [
          'First search, with loading the model and the index',
          `${whole(figures.firstSearchMs / 1000)} s`,
        ],
        ['First page by similarity', `${whole(figures.firstSimilarMs / 1000)} s`],
        ['Until the graph is complete', `${whole(figures.settledSeconds)} s`],
        ['Server memory at the start', `${whole(memoryMb.started)} MB`],
        ['With the model, searching the examples alone', `${whole(figures.emptyServerMb)} MB`],
        ['With the model and both indexes of all packages', `${whole(memoryMb.loaded)} MB`],
      ],
    ),
    figureTable(
      [`Import of ${figures.logMb} MB`, 'Calls', 'Seconds', 'CLI, added MB', 'Server, added MB'],
      imports.map((row) => [
        row.log,
        whole(row.toolCalls),
        row.seconds.toFixed(1),
        whole(row.cliAddedMb),
        whole(row.serverAddedMb),
      ]),
    ),
  ].join('\n');
}

export async function run({ size = PACKAGES, progress }: SuiteOptions): Promise<SuiteResult> {
  const logBytes = Math.min(size, PACKAGES) * LOG_BYTES_PER_PACKAGE;
  // Imports come first: peaks can be measured only while this process is small.
  const imports: Figures['imports'] = [];
  for (const [log, medianOutput] of Object.entries(LOG_SHAPES)) {
    progress(`Importing a log of ${log}`);
    imports.push({ log, ...(await measureImport(logBytes, medianOutput)) });
  }
  const figures = { ...(await measureShowcase(size, progress)), logMb: logBytes / 1e6, imports };
  return { json: { ...figures }, text: describe(figures), missed: missedTargets(figures) };
}
