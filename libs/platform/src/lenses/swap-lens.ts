import { UNKNOWN_MODEL, type Lens } from '@mien/lens';
import type { TimelineRow } from '@mien/store';
import { decideSwap, holdLens } from '@mien/timeline';
import { orNotFound } from '../not-found';
import { findWearable } from '../packages/packages';
import type { Caller } from '../platform';
import { profileOf } from '../profiles/profiles';
import { recordUse } from '../showcase/record-use';
import { writeTimeline } from '../timelines/write-timeline';
import { translationSource } from './translate-lens';

export interface Incompatibility {
  message: string;
  lensProfileHash: string;
  timelineProfileHash: string;
  /** Whether `translateLens` can be tried. */
  translatable: boolean;
}

export type SwapResult =
  | { outcome: 'swapped'; timeline: TimelineRow; warnings: string[] }
  | ({ outcome: 'incompatible' } & Incompatibility);

async function incompatibility(
  caller: Caller,
  timeline: TimelineRow,
  lens: Lens,
): Promise<Incompatibility | null> {
  const [lensProfileHash, timelineProfileHash] = [lens.origin.profileHash, timeline.profileHash];
  if (lensProfileHash === timelineProfileHash) return null;
  const source = await translationSource(caller, lens, await profileOf(caller, timeline));
  const translatable = typeof source !== 'string';
  const message =
    `The lens was made under the emotion profile ${lensProfileHash}, and the timeline has ` +
    `${timelineProfileHash}. Its numbers would mean something else there. ` +
    (translatable ? 'A translation is possible: use translateLens, or "mien translate".' : source);
  return { message, lensProfileHash, timelineProfileHash, translatable };
}

/** Why a swap would be refused. Null if it would not. */
export async function checkLens(
  caller: Caller,
  timeline: TimelineRow,
  id: string,
): Promise<Incompatibility | null> {
  return incompatibility(
    caller,
    timeline,
    orNotFound(await findWearable(caller, id), 'lens', id).content.lens,
  );
}

function modelWarnings(lensModel: string, timelineModel: string | null): string[] {
  const known = timelineModel && ![timelineModel, lensModel].includes(UNKNOWN_MODEL);
  if (!known || lensModel.toLowerCase() === timelineModel.toLowerCase()) return [];
  return [
    `The lens comes from the model "${lensModel}", and this agent runs on "${timelineModel}". It may fit less well.`,
  ];
}

function wear(
  caller: Caller,
  timelineId: string,
  id: string,
  noun: 'lens' | 'package',
): Promise<SwapResult> {
  return writeTimeline(caller, timelineId, async (writer) => {
    const { content, status } = orNotFound(await findWearable(caller, id), noun, id);
    const { lens } = content;
    const refusal = await incompatibility(caller, writer.timeline, lens);
    if (refusal) return { outcome: 'incompatible', ...refusal };

    const decision = decideSwap(writer.timeline, holdLens(id, lens, noun === 'package'));
    if (decision) {
      await writer.append(decision);
      if (status === 'published') await recordUse(caller, writer, id, 'adoption');
    }
    const { timeline } = writer;
    return {
      outcome: 'swapped',
      timeline,
      warnings: modelWarnings(lens.origin.model, timeline.state.model),
    };
  });
}

/** Puts a lens on at once, in place of any other. */
export function swapLens(caller: Caller, timelineId: string, lensId: string): Promise<SwapResult> {
  return wear(caller, timelineId, lensId, 'lens');
}

/** Swaps a package's lens in, and has its Prior Block given to the next session that starts. */
export function loadPackage(
  caller: Caller,
  timelineId: string,
  packageId: string,
): Promise<SwapResult> {
  return wear(caller, timelineId, packageId, 'package');
}
