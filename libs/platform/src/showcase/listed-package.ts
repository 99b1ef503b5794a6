import type { PackageRow } from '@mien/store';
import { referencedPackage } from '../packages/packages';
import type { Platform } from '../platform';

const FIELDS = [
  'workspaceId',
  'summary',
  'tags',
  'flags',
  'links',
  'status',
  'example',
  'createdAt',
  'publishedAt',
  'standing',
  'fadesAt',
] as const;

/** A package as a page of the showcase reads it: without its Prior Block, which is most of its size. */
export type ListedPackage = Pick<PackageRow, '_id' | (typeof FIELDS)[number]> & {
  content: Pick<PackageRow['content'], 'lens'>;
  /** The showcase's time when its page was read. */
  seenAt?: number;
};

export const AS_LISTED = Object.fromEntries([...FIELDS, 'content.lens'].map((field) => [field, 1]));

export async function wholePackage(platform: Platform, row: ListedPackage): Promise<PackageRow> {
  return 'priorBlock' in row.content ? (row as PackageRow) : referencedPackage(platform, row._id);
}
