import { BLIND, powerOfLevel } from '@main/detect/pulsed/evidence-layout';
import { clamp } from '@main/domain/axis';
import type { Lattice, State } from './lattice';

/** One frame's evidence: each cell's likelihood ratio is `RATIOS[level]` times its zone's weight. */
export interface Evidence {
  frame: number;
  /** As [beam, bin, gate]. */
  levels: Uint8Array;
  /** As [beam, bin, zone]. */
  weights: Float32Array;
  zones: number;
  zoneGates: number;
}

export interface Cell {
  level: number;
  logRatio: number;
}

export type CellReader = (state: State) => Cell;

/** The search is matched to a Swerling 3 target of this SNR, which also serves steady and Swerling 1 targets well. */
const EXPECTED_SNR = 2;
/** No one frame counts for more than a power this far over the noise, so that spikes do not add up to a track. */
const HIGHEST_POWER = 9;
/** A target may pass through blind cells, but must not be thought to stay there. */
const BLIND_RATIO = 0.8;

export const RATIOS = Float32Array.from({ length: BLIND + 1 }, (_, level) => {
  const matched = (Math.min(HIGHEST_POWER, powerOfLevel(level)) * EXPECTED_SNR) / (2 + EXPECTED_SNR);
  return level === BLIND ? BLIND_RATIO : ((1 + matched) * Math.exp(matched)) / (1 + EXPECTED_SNR / 2) ** 2;
});

const ZONE_CELLS = 16;
const FEWEST_ZONES = 3;
const MEMORY_FRAMES = 32;

/**
 * The false-track rate holds wherever the ratios of the background have a mean of at most 1, whatever their law. So each
 * is divided by the recent mean at its speed and range. That is the median of three zones, since a target lies in one.
 */
export function weigher(
  lines: number,
  gates: number,
  gatesPerCell: number,
): (frame: number, levels: Uint8Array) => Evidence {
  const wanted = Math.min(gates, Math.max(FEWEST_ZONES, Math.round(gates / (ZONE_CELLS * gatesPerCell))));
  const zoneGates = Math.ceil(gates / wanted);
  const zones = Math.ceil(gates / zoneGates);
  const means = new Float32Array(lines * zones);
  let seen = 0;
  return (frame, levels) => {
    const share = 1 / Math.min(++seen, MEMORY_FRAMES);
    const weights = new Float32Array(means.length).fill(1);
    for (let line = 0; line < lines; line++) {
      for (let zone = 0; zone < zones; zone++) {
        const first = line * gates + zone * zoneGates;
        const end = Math.min((line + 1) * gates, first + zoneGates);
        let total = 0;
        for (let cell = first | 0; cell < end; cell = (cell + 1) | 0) total += RATIOS[levels[cell]];
        means[line * zones + zone] += share * (total / (end - first) - means[line * zones + zone]);
      }
      for (let zone = 0; zone < zones && zones >= FEWEST_ZONES; zone++) {
        const middle = line * zones + clamp(zone, 1, zones - 2);
        const low = Math.min(means[middle - 1], means[middle]);
        const high = Math.max(means[middle - 1], means[middle]);
        weights[line * zones + zone] = 1 / Math.max(1, low, Math.min(high, means[middle + 1]));
      }
    }
    return { frame, levels, weights, zones, zoneGates };
  };
}

export function cellReader({ bins, gates, binAt }: Lattice, evidence: Evidence): CellReader {
  const { frame, levels, weights, zones, zoneGates } = evidence;
  return ({ beam, row, gate }) => {
    const line = beam * bins + binAt(frame, row);
    const level = levels[line * gates.length + gate];
    return { level, logRatio: Math.log(RATIOS[level] * weights[line * zones + Math.floor(gate / zoneGates)]) };
  };
}
