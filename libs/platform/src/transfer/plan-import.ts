import { Fault } from '@mien/faults';
import type { AnyRow, Table, TimelineRow } from '@mien/store';
import { hasRole } from '../access/permit';
import type { Caller } from '../platform';
import { stableId } from '../stable-id';
import { stepsFilter } from '../timelines/history';
import { digestOf, digestOfEvolution, type Contents, type FiledTimeline } from './check-export';

const UNITS = ['characters', 'stories', 'timelines'] as const;

export interface Plan {
  /** The id here of each thing in the file. */
  ids: Map<string, string>;
  /** The same for the memories that events and packages name, where it differs. */
  links: Map<string, string>;
  /** As `unit id`: what the workspace has already. */
  present: Set<string>;
}

const IDS_AT_ONCE = 1000;

/** Steps are read back by package id alone, so a file must not name one that it could not wear. */
async function checkStrangers({ store, key }: Caller, strangers: string[]): Promise<void> {
  for (let start = 0; start < strangers.length; start += IDS_AT_ONCE) {
    const hidden = {
      _id: { $in: strangers.slice(start, start + IDS_AT_ONCE) },
      workspaceId: { $ne: key.workspaceId },
      status: { $ne: 'published' as const },
    };
    if (await store.packages.model.exists(hidden))
      throw new Fault('BAD_USER_INPUT', 'The file names a package that it lacks.');
  }
}

/** Whether a timeline here has all the steps of its copy in a file. It may have gone on since. */
async function hasAllOf(
  { store }: Caller,
  here: TimelineRow,
  { stepCount, lastStepAt }: FiledTimeline,
): Promise<boolean> {
  if (lastStepAt === undefined) return true;
  const [step] = await store.steps.find({
    filter: stepsFilter(here, stepCount, stepCount),
    limit: 1,
    project: { at: 1 },
  });
  return step?.at.getTime() === lastStepAt;
}

/**
 * Decides where each thing goes. The owner's imports keep ids that are free, so that programs which
 * hold them go on working. Others get new ones, lest a file take an id that another workspace needs.
 */
export async function planImport(
  caller: Caller,
  { units, strangers, timelines }: Contents,
): Promise<Plan> {
  await checkStrangers(caller, [...strangers]);
  const { workspaceId } = caller.key;
  const plan: Plan = { ids: new Map(), links: new Map(), present: new Set() };

  for (const unit of UNITS) {
    const table = caller.store[unit] as unknown as Table<AnyRow>;
    for (const [id, digest] of units[unit]) {
      const isSame = async (row: AnyRow): Promise<boolean> => {
        // Two that were made apart, as each installation's seeds are, can only be compared by state.
        const filed = unit === 'timelines' ? timelines.get(id) : undefined;
        // One that follows a story must stand where the file's story does.
        if (filed && filed.characterId !== id && filed.createdAt === row.createdAt.getTime())
          return row.stepCount >= filed.stepCount && hasAllOf(caller, row as TimelineRow, filed);
        const evolution = unit === 'stories' && (await caller.store.evolutions.get(row._id));
        return digest === (evolution ? digestOfEvolution(evolution) : digestOf(unit, row));
      };
      const found = await table.get(id);
      // A character or story that has changed since is kept, and the file's comes beside it.
      const keepsId = found
        ? found.workspaceId === workspaceId && (unit === 'timelines' || (await isSame(found)))
        : hasRole(caller, 'owner');
      // A story's character and its timeline have one id.
      const here =
        plan.ids.get(id) ??
        (keepsId ? id : stableId('imported', workspaceId, id, unit !== 'timelines' && digest));
      plan.ids.set(id, here);

      const there = here === id ? found : await table.get(here);
      if (!there || (there.importing && there.workspaceId === workspaceId)) continue;
      if (unit === 'timelines' && !(await isSame(there))) {
        throw new Fault(
          'CONFLICT',
          `The timeline ${here} is here already, with another history. Import into another workspace, or erase its user first.`,
        );
      }
      plan.present.add(`${unit} ${id}`);
    }
  }
  return plan;
}
