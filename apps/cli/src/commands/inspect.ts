import { corpusIn } from '../corpus-folder';
import { loadReader } from '../file-kinds/file-kinds';
import { sampleFile } from '../read-file';
import type { Report } from '../report';

export async function inspect(path: string): Promise<Report> {
  const sample = sampleFile(corpusIn(path) ?? path);
  return (await loadReader(sample)).inspect(sample);
}
