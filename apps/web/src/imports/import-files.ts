import { createClient } from '@mien/client';
import {
  CONVOKIT_SIDE_FILES,
  FILE_HEAD_BYTES,
  fileKindOf,
  isOutcomeReport,
  reportNameOf,
} from '@mien/formats';
import { importCardFile } from './import-card';
import { importLog, sourceOf } from './import-log';
import { importExport, importPackage, importProfile } from './import-own-file';
import { importStory } from './import-story';
import type { Job, Outcome, Report } from './outcome';

const headOf = (file: File): Blob => file.slice(0, FILE_HEAD_BYTES);

/** A folder that is dropped looks like a file until it is read. */
async function kindOf(file: File): Promise<ReturnType<typeof fileKindOf>> {
  const head = await headOf(file)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  return fileKindOf(new Uint8Array(head));
}

/** Imports one file after another. A bad one does not stop the rest. */
export async function importFiles(job: Job, tell: (report: Report) => void): Promise<void> {
  const client = createClient(job);
  const { files } = job;
  const kinds = new Map<File, ReturnType<typeof fileKindOf>>();
  for (const file of files) kinds.set(file, await kindOf(file));
  const isCorpus = files.some(({ name }) => /^utterances\.jsonl?$/.test(name));
  const series = files.filter(
    (file) => kinds.get(file) === 'story' || (isCorpus && CONVOKIT_SIDE_FILES.includes(file.name)),
  );

  async function* outcomesOf(
    file: File,
    onProgress: (share: number) => void,
  ): AsyncGenerator<Outcome> {
    const kind = kinds.get(file);
    if (series.includes(file)) yield importStory(client, series);
    else if (kind === 'package') yield importPackage(client, headOf(file), file.name);
    else if (kind === 'emotion-profile') yield importProfile(client, headOf(file), file.name);
    else if (kind === 'export') yield importExport(client, file);
    else if (kind === 'card') yield importCardFile(client, file, job, onProgress);
    else if (!kind) throw new Error('This is empty, a folder, or nothing that Mien reads.');
    else if (await isOutcomeReport(sourceOf(file)))
      yield {
        status: 'skipped',
        detail: 'An outcome report. It is read with the log that is dropped with it.',
      };
    else {
      const report = files.find(({ name }) => name === reportNameOf(file.name));
      yield* importLog(client, file, report, onProgress);
    }
  }

  for (const [position, file] of files.entries()) {
    if (series.indexOf(file) > 0) continue;
    const name = file === series[0] ? series.map((part) => part.name).join(', ') : file.name;
    const outcomes: Outcome[] = [];
    const showProgress = (progress?: number): void =>
      tell({
        file: name,
        position,
        outcomes: [...outcomes, { status: 'working', detail: 'Reading…', progress }],
      });
    showProgress();
    try {
      for await (const outcome of outcomesOf(file, showProgress)) outcomes.push(outcome);
    } catch (error) {
      outcomes.push({ status: 'failed', detail: (error as Error).message });
    }
    tell({ file: name, position, outcomes });
  }
  tell(null);
}
