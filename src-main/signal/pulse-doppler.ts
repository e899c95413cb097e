import { wrapAroundZero } from '@main/domain/axis';
import { fftLength, fftOf } from './fft';

/** Filters that each add up the pulses of one range gate for one speed. White noise keeps its power. */
export interface DopplerBank {
  bins: number;
  /** The phase advance that a bin, which may be fractional, is matched to. Bin 0 is at rest. */
  cyclesPerPulse(bin: number): number;
  /** Writes the power in each bin for the pulses (I and Q in turn) from `iq[from]` on, and returns the highest. */
  powers(iq: Float32Array, from: number, power: Float32Array): number;
}

/** A target between two bins then loses at most 0.6 dB. */
const BINS_PER_PULSE = 2.5;

export function dopplerBank(pulses: number, window?: Float32Array, binsPerPulse = BINS_PER_PULSE): DopplerBank {
  const fft = fftOf(fftLength(Math.ceil(binsPerPulse * pulses)));
  const bins = pulses === 1 ? 1 : fft.length;
  const weights = window ?? new Float32Array(pulses).fill(1 / Math.sqrt(pulses));
  let buffer = fft.buffer();
  return {
    bins,
    cyclesPerPulse: (bin) => wrapAroundZero(bin / bins, 1),
    powers(iq, from, power) {
      // A view of a heap that has since moved is empty.
      if (buffer.length === 0) buffer = fft.buffer();
      const series = buffer;
      for (let pulse = 0; pulse < pulses; pulse++) {
        series[2 * pulse] = iq[from + 2 * pulse] * weights[pulse];
        series[2 * pulse + 1] = iq[from + 2 * pulse + 1] * weights[pulse];
      }
      for (let at = 2 * pulses; at < series.length; at++) series[at] = 0;
      fft.forward();
      let highest = 0;
      for (let bin = 0; bin < power.length; bin++) {
        const own = series[2 * bin] * series[2 * bin] + series[2 * bin + 1] * series[2 * bin + 1];
        power[bin] = own;
        if (own > highest) highest = own;
      }
      return highest;
    },
  };
}
