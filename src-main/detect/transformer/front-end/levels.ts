import { clamp } from '@main/domain/axis';

const SEGMENT_CELLS = 8;
const MOST_SPREAD = 4;
const FENCE_SPREADS = 1.5;

/**
 * Caps each power at a fence over the quartiles of the 24 cells around it: Tukey's rule, on a logarithmic scale. A
 * target is cut down to its surroundings, while spiky clutter, whose quartiles lie far apart, and patches of it stay.
 */
export function withoutOutliers(powers: Float64Array, gatesPerCell: number): Float64Array {
  const segment = Math.round(SEGMENT_CELLS * gatesPerCell);
  const capped = new Float64Array(powers.length);
  for (let first = 0; first < powers.length; first += segment) {
    const from = clamp(first - segment, 0, Math.max(0, powers.length - 3 * segment));
    const sorted = powers.slice(from, from + 3 * segment).sort();
    const [median, upper] = [sorted[sorted.length >> 1], sorted[(3 * sorted.length) >> 2]];
    const fence = upper * Math.min(MOST_SPREAD, upper / median || 1) ** FENCE_SPREADS;
    const end = Math.min(powers.length, first + segment);
    for (let gate = first; gate < end; gate++) capped[gate] = Math.min(powers[gate], fence);
  }
  return capped;
}

export const GUARD_CELLS = 1.5;
export const REFERENCE_CELLS_A_SIDE = 16;

/** Means of some level along range. */
export interface Levels {
  overall: number;
  /** Over the reference cells on both sides of a gate. */
  around(gate: number): number;
  /** From `nearest` to `farthest` cells away, both negative for those before the gate. */
  beside(gate: number, nearest: number, farthest: number): number;
}

export function levelsOf(values: Float64Array, gatesPerCell: number): Levels {
  const { length } = values;
  const sums = new Float64Array(length + 1);
  for (let gate = 0; gate < length; gate++) sums[gate + 1] = sums[gate] + values[gate];
  const edge = (gate: number, cells: number): number => clamp(Math.round(gate + 0.5 + cells * gatesPerCell), 0, length);

  const arounds = values.map((_, gate) => {
    const [guardFirst, guardEnd] = [edge(gate, -GUARD_CELLS), edge(gate, GUARD_CELLS)];
    const reach = GUARD_CELLS + REFERENCE_CELLS_A_SIDE;
    const [first, end] = [edge(gate, -reach), edge(gate, reach)];
    return (sums[guardFirst] - sums[first] + sums[end] - sums[guardEnd]) / (guardFirst - first + end - guardEnd);
  });
  return {
    overall: sums[length] / length,
    around: (gate) => arounds[gate],
    beside(gate, nearest, farthest) {
      const [first, end] = [edge(gate, Math.min(nearest, farthest)), edge(gate, Math.max(nearest, farthest))];
      // What lies past either end of the data counts as average.
      const missing = Math.max(0, Math.abs(farthest - nearest) * gatesPerCell - (end - first));
      return (sums[end] - sums[first] + missing * arounds[gate]) / (end - first + missing);
    },
  };
}
