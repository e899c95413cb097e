import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import type { ScoreLaw } from '../score-law';
import type { DopplerPeak } from './doppler-filters';
import { type Crossing, type Hit, hitMaker } from './hits';
import type { Swath } from './swath';

/** What the reference cells say about a stretch of range. It judges the pulses (I and Q in turn) from `iq[from]` on. */
export interface Background {
  law: ScoreLaw;
  /** Set where it found the reference cells alike at every speed. */
  isWhite?: boolean;
  /** Of the best speed. One that is under `least` may be given as anything up to that. */
  statistic(iq: Float32Array, from: number, least: number): number;
  peaks(iq: Float32Array, from: number, least: number): DopplerPeak[];
}

/** Of one channel or beam of a CPI. */
export interface Backgrounds {
  /** It holds until the next call, and only until its finder takes another CPI. */
  at(sample: number): Background;
  /** The weights over the pulses, of unit length, through which a speed is looked at there. */
  filterAt(sample: number, cycles: number): Float32Array;
}

export type BackgroundFinder = (cpi: CompressedCpi, snrs?: ScanOptions['snrs']) => Backgrounds;

/** One detector's pass over one channel or beam. */
export interface Scan {
  hits: Hit[];
  backgrounds: Backgrounds;
}

export interface ScanOptions {
  /** The samples that the CPI came from, unless it is a beam or has been changed. */
  raw?: Float32Array;
  /** By default all the tested samples are. */
  isWanted?(sample: number): boolean;
  /** An adaptive filter leaves its SNRs at the tested gates here, as [gate, bin]. */
  snrs?: Float32Array;
}

export interface Scanner {
  /** `cpi` has one channel. */
  scan(cpi: CompressedCpi, lowestScore: number, options?: ScanOptions): Scan | Promise<Scan>;
  /** Whether a hit's score is simply its background's. */
  isClassical: boolean;
  /** It cannot scan again once echoes are taken out of the compressed pulses. */
  needsRaw?: boolean;
}

export function scannerOf(swath: Swath, findBackgrounds: BackgroundFinder): Scanner {
  const hitsOf = hitMaker(swath);
  return {
    isClassical: true,
    scan(cpi, lowestScore, { isWanted = () => true, snrs } = {}) {
      const backgrounds = findBackgrounds(cpi, snrs);
      const crossings = crossingsOf(swath, cpi, backgrounds, (sample) => (isWanted(sample) ? lowestScore : Infinity));
      return { hits: hitsOf(cpi, backgrounds.filterAt, crossings), backgrounds };
    },
  };
}

/** A peak between two gates is at most this much higher than the higher of them. */
const GATE_SHORTFALL = 0.35;

/**
 * Tests every gate, and halves the gap between two only where either comes near the threshold. A sample whose lowest
 * score is infinite is passed over.
 */
export function crossingsOf(
  { tested, step }: Swath,
  cpi: CompressedCpi,
  backgrounds: Backgrounds,
  lowestScoreAt: (sample: number) => number,
): Crossing[] {
  const crossings: Crossing[] = [];
  const vector = new Float32Array(2 * cpi.width);
  const leastMargin = step > 1 ? 0.99 * (1 - GATE_SHORTFALL) : 1;
  // Those of the sample before, which most samples share.
  let [law, lowestScore, threshold]: [ScoreLaw | undefined, number, number] = [undefined, NaN, NaN];

  /** Returns the statistic over the threshold. */
  function test(sample: number): number {
    const wanted = lowestScoreAt(sample);
    if (wanted === Infinity) return 0;
    const background = backgrounds.at(sample);
    if (background.law !== law || wanted !== lowestScore)
      [law, lowestScore, threshold] = [background.law, wanted, background.law.threshold(wanted)];
    const isGate = sample % step === 0;
    const iq = isGate ? cpi.iq : vectorAt(cpi, sample, vector);
    const from = isGate ? 2 * cpi.width * (sample / step) : 0;
    const margin = background.statistic(iq, from, leastMargin * threshold) / threshold;
    if (margin <= 1) return margin;
    for (const { cycles, statistic } of background.peaks(iq, from, threshold))
      crossings.push({ sample, cycles, score: background.law.score(statistic) });
    return margin;
  }

  function testBetween(near: number, nearMargin: number, far: number, farMargin: number): void {
    if (far - near < 2 || Math.max(nearMargin, farMargin) < 1 - (GATE_SHORTFALL * (far - near)) / step) return;
    const middle = (near + far) >> 1;
    const margin = test(middle);
    testBetween(near, nearMargin, middle, margin);
    testBetween(middle, margin, far, farMargin);
  }

  for (let near = tested.first, nearMargin = test(near); near < tested.end - 1;) {
    const far = Math.min(near - (near % step) + step, tested.end - 1);
    const farMargin = test(far);
    testBetween(near, nearMargin, far, farMargin);
    near = far;
    nearMargin = farMargin;
  }
  return crossings;
}
