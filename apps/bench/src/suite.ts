export interface SuiteOptions {
  /** A file or folder of outside data, for a suite that reads one. */
  data?: string;
  /** Replaces the suite's usual number of items, for a trial. */
  size?: number;
  progress: (message: string) => void;
}

export interface SuiteResult {
  /** `ratios` says, by name, how many times better Mien did than a peer. */
  json: { ratios?: Record<string, number>; [figure: string]: unknown };
  /** Markdown. `--write` puts it into docs/benchmarks.md as it is. */
  text: string;
  /** One sentence for each target that was missed. Any makes the command fail. */
  missed?: string[];
}

export interface Suite {
  run(options: SuiteOptions): Promise<SuiteResult>;
}
