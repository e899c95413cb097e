import { valueAt, type Axis } from '@main/domain/axis';

/** A span as it is typed: either end may be blank. */
export type Ends = [low?: number, high?: number];

/** As operations take it. A blank end is the axis's own; with both blank there is no span. */
export function spanOf([low, high]: Ends, axis: Axis): number[] | undefined {
  if (low === undefined && high === undefined) return undefined;
  const edges = [valueAt(axis, -1), valueAt(axis, axis.length)];
  return [low ?? Math.min(...edges, high ?? Infinity), high ?? Math.max(...edges, low ?? -Infinity)];
}
