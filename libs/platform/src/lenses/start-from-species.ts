import { settingsAt } from '@mien/curation';
import { Fault } from '@mien/faults';
import {
  assemblePackage,
  facetsOfFilter,
  summarySchema,
  UNKNOWN_MODEL,
  withSettings,
} from '@mien/lens';
import type { StoredSpecies, TimelineRow } from '@mien/store';
import { permit } from '../access/permit';
import { orNotFound } from '../not-found';
import { savePackage } from '../packages/packages';
import { withoutTraces } from '../packages/without-traces';
import type { Caller } from '../platform';
import { listSpecies, speciesOf } from '../showcase/atlas';
import { published } from '../showcase/published';
import { requireTimeline } from '../timelines/timelines';
import { recommend } from './recommend';
import { swapLens, type SwapResult } from './swap-lens';

/** A timeline is of the species of the lens that fits it best. */
async function speciesOfTimeline(
  caller: Caller,
  timeline: TimelineRow,
  task?: string,
): Promise<StoredSpecies | null> {
  const [best] = await recommend(caller, timeline, { task, first: 1 });
  return best ? speciesOf(caller, best.package) : null;
}

/**
 * Puts on the mean lens of a species. It is kept as a private package, whose Prior Block is that of
 * the species' heaviest member.
 */
export async function startFromSpecies(
  caller: Caller,
  { timelineId, speciesId, task }: { timelineId: string; speciesId?: string; task?: string },
): Promise<SwapResult> {
  permit(caller, 'writer');
  const timeline = await requireTimeline(caller, timelineId);
  const species = speciesId
    ? orNotFound(
        (await listSpecies(caller)).find(({ id }) => id === speciesId),
        'species',
        speciesId,
      )
    : await speciesOfTimeline(caller, timeline, task);
  const filter = published(facetsOfFilter({ speciesId: species?.id ?? '' }));
  const [member] = await caller.store.packages.find({
    filter,
    sort: { fadesAt: -1, _id: -1 },
    limit: 1,
  });
  if (!species || !member)
    throw new Fault(
      'CONFLICT',
      'No published package is of a species for this timeline. Publish one first.',
    );

  const { id, name, description, centre, profileHash } = species;
  const lens = {
    ...withSettings(member.content.lens, settingsAt(centre)),
    origin: { model: UNKNOWN_MODEL, profileHash, cumulativeSessions: 1, speciesId: id },
    workContext: { techStack: [], domain: [] },
  };
  const summary = summarySchema.parse(`The mean of the species "${name}". ${description}`);
  const priorBlock = withoutTraces(member.content.priorBlock);
  const mean = assemblePackage({ lens, priorBlock }, summary);
  return swapLens(
    caller,
    timelineId,
    (await savePackage(caller, caller.key.workspaceId, mean))._id,
  );
}
