import { assemblePackage, UNKNOWN_MODEL } from '@mien/lens';
import type { PackageRow, Store, Transaction } from '@mien/store';
import { SHIPPED_WORKSPACE_ID } from '../access/workspaces';
import { withoutTraces } from '../packages/without-traces';
import { nextRevision } from '../showcase/showcase-row';

const SUMMARY = 'This package was erased.';
const LISTING = { facets: 1, traits: 1, expiresAt: 1, vector: 1, embedder: 1 };

/** Only its numbers, in no user's workspace, since the histories of its wearers still name it. */
function remainsOf({ content: { lens, priorBlock } }: PackageRow): Partial<PackageRow> {
  const content = {
    lens: {
      ...lens,
      origin: { ...lens.origin, model: UNKNOWN_MODEL, parent: undefined },
      workContext: { techStack: [], domain: [] },
    },
    priorBlock: withoutTraces(priorBlock),
  };
  return {
    ...assemblePackage(content, SUMMARY),
    workspaceId: SHIPPED_WORKSPACE_ID,
    status: 'withdrawn',
  };
}

/** Erases the packages of a user's sessions, published or not, but none that another user's gave too. */
export async function erasePackages(
  store: Store,
  { workspaceId, userId }: { workspaceId: string; userId: string },
  session: Transaction,
): Promise<void> {
  const { model } = store.packages;
  const theirs = { workspaceId, userIds: userId };
  const rows = model
    .find({ workspaceId, userIds: { $eq: userId, $size: 1 } }, { status: 1, content: 1 })
    .session(session)
    .lean<PackageRow[]>();
  for await (const row of rows.cursor()) {
    const revision = row.status === 'published' ? await nextRevision(store, session) : undefined;
    await model.updateOne(
      { _id: row._id },
      {
        $set: { ...remainsOf(row), ...(revision && { revision }) },
        $unset: { ...LISTING, userIds: 1 },
      },
      { session },
    );
  }
  await model.updateMany(theirs, { $pull: { userIds: userId } }, { session });
}
