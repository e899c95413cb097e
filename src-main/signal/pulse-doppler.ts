import { wrapAroundZero } from '@main/domain/axis';
import { fftLength, fftOf, heap, reserve } from './fft';
import * as slotLayout from './slots';

const { powerInSlot, SLOT_Q } = slotLayout;

/** Filters that each add up the pulses of one range gate for one speed. White noise keeps its power. */
export interface DopplerBank {
  bins: number;
  /** The phase advance that a bin, which may be fractional, is matched to. Bin 0 is at rest. */
  cyclesPerPulse(bin: number): number;
  /** Writes the power in each bin for the pulses (I and Q in turn) from `iq[from]` on. */
  powers(iq: Float32Array, from: number, power: Float32Array): void;
  /** The highest of those powers, or `least` if that is more. The higher `least`, the quicker. */
  highest(iq: Float32Array, from: number, least: number): number;
  /** Whether any bin's power is over `factor` times its level. */
  exceeds(iq: Float32Array, from: number, levels: Float64Array, factor: number): boolean;
}

/** A target between two bins then loses at most 0.6 dB. */
const BINS_PER_PULSE = 2.5;

/** Places in the FFT's heap, by pulses and length. Each series keeps its padding of zeros. */
const rooms = new Map<string, number>();

export function dopplerBank(pulses: number, window?: Float32Array, binsPerPulse = BINS_PER_PULSE): DopplerBank {
  const { length, slotted } = fftOf(fftLength(Math.ceil(binsPerPulse * pulses)));
  const { forward, slots } = slotted;
  const bins = pulses === 1 ? 1 : length;
  const weights = window ?? new Float32Array(pulses).fill(1 / Math.sqrt(pulses));
  const series = rooms.get(`${pulses} ${length}`) ?? reserve(4 * length);
  rooms.set(`${pulses} ${length}`, series);
  const spectrum = series + 2 * length;
  function transformed(iq: Float32Array, from: number): Float32Array {
    const floats = heap();
    loadWeighted(iq, from, weights, floats, series);
    forward(series, spectrum);
    return floats;
  }
  return {
    bins,
    cyclesPerPulse: (bin) => wrapAroundZero(bin / bins, 1),
    powers: (iq, from, power) => writePowers(transformed(iq, from), spectrum, slots, power),
    highest: (iq, from, least) => highestPower(transformed(iq, from), spectrum, spectrum + 2 * length, least),
    exceeds: (iq, from, levels, factor) => isAnyOver(transformed(iq, from), spectrum, slots, levels, factor),
  };
}

// `| 0` spares the overflow checks in these loops.

function loadWeighted(iq: Float32Array, from: number, weights: Float32Array, floats: Float32Array, to: number): void {
  for (let pulse = 0; pulse < weights.length; pulse++, from = (from + 2) | 0, to = (to + 2) | 0) {
    const weight = weights[pulse];
    floats[to] = iq[from] * weight;
    floats[to | 1] = iq[(from + 1) | 0] * weight;
  }
}

function writePowers(floats: Float32Array, spectrum: number, slots: Int32Array, power: Float32Array): void {
  if (power.length === 1) power[0] = powerInSlot(floats, spectrum);
  for (let bin = 0; bin + SLOT_Q <= power.length; bin = (bin + SLOT_Q) | 0) {
    const at = (spectrum + slots[bin]) | 0;
    power[bin] = powerInSlot(floats, at);
    power[bin | 1] = powerInSlot(floats, at | 1);
    power[bin | 2] = powerInSlot(floats, at | 2);
    power[bin | 3] = powerInSlot(floats, at | 3);
  }
}

function isAnyOver(
  floats: Float32Array,
  spectrum: number,
  slots: Int32Array,
  levels: Float64Array,
  factor: number,
): boolean {
  for (let bin = 0; bin < levels.length; bin = (bin + SLOT_Q) | 0) {
    const at = (spectrum + slots[bin]) | 0;
    if (powerInSlot(floats, at) > factor * levels[bin]) return true;
    if (powerInSlot(floats, at | 1) > factor * levels[bin | 1]) return true;
    if (powerInSlot(floats, at | 2) > factor * levels[bin | 2]) return true;
    if (powerInSlot(floats, at | 3) > factor * levels[bin | 3]) return true;
  }
  return false;
}

function highestPower(floats: Float32Array, from: number, end: number, least: number): number {
  let highest = +least;
  for (let at = from | 0; at < end; at = (at + 2 * SLOT_Q) | 0) {
    const first = powerInSlot(floats, at);
    const second = powerInSlot(floats, at | 1);
    const third = powerInSlot(floats, at | 2);
    const fourth = powerInSlot(floats, at | 3);
    if (first > highest || second > highest || third > highest || fourth > highest)
      highest = Math.max(first, second, third, fourth);
  }
  return highest;
}
