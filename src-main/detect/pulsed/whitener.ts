import { igami } from '@main/signal/special-functions';
import { burgStages, errorPowers, lagSumsOf, raised, type Taps } from './burg';
import { medianOf } from './levels';

/**
 * An autoregressive model of the pulses in some reference cells. Its prediction errors whiten them exactly: each of the
 * first pulses is predicted from as many as lie before it.
 */
export interface Whitener {
  /** 0 in white noise. */
  order: number;
  /** For each order up to that, the filter that gives its prediction error, scaled so that the error has unit power. */
  predictors: Float32Array[];
  /** Of each reference cell, in one pulse: its power, and that of its prediction errors over their usual level. */
  powers: number[];
  residuals: number[];
}

export const MOST_ORDER = 12;
/** What an order must add to the log likelihood. White noise adds an exponential variate with a mean of 1. */
const ORDER_PENALTY = 6;
/** The search ends after so many orders that add too little. */
const PATIENCE = 2;
/** A cell counts with at most this many times the median cell's power, or what noise reaches this rarely. */
const CAP = { least: 3, chance: 1e-3 };
/** Keeps the filter finite where there is no noise at all. */
const LEAST_ERROR = 1e-12;

/** For one CPI. It takes where the reference cells' pulses start. */
export type WhitenerFitter = (offsets: number[]) => Whitener;

/** Burg's method over many segments (de Waele and Broersen, 2000), with the strongest cells turned down. */
export function whitenerMaker(pulses: number, cells: number): (iq: Float32Array) => WhitenerFitter {
  const mostOrder = Math.min(MOST_ORDER, pulses - 1);
  const capAt = (looks: number): number => Math.max(CAP.least, igami(looks, CAP.chance) / igami(looks, 0.5));
  const caps = Array.from({ length: mostOrder + 1 }, (_, order) => capAt(pulses - order));
  const stagesOf = burgStages(mostOrder);

  return (iq) => {
    const lags = lagSumsOf(iq, pulses, mostOrder);
    return (offsets) => {
      const powers = offsets.map((from) => lags.sums[lags.upTo(from, 0)] / pulses);
      const cap = caps[0] * medianOf(powers);
      const reflectionOf = stagesOf(
        lags,
        offsets,
        powers.map((power) => (power > cap ? cap / power : 1)),
      );

      const [filters, keptShares]: [Taps[], number[]] = [[[1, 0]], []];
      let [order, gain, bestGain] = [0, 0, 0];
      for (let tried = 1; tried <= Math.min(mostOrder, order + PATIENCE); tried++) {
        const [real, imaginary] = reflectionOf(filters[tried - 1]);
        filters.push(raised(filters[tried - 1], [real, imaginary]));
        keptShares.push(Math.max(LEAST_ERROR, 1 - real ** 2 - imaginary ** 2));
        gain -= cells * (pulses - tried) * Math.log(keptShares[tried - 1]) + ORDER_PENALTY;
        if (gain > bestGain) [order, bestGain] = [tried, gain];
      }
      // Turning a cell down also turned down its noise, so the level comes from the cells as they were.
      const errors = order === 0 ? powers : errorPowers(lags, offsets, filters[order]);
      const limit = caps[order] * medianOf(errors);
      const level = Math.max(LEAST_ERROR * cap, errors.reduce((sum, error) => sum + Math.min(error, limit), 0) / cells);
      const predictors = filters.slice(0, order + 1).map((taps, own) => {
        const error = keptShares.slice(own, order).reduce((power, share) => power / share, level);
        return new Float32Array(taps.map((tap) => (error > 0 ? tap / Math.sqrt(error) : 0)));
      });
      return { order, predictors, powers, residuals: errors.map((error) => error / level) };
    };
  };
}

// `| 0` spares the overflow checks in these loops.

/** Writes the prediction errors of the pulses from `iq[from]` on, and returns their energy. */
export function whiten({ order, predictors }: Whitener, iq: Float32Array, from: number, errors: Float32Array): number {
  let energy = 0;
  for (let own = 0; own < order; own++) energy += filter(predictors[own], -1, iq, from, errors, 2 * own, 2 * own + 2);
  return energy + filter(predictors[order], -1, iq, from, errors, 2 * order, errors.length);
}

/** The errors that a model's highest order makes, with zeros in place of the others and after the last. */
let padded = new Float32Array(0);

/** The adjoint of `whiten`. The two in turn multiply by the inverse covariance. */
export function whitenBack({ order, predictors }: Whitener, errors: Float32Array, result: Float32Array): Float32Array {
  if (padded.length !== errors.length + 2 * MOST_ORDER) padded = new Float32Array(errors.length + 2 * MOST_ORDER);
  padded.set(errors);
  for (let at = 0; at < 2 * order; at++) padded[at] = 0;
  filter(predictors[order], 1, padded, 0, result, 0, result.length);
  for (let at = 0; at < 2 * order; at += 2) {
    const taps = predictors[at >> 1];
    const real = errors[at];
    const imaginary = errors[at | 1];
    for (let tap = 0, own = at; tap < taps.length; tap += 2, own -= 2) {
      result[own] += taps[tap] * real + taps[tap | 1] * imaginary;
      result[own | 1] += taps[tap] * imaginary - taps[tap | 1] * real;
    }
  }
  return result;
}

/**
 * Writes `output` from `first` to `end`, and returns that energy. With a `way` of -1 the taps reach back over the pulses
 * from `iq[from]` on; with 1 their conjugates reach forward. Two neighbouring outputs share their loads.
 */
function filter(
  taps: Float32Array,
  way: number,
  iq: Float32Array,
  from: number,
  output: Float32Array,
  first: number,
  end: number,
): number {
  const step = (2 * way) | 0;
  let energy = 0;
  for (let start = first | 0; start < end; start = (start + 4) | 0) {
    // The output whose taps begin further along the way, and the one behind it. A last odd one is its own partner.
    const partner = start + 2 < end ? start + 2 : start;
    const ahead = way > 0 ? partner : start;
    const behind = way > 0 ? start : partner;
    // prettier-ignore
    let aheadI = 0, aheadQ = 0, behindI = 0, behindQ = 0, lastI = iq[(from + behind) | 0], lastQ = iq[(from + behind) | 1];
    for (let tap = 0, at = (from + ahead) | 0; tap < taps.length; tap = (tap + 2) | 0, at = (at + step) | 0) {
      // prettier-ignore
      const real = taps[tap], imaginary = way * taps[tap | 1], inPhase = iq[at], quadrature = iq[at | 1];
      aheadI += real * inPhase + imaginary * quadrature;
      aheadQ += real * quadrature - imaginary * inPhase;
      behindI += real * lastI + imaginary * lastQ;
      behindQ += real * lastQ - imaginary * lastI;
      lastI = inPhase;
      lastQ = quadrature;
    }
    output[behind] = behindI;
    output[behind | 1] = behindQ;
    output[ahead] = aheadI;
    output[ahead | 1] = aheadQ;
    energy += aheadI * aheadI + aheadQ * aheadQ + (ahead === behind ? 0 : behindI * behindI + behindQ * behindQ);
  }
  return energy;
}

/** The inverse covariance times some pulses, as a new array. */
export function inverseTimes(whitener: Whitener, pulses: Float32Array): Float32Array {
  const errors = new Float32Array(pulses.length);
  whiten(whitener, pulses, 0, errors);
  return whitenBack(whitener, errors, new Float32Array(pulses.length));
}
