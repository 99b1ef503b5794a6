import type { Client } from '@mien/client';
import type { Settings } from '@mien/settings';
import type { FileSample } from '../read-file';
import type { Report } from '../report';

/** The options of `mien import`. */
export interface ImportOptions {
  timeline?: string;
  character?: string;
  user?: string;
  analyse?: boolean;
}

/** One thing that a file held, and what became of it. Further fields are printed with `--json`. */
export interface Imported {
  status: 'imported' | 'unchanged' | 'skipped' | 'failed';
  /** What was made, for the table and for `--quiet`. */
  id?: string;
  detail: string;
  kind?: string;
  timelineId?: string;
  [field: string]: unknown;
}

/** What the module of a kind of file exports. */
export interface FileReader {
  inspect(sample: FileSample): Promise<Report>;
  importFile(
    client: Client,
    sample: FileSample,
    options: ImportOptions,
    settings: Settings,
  ): AsyncIterable<Imported>;
}
