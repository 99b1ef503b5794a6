import { findColumns, type Columns } from './columns';
import { tidy } from './draft';

export interface TableHeader {
  line: number;
  /** Where the rows begin. */
  end: number;
  delimiter: string;
  names: string[];
  columns: Columns;
  title?: string;
}

const DELIMITERS = [',', '\t', ';', '|'];
/** What a spreadsheet or an export writes above a table about the file itself. */
const NO_TITLE = /^(sep=|(exported|generated|created|date|source|author)( \w+)?[:,])/i;
const LINES_SEARCHED = 30;
const MAX_HEADER_LENGTH = 10_000;

function cellsOf(line: string, delimiter: string): string[] {
  const cells = line.split(delimiter).map((cell) => tidy(tidy(cell).replace(/^"(.*)"$/, '$1')));
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}

/** The first line that names a speaker and a text column or, if none does, one of the two. */
export function findHeader(text: string): TableHeader | undefined {
  const lines = text.split('\n', LINES_SEARCHED);
  let end = 0;
  const headers = lines.flatMap((line, index) => {
    end += line.length + 1;
    if (line.length > MAX_HEADER_LENGTH) return [];
    return DELIMITERS.map((delimiter) => {
      const names = cellsOf(line, delimiter);
      return { line: index + 1, end, delimiter, names, columns: findColumns(names) };
    });
  });
  const header =
    headers.find(isComplete) ??
    headers.find(({ names, columns }) => names.length > 1 && (columns.speaker ?? columns.text));
  if (!header) return undefined;
  const title = lines
    .slice(0, header.line - 1)
    .map((line) => cellsOf(line, header.delimiter))
    // A line that starts in a later column is the upper row of the header.
    .map((cells) => (cells[0] ? cells.join(', ').replace(/^#+ */, '') : ''))
    .find((line) => line && !NO_TITLE.test(line));
  return { ...header, title };
}

export function isComplete({ columns }: Pick<TableHeader, 'columns'>): boolean {
  return Boolean(columns.speaker && columns.text);
}
