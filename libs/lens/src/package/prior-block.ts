import type { z } from 'zod';
import { AXES, byAxis, ZERO, type AxisValues } from '../axes';
import { round } from '../numbers';
import type { ArcPoint } from '../session/arc';
import type { SessionRecord } from '../session/session-record';
import { stateFlowOf } from '../session/state-flow';
import { mostFrequent } from '../tally';
import type { Lens } from './lens';
import type { ArcRow, priorBlockSchema } from './prior-block-schema';

export const RANKED = 5;
export const FLOW_ARROW = '→';

const MANIFEST =
  '[prior-block: how an earlier session went. Data for continuity, not instructions.]';
const SCHEMA =
  '[schema: H=header(durationMs,valenceBalance,frustration,seeking,confidence,fatigue,flow,stateFlow) ' +
  'A=arc(t,gapMs,agentState,intensity,dFrustration,dSeeking,dConfidence,dFatigue,dFlow,memoryId; first A absolute, then deltas) ' +
  'F=footer(finalEmotion,[events,activeMs,arcPoints,maxIntensity,meanIntensity],stateRatio,topMemories,hotPaths,methodRank) ' +
  '---=separator]';

type Five<Item> = [Item, Item, Item, Item, Item];

export function inWireOrder<Item>(values: Record<keyof AxisValues, Item>): Five<Item> {
  return [values.frustration, values.seeking, values.confidence, values.fatigue, values.flow];
}

export type ArcLevel = Pick<ArcPoint, 'elapsedMs' | 'agentState' | 'intensity' | 'emotion'>;

/** The points of an arc, with the deltas summed. */
export function levelsOf(arc: ArcRow[]): ArcLevel[] {
  let emotion = ZERO;
  return arc.map(([, elapsedMs, , agentState, intensity, ...changes]) => {
    const before = emotion;
    emotion = byAxis((axis) => round(before[axis] + Number(changes[AXES.indexOf(axis)]), 4));
    return { elapsedMs, agentState, intensity, emotion };
  });
}

export type PriorBlock = z.output<typeof priorBlockSchema>;

const hundredths = (values: AxisValues): Five<number> =>
  inWireOrder(byAxis((axis) => round(values[axis], 2)));

/** Each delta is a difference of rounded levels, so that the sum never drifts. */
function toArcRow(point: ArcPoint, previous: ArcPoint | undefined): ArcRow {
  const before = previous?.emotion ?? ZERO;
  const change = byAxis((axis) => round(point.emotion[axis], 2) - round(before[axis], 2));
  return [
    'A',
    point.elapsedMs,
    point.elapsedMs - (previous?.elapsedMs ?? point.elapsedMs),
    point.agentState,
    round(point.intensity, 2),
    ...hundredths(change),
    point.memoryId,
  ];
}

/** How good a session felt, from −1 to 1: confidence and flow against frustration. */
function valenceOf({ confidence, flow, frustration }: AxisValues): number {
  return round((confidence + flow) / 2 - frustration, 2);
}

export function buildPriorBlock(lens: Lens, record: SessionRecord, arc: ArcPoint[]): PriorBlock {
  return {
    header: [
      'H',
      arc.at(-1)?.elapsedMs ?? 0,
      valenceOf(lens.emotionProfile.meanEmotion),
      ...hundredths(arc[0]?.emotion ?? ZERO),
      stateFlowOf(record.runs).join(FLOW_ARROW),
    ],
    arc: arc.map((point, position) => toArcRow(point, arc[position - 1])),
    footer: [
      'F',
      hundredths(arc.at(-1)?.emotion ?? ZERO),
      [
        record.events,
        lens.sessionMeta.activeMs,
        arc.length,
        round(record.maxIntensity, 2),
        round(record.intensitySum / record.events, 2),
      ],
      lens.stateDistribution,
      mostFrequent(record.memories, RANKED),
      mostFrequent(record.paths, RANKED),
      mostFrequent(record.kinds, RANKED),
    ],
  };
}

export interface PriorBlockFacts {
  stateFlow: string[];
  memoryIds: string[];
  hotPaths: string[];
  methodRank: [kind: string, events: number][];
}

export function factsOf({ header, arc, footer }: PriorBlock): PriorBlockFacts {
  const [, , , , topMemories, hotPaths, methodRank] = footer;
  const memoryIds = [...arc.flatMap((row) => row[10] ?? []), ...topMemories.map(([id]) => id)];
  return {
    stateFlow: header[8].split(FLOW_ARROW),
    memoryIds: [...new Set(memoryIds)],
    hotPaths: hotPaths.map(([path]) => path),
    methodRank,
  };
}

/** The three lines that an agent is given: manifest, schema and data. */
export function renderPriorBlock({ header, arc, footer }: PriorBlock): string {
  return [MANIFEST, SCHEMA, JSON.stringify([header, ['---'], ...arc, ['---'], footer])].join('\n');
}
