import { graphql, type Client } from '@mien/client';
import { parseJsonFile } from '@mien/faults';
import { packageFileSchema } from '@mien/lens';
import { describePackage, examinePackage } from '../package-findings';
import type { FileSample } from '../read-file';
import type { Report } from '../report';
import type { Imported } from './file-kind';

const IMPORT_PACKAGE = graphql(`
  mutation ($name: String!, $text: String!) {
    importPackage(name: $name, text: $text) {
      id
      summary
    }
  }
`);

export async function inspect({ path: name, text }: FileSample): Promise<Report> {
  const findings = examinePackage(parseJsonFile(packageFileSchema, { name, text }));
  return { json: { kind: 'package', ...findings }, text: describePackage(findings) };
}

export async function* importFile(
  client: Client,
  { path: name, text }: FileSample,
): AsyncGenerator<Imported> {
  const { id, summary } = (await client.request(IMPORT_PACKAGE, { name, text })).importPackage;
  yield { status: 'imported', kind: 'package', id, packageId: id, detail: summary };
}
