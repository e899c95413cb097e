import { clamp } from '@main/domain/axis';
import type { Lattice, State } from './lattice';
import { RATIOS, type Evidence } from './likelihoods';

// Track-before-detect by the forward likelihood ratio (Stone, Streit, Corwin and Bell, chapter 7). Each state holds the
// sum of the ratios of all paths that reach it, from whatever frame they began in. That is the statistic of Shiryaev and
// Roberts: with no target its total grows by one for each state and frame, which bounds how often any passes a threshold.

export interface Totals {
  /** Takes consecutive frames. Gives the states that reach the threshold, highest first. */
  advance(evidence: Evidence, threshold: number): State[];
  at(state: State): number;
  /** Forgets the paths to these gates of a row, in every beam. */
  clear(row: number, firstGate: number, endGate: number): void;
}

export function pathTotals({ beams, bins, rows, gates, chances, binAt, travelAt }: Lattice): Totals {
  const count = gates.length;
  // A border of zeros spares the loop its checks.
  const width = count + 2;
  const startOf = (row: number): number => (row + 1) * width + 1;
  const newPlane = (): Float32Array => new Float32Array((rows + 2) * width);
  const planes = Array.from({ length: beams }, newPlane);
  const ratios = new Float32Array(bins * count);
  let [spare, isFirst] = [newPlane(), true];

  function fillRatios({ levels, weights, zones, zoneGates }: Evidence, beam: number): void {
    const own = levels.subarray(beam * ratios.length);
    for (let bin = 0; bin < bins; bin++) {
      for (let zone = 0; zone < zones; zone++) {
        const weight = weights[(beam * bins + bin) * zones + zone];
        const end = bin * count + Math.min(count, (zone + 1) * zoneGates);
        for (let cell = bin * count + zone * zoneGates; cell < end; cell++) ratios[cell] = weight * RATIOS[own[cell]];
      }
    }
  }

  /** Gives the highest total. `| 0` spares the overflow checks. */
  function advanceRow(old: Float32Array, first: number, end: number, shift: number, toRatios: number): number {
    const [fresh, { stay, wander, turn }] = [spare, chances];
    let highest = 0;
    let before = old[(first - shift - 1) | 0];
    let own = old[(first - shift) | 0];
    for (let cell = first | 0, from = (first - shift) | 0; cell < end; cell = (cell + 1) | 0, from = (from + 1) | 0) {
      const after = old[(from + 1) | 0];
      const turning = old[(from - width) | 0] + old[(from + width) | 0];
      const total = ratios[(cell + toRatios) | 0] * (1 + stay * own + wander * (before + after) + turn * turning);
      fresh[cell] = total;
      if (total > highest) highest = total;
      before = own;
      own = after;
    }
    return highest;
  }

  function advanceBeam(frame: number, beam: number, threshold: number): State[] {
    const passed: State[] = [];
    for (let row = 0; row < rows; row++) {
      const shift = isFirst ? 0 : clamp(travelAt(frame, row) - travelAt(frame - 1, row), -count, count);
      const [start, from] = [startOf(row), binAt(frame, row) * count];
      const [first, end] = [Math.max(0, shift), Math.min(count, count + shift)];
      for (let gate = 0; gate < first; gate++) spare[start + gate] = ratios[from + gate];
      for (let gate = end; gate < count; gate++) spare[start + gate] = ratios[from + gate];
      if (advanceRow(planes[beam], start + first, start + end, shift, from - start) < threshold) continue;
      for (let gate = 0; gate < count; gate++) if (spare[start + gate] >= threshold) passed.push({ beam, row, gate });
    }
    [planes[beam], spare] = [spare, planes[beam]];
    return passed;
  }

  /** Each two neighbouring beams trade a share of their totals, which keeps the sum. */
  function drift(one: Float32Array, other: Float32Array): void {
    const share = chances.drift;
    for (let cell = 0; cell < one.length; cell++) {
      const traded = share * (one[cell] - other[cell]);
      one[cell] -= traded;
      other[cell] += traded;
    }
  }

  const at: Totals['at'] = ({ beam, row, gate }) => planes[beam][startOf(row) + gate];
  return {
    at,
    advance(evidence, threshold) {
      for (let beam = 1; beam < beams; beam++) drift(planes[beam - 1], planes[beam]);
      const passed = planes.flatMap((_, beam) => {
        fillRatios(evidence, beam);
        return advanceBeam(evidence.frame, beam, threshold);
      });
      isFirst = false;
      return passed.sort((a, b) => at(b) - at(a));
    },
    clear(row, firstGate, endGate) {
      for (const plane of planes)
        plane.fill(0, startOf(row) + Math.max(0, firstGate), startOf(row) + Math.min(count, endGate));
    },
  };
}
