import { clamp, highest, mean, round } from './numbers';

/** The five axes, in wire order. */
export const AXES = ['frustration', 'seeking', 'confidence', 'fatigue', 'flow'] as const;

export type Axis = (typeof AXES)[number];

/** One number per axis: an emotion, a baseline, a set of thresholds, an impulse. */
export type AxisValues = Record<Axis, number>;

export function byAxis<Value>(value: (axis: Axis) => Value): Record<Axis, Value> {
  return {
    frustration: value('frustration'),
    seeking: value('seeking'),
    confidence: value('confidence'),
    fatigue: value('fatigue'),
    flow: value('flow'),
  };
}

export const ZERO: AxisValues = byAxis(() => 0);

/** Seeking runs from −1 (lost) to 1 (curious); the others from 0 to 1. */
export function lowestLevel(axis: Axis): number {
  return axis === 'seeking' ? -1 : 0;
}

export function clampLevel(axis: Axis, level: number): number {
  return clamp(level, lowestLevel(axis), 1);
}

export function roundAxes(values: AxisValues, decimals: number): AxisValues {
  return byAxis((axis) => round(values[axis], decimals));
}

/** The axis furthest from zero. */
export function dominantAxis(values: AxisValues): Axis {
  return highest(AXES, (axis) => Math.abs(values[axis]));
}

/** The mean difference over the axes. */
export function distance(one: AxisValues, other: AxisValues): number {
  return mean(AXES.map((axis) => Math.abs(one[axis] - other[axis])));
}
