import { incbet, lbeta } from '@main/signal/special-functions';

/**
 * What a cell-averaging test sees in Gaussian noise. The tested cell over the training mean then follows Fisher's F
 * distribution with 2 x looks and 2 x looks x trainingCells degrees of freedom. Neither need be whole.
 */
export interface CfarNoise {
  /** Independent powers summed in each cell: channels, or pulses added without their phase. */
  looks: number;
  /** As `independentCells` counts them. */
  trainingCells: number;
}

/** The multiple of the training mean that noise exceeds with probability `pfa`. */
export function cfarFactor(pfa: number, noise: CfarNoise): number {
  // Bisection keeps threshold and score in exact agreement, which cephes' inverse does not at low Pfa.
  let [lowLog, highLog] = [-64, 64];
  while (highLog - lowLog > 1e-9) {
    const middle = (lowLog + highLog) / 2;
    if (cfarScore(Math.exp(middle), noise) < -Math.log10(pfa)) lowLog = middle;
    else highLog = middle;
  }
  return Math.exp(highLog);
}

const SMALLEST_EXACT_LOG = -200;

const last = { trainingLooks: NaN, looks: NaN, logScale: NaN };

/** Cell after cell asks for the same one. */
function logScaleOf(trainingLooks: number, looks: number): number {
  if (trainingLooks !== last.trainingLooks || looks !== last.looks)
    Object.assign(last, { trainingLooks, looks, logScale: Math.log(trainingLooks) + lbeta(trainingLooks, looks) });
  return last.logScale;
}

/** -log10 of the probability that noise reaches `ratio` times the training mean. It stays finite for any target. */
export function cfarScore(ratio: number, { looks, trainingCells }: CfarNoise): number {
  if (ratio <= 0) return 0;
  const trainingLooks = looks * trainingCells;
  const share = trainingCells / (trainingCells + ratio);
  const logLeadingTerm =
    trainingLooks * Math.log(share) +
    looks * Math.log(ratio / (trainingCells + ratio)) -
    logScaleOf(trainingLooks, looks);
  if (logLeadingTerm > SMALLEST_EXACT_LOG) return -Math.log10(incbet(trainingLooks, looks, share));
  if (ratio < 1) return 0;
  // Where the probability would underflow, its series (Abramowitz and Stegun 26.5.4) is all but geometric.
  const termRatio = (share * (trainingLooks + looks)) / (trainingLooks + 1);
  return -(logLeadingTerm - Math.log1p(-termRatio)) / Math.LN10;
}

/** The correlation coefficient of the noise powers of two cells, by their distance in bins. */
export type Correlation = (lag: number) => number;

/** For white noise, weighted by `window` and zero-padded to an FFT of `length`. */
export function windowCorrelation(window: ArrayLike<number>, length: number): Correlation {
  const weights = Array.from(window, (weight) => weight * weight);
  const energy = weights.reduce((sum, weight) => sum + weight, 0);
  const known: number[] = [];
  const transform = (wave: (phase: number) => number, lag: number): number =>
    weights.reduce((sum, weight, index) => sum + weight * wave((2 * Math.PI * lag * index) / length), 0);
  return (lag) =>
    (known[Math.abs(lag)] ??= (transform(Math.cos, lag) ** 2 + transform(Math.sin, lag) ** 2) / energy ** 2);
}

/** First and last bin. */
export type Reach = [number, number];

/** Along one axis: the training window, and the guard cells within it (the tested cell among them). */
export interface TrainingAxis {
  outer: Reach;
  guard: Reach;
  correlation: Correlation;
}

/**
 * How many independent cells have a mean as steady as that of a window's correlated cells (Satterthwaite): their
 * number squared, over the sum of all their correlations. The window is a box less its guard box, on any number of axes.
 */
export function independentCells(axes: TrainingAxis[]): number {
  const overAxes = (factor: (axis: TrainingAxis) => number): number =>
    axes.reduce((all, axis) => all * factor(axis), 1);
  const size = (box: 'outer' | 'guard'): number => overAxes((axis) => axis[box][1] - axis[box][0] + 1);
  const shared = (first: 'outer' | 'guard', second: 'outer' | 'guard'): number =>
    overAxes((axis) => summedCorrelation(axis[first], axis[second], axis.correlation));
  const cells = size('outer') - size('guard');
  return cells === 0
    ? 0
    : cells ** 2 / (shared('outer', 'outer') - 2 * shared('outer', 'guard') + shared('guard', 'guard'));
}

function summedCorrelation(first: Reach, second: Reach, correlation: Correlation): number {
  let sum = 0;
  for (let lag = first[0] - second[1]; lag <= first[1] - second[0]; lag++) {
    const pairs = Math.min(first[1], second[1] + lag) - Math.max(first[0], second[0] + lag) + 1;
    sum += pairs * correlation(lag);
  }
  return sum;
}
