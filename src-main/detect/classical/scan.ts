import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import type { ScoreLaw } from './score-law';

/** What the reference cells say about a stretch of range. It judges the pulses (I and Q in turn) from `iq[from]` on. */
export interface Background {
  law: ScoreLaw;
  statistic(iq: Float32Array, from: number): number;
  /** The strongest echo in those pulses, within one Doppler cell of `nearCycles` if that is given. */
  measure(iq: Float32Array, nearCycles?: number): Measurement;
}

export interface Measurement {
  /** The phase advance from pulse to pulse. */
  cycles: number;
  /** After compression and integration, on the scale on which white noise has its power per sample. */
  power: number;
  noisePower: number;
}

/** Backgrounds by range sample, for one channel or beam of a CPI. */
export type BackgroundFinder = (cpi: CompressedCpi) => (sample: number) => Background;

/** One detector's verdict on each range sample of a CPI. */
export interface Scan {
  /** As in `Peak`. A score under the lowest that was asked for may be left at 0. */
  scores: Float32Array;
  /** The phase advance from pulse to pulse that gave each score. */
  cycles?: Float32Array;
  backgroundAt?(sample: number): Background;
}

/** `cpi` has one channel and coarse gates. `raw` holds the samples that it came from, unless it is an array's beam. */
export type Scanner = (cpi: CompressedCpi, lowestScore: number, raw?: Float32Array) => Scan | Promise<Scan>;

/** A peak between two gates is at most this much higher than the higher of them. */
const GATE_SHORTFALL = 0.35;

/** Tests every gate, and halves the gap between two only where either comes near the threshold. */
export function scannerOf(findBackgrounds: BackgroundFinder): Scanner {
  return (cpi, lowestScore) => {
    const { samples, step, width, iq } = cpi;
    const backgroundAt = findBackgrounds(cpi);
    const scores = new Float32Array(samples);
    const vector = new Float32Array(2 * width);

    /** Scores a sample, and returns its statistic over the threshold. */
    function test(sample: number): number {
      const { law, statistic } = backgroundAt(sample);
      const value =
        sample % step === 0 ? statistic(iq, (2 * width * sample) / step) : statistic(vectorAt(cpi, sample, vector), 0);
      const margin = value / law.threshold(lowestScore);
      if (margin > 1) scores[sample] = law.score(value);
      return margin;
    }
    function testBetween(near: number, nearMargin: number, far: number, farMargin: number): void {
      if (far - near < 2 || Math.max(nearMargin, farMargin) < 1 - (GATE_SHORTFALL * (far - near)) / step) return;
      const middle = (near + far) >> 1;
      const margin = test(middle);
      testBetween(near, nearMargin, middle, margin);
      testBetween(middle, margin, far, farMargin);
    }

    for (let near = 0, nearMargin = test(0); near < samples - 1; near += step) {
      const far = Math.min(near + step, samples - 1);
      const farMargin = test(far);
      testBetween(near, nearMargin, far, farMargin);
      nearMargin = farMargin;
    }
    return { scores, backgroundAt };
  };
}
