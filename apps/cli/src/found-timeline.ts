import { Fault } from '@mien/faults';

export function found<Timeline>(timeline: Timeline | null, id: string): Timeline {
  if (timeline) return timeline;
  throw new Fault('NOT_FOUND', `There is no timeline with the id "${id}".`);
}
