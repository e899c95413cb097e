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

/** The score that one of the two gates beside a sample is sure to have if that sample has `score`. */
const gateScoreFor = (score: number): number => 0.65 * score - 0.3;

/** Tests every gate, and the samples between two gates only where either comes near the threshold. */
export function scannerOf(findBackgrounds: BackgroundFinder): Scanner {
  return (cpi, lowestScore) => {
    const { samples, step, gates, width, iq } = cpi;
    const backgroundAt = findBackgrounds(cpi);
    const scores = new Float32Array(samples);
    const vector = new Float32Array(2 * width);
    const gateScore = step === 1 ? lowestScore : gateScoreFor(lowestScore);
    let untested = 0;
    for (let gate = 0; gate < gates; gate++) {
      const background = backgroundAt(gate * step);
      if (!(background.statistic(iq, 2 * width * gate) > background.law.threshold(gateScore))) continue;
      const end = Math.min(samples, (gate + 1) * step);
      for (let sample = Math.max(untested, (gate - 1) * step + 1); sample < end; sample++) {
        const own = backgroundAt(sample);
        const statistic = own.statistic(vectorAt(cpi, sample, vector), 0);
        if (statistic > own.law.threshold(lowestScore)) scores[sample] = own.law.score(statistic);
      }
      untested = end;
    }
    return { scores, backgroundAt };
  };
}
