import { clamp } from '@main/domain/axis';
import { interpolatePeak } from '@main/signal/interpolate-peak';
import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { energyOf } from '@main/signal/pulse-shape';
import { range } from 'd3-array';
import { alongEach } from './complex-vectors';
import { levelByMedian } from './levels';
import { isWithin, type Swath } from './swath';

export interface Summit {
  /** In samples, not always whole. */
  delay: number;
  power: number;
}

/** What comes through one Doppler filter along a stretch of range. */
export interface Strand {
  firstGate: number;
  /** I and Q in turn. */
  iq: Float32Array;
  /** The top of the peak that a sample lies on, within a resolution cell of it. */
  summitNear(sample: number): Summit;
  /** The peaks over a power, highest first. */
  summitsOver(power: number): Summit[];
  /** The power of the noise and clutter around its middle, outside a gap of so many samples on either side. */
  level(gap?: number): number;
}

/** On either side. */
export const LEVEL_CELLS = 32;

export function strandOf(
  swath: Swath,
  cpi: CompressedCpi,
  filter: Float32Array,
  middle: number,
  reach: number,
): Strand {
  const { step, cell, whole } = swath;
  const half = Math.max(reach, LEVEL_CELLS * cell) + 2 * cell;
  const firstGate = Math.max(0, Math.floor((middle - half) / step));
  const gates = Math.min(cpi.gates, Math.ceil((middle + half) / step) + 1) - firstGate;
  const size = 2 * cpi.width;
  const offsets = range(size * firstGate, size * (firstGate + gates), size);
  const iq = alongEach(filter, cpi.iq, offsets, new Float32Array(2 * offsets.length));
  const line = { step, gates, width: 1, samples: (gates - 1) * step + 1, iq };
  const value = new Float32Array(2);
  const inGate = (gate: number): number => iq[2 * gate] ** 2 + iq[2 * gate + 1] ** 2;
  function powerAt(sample: number): number {
    const along = clamp(sample - firstGate * step, 0, line.samples - 1);
    return step === 1 ? inGate(along) : energyOf(vectorAt(line, along, value));
  }

  function summitNear(sample: number): Summit {
    const way = powerAt(sample + 1) > powerAt(sample - 1) ? 1 : -1;
    let top = sample;
    while (Math.abs(top - sample) < cell && powerAt(top + way) > powerAt(top)) top += way;
    const { offset, gain } = interpolatePeak(powerAt(top - 1), powerAt(top), powerAt(top + 1));
    return { delay: top + offset, power: gain * powerAt(top) };
  }

  return {
    firstGate,
    iq,
    summitNear,
    summitsOver(power) {
      const summits: Summit[] = [];
      for (let gate = 0; gate < gates; gate++) {
        const own = inGate(gate);
        if (own <= power || (gate > 0 && inGate(gate - 1) >= own) || (gate + 1 < gates && inGate(gate + 1) > own))
          continue;
        summits.push(summitNear((firstGate + gate) * step));
      }
      return summits.sort((a, b) => b.power - a.power);
    },
    level(gap = cell) {
      const powers: number[] = [];
      const centre = clamp(middle, whole.first, whole.end);
      for (let gate = 0; gate < gates; gate++) {
        const sample = (firstGate + gate) * step;
        const isAround =
          Math.abs(sample - middle) > gap && Math.abs(sample - centre) <= gap - cell + LEVEL_CELLS * cell;
        if (isAround && isWithin(whole, sample)) powers.push(inGate(gate));
      }
      return powers.length > 0 ? levelByMedian(powers) : gap > cell ? Infinity : inGate(0);
    },
  };
}
