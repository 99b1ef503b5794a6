import { PARENT_ID, type PackageRow } from '@mien/store';
import { hasRole } from '../access/permit';
import { findWearable } from '../packages/packages';
import { BY_CREATION, findPage, pageSize, type Page, type PageRequest } from '../page';
import type { Caller } from '../platform';
import type { ListedPackage } from '../showcase/listed-package';

/** Null also when the parent is another workspace's and is not published. */
export async function parentOf(
  caller: Caller,
  { content }: ListedPackage,
): Promise<PackageRow | null> {
  const { parent } = content.lens.origin;
  return parent ? findWearable(caller, parent.id) : null;
}

/** Nearest first, as far back as the caller may see. */
export async function ancestorsOf(
  caller: Caller,
  row: ListedPackage,
  request: PageRequest,
): Promise<PackageRow[]> {
  const ancestors: PackageRow[] = [];
  const most = pageSize(request);
  while (ancestors.length < most) {
    const parent = await parentOf(caller, ancestors.at(-1) ?? row);
    if (!parent) break;
    ancestors.push(parent);
  }
  return ancestors;
}

export function childrenOf(
  caller: Caller,
  { _id }: ListedPackage,
  request: PageRequest,
): Promise<Page<PackageRow>> {
  const own = hasRole(caller, 'reader') ? [{ workspaceId: caller.key.workspaceId }] : [];
  const filter = { [PARENT_ID]: _id, $or: [{ status: 'published' }, ...own] };
  return findPage(caller.store.packages, { filter, ...BY_CREATION, direction: -1 }, request);
}
