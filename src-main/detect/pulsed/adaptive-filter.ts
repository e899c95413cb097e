import type { PulsedRadar } from '@main/domain/radar';
import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { energyOf } from '@main/signal/pulse-shape';
import { igami } from '@main/signal/special-functions';
import { cfarScore } from '../cfar-threshold';
import { type ScoreLaw, scoreLaw, searchedScore } from '../score-law';
import { outputOf, tone, toUnitLength } from './complex-vectors';
import { searchLaw } from './doppler-cfar';
import { bestRatio, dopplerFilters, type DopplerFilters, dopplerPeaks } from './doppler-filters';
import { type Hit, rescored } from './hits';
import { guardedMean } from './levels';
import { REFERENCE_CELLS, type ReferenceCells, referenceCells } from './reference-cells';
import { type Background, type Backgrounds, type Scanner, scannerOf } from './scan';
import type { Swath } from './swath';
import { inverseTimes, whiten, whitenBack, type Whitener, type WhitenerFitter, whitenerMaker } from './whitener';

export interface AdaptiveBackground extends Background {
  whitener: Whitener;
  /** Per Doppler bin, the SNR that the filter gives a tone of unit length. */
  gains: Float32Array;
  /** Where the reference cells' pulses start. */
  offsets: number[];
  /** Per Doppler bin, the SNR of the pulses from `iq[from]` on, in an array that the next call reuses. */
  snrs(iq: Float32Array, from: number): Float32Array;
}

/** Unlike other backgrounds, these last. */
export interface AdaptiveBackgrounds extends Backgrounds {
  at(sample: number): AdaptiveBackground;
  /**
   * The score that a hit has against its reference cells through its own filter, if they hold more at its speed than
   * the model says. A line that is weak and narrow escapes a model of low order.
   */
  confirmedScore(hit: Hit): number | undefined;
}

export interface AdaptiveFilter {
  filters: DopplerFilters;
  layout: ReferenceCells;
  /** Of the AMF, behind a model of this order. */
  lawOf(order: number): ScoreLaw;
  /** Each gate whose statistic is asked for leaves its SNRs in `kept`, as [gate, bin]. */
  find(cpi: CompressedCpi, kept?: Float32Array): AdaptiveBackgrounds;
}

/** The ANMF counts what a target between two bins loses as noise, however strong the target is. */
const ANMF_BINS_PER_PULSE = 9;
const CELLS_PER_MODEL = 8;
/** A model rests on at least so many samples, where the swath has them. */
const REFERENCE_SAMPLES = 640;
const MOST_REFERENCE_CELLS = 64;
/** The chance that noise is taken for a line that the model missed. */
const LINE_ALARM = 0.02;

/** The quietest speed shows the noise. */
export function noiseOf(gains: Float32Array): number {
  let most = gains[0];
  for (let bin = 1; bin < gains.length; bin++) most = Math.max(most, gains[bin]);
  return 1 / most;
}

export function adaptiveReferenceCells({ pulses }: PulsedRadar): number {
  return Math.min(MOST_REFERENCE_CELLS, Math.max(REFERENCE_CELLS, 2 * Math.ceil(REFERENCE_SAMPLES / pulses / 2)));
}

/**
 * The parametric adaptive matched filter (Roman, Rangaswamy, Davis, Zhang, Himed and Michels, 2000). Normalised, it also
 * divides by the tested cell's own whitened power. In white noise it is the matched filter.
 */
export function adaptiveFilter(swath: Swath, isNormalised = false): AdaptiveFilter {
  const { radar, chain } = swath;
  const { pulses } = radar;
  const wanted = chain.referenceCells ?? adaptiveReferenceCells(radar);
  const layout = referenceCells({ ...swath, chain: { ...chain, referenceCells: wanted } }, CELLS_PER_MODEL);
  const binsPerPulse = isNormalised ? ANMF_BINS_PER_PULSE : undefined;
  const filters = dopplerFilters(radar, { slowestMps: chain.slowestMps, binsPerPulse });
  const { searched, search } = filters;
  const fitterOf = whitenerMaker(pulses, layout.count);
  const [errors, matched, vector] = [0, 1, 2].map(() => new Float32Array(2 * pulses));
  const byBinLaw = searchLaw('ca', layout.count, 1, search);
  const lineFactor = igami(layout.count, LINE_ALARM) / layout.count;

  const laws: ScoreLaw[] = [];
  // The ANMF's peaks sharpen as they rise, until each filter has a chance of its own.
  const normalisedLaw = scoreLaw((ratio) =>
    searchedScore(cfarScore(ratio, { looks: 1, trainingCells: pulses - 1 }), search, ratio),
  );
  /** A spectrum from a model of order p is as steady as a mean of its samples over 2p + 1 (Berk, 1974). */
  const lawOf = (order: number): ScoreLaw =>
    (laws[order] ??= searchLaw('ca', layout.count, Math.max(1, (pulses - order / 2) / (2 * order + 1)), search));

  function gainsOf({ order, predictors }: Whitener): Float32Array {
    const gains = new Float32Array(filters.bins);
    if (order === 0) return gains.fill(predictors[0][0] ** 2);
    predictors.forEach((taps, index) => {
      vector.fill(0).set(taps);
      const [response, uses] = [filters.powers(vector, 0), index < order ? 1 : pulses - order];
      for (let bin = 0; bin < gains.length; bin++) gains[bin] += uses * response[bin];
    });
    return gains;
  }

  function backgroundOf(
    iq: Float32Array,
    offsets: number[],
    fit: WhitenerFitter,
    kept?: Float32Array,
  ): AdaptiveBackground {
    const whitener = fit(offsets);
    const gains = gainsOf(whitener);
    let total = 0;
    function powersOf(pulsesIq: Float32Array, from: number): Float32Array {
      total = whiten(whitener, pulsesIq, from, errors);
      return filters.powers(whitenBack(whitener, errors, matched), 0);
    }
    // The matched share of the whitened power over the rest: it rises with the ANMF's cosine, and is F-distributed.
    const statisticOf = (snr: number): number =>
      isNormalised && snr > 0 ? ((pulses - 1) * snr) / Math.max(total - snr, 1e-7 * total) : snr;
    const isPlain = whitener.order === 0 && !isNormalised;
    const spectrumOf = (pulsesIq: Float32Array, from: number): Float32Array =>
      isPlain ? filters.powers(pulsesIq, from) : powersOf(pulsesIq, from);
    function snrsOf(pulsesIq: Float32Array, from: number): Float32Array {
      const snrs = spectrumOf(pulsesIq, from);
      writeSnrs(snrs, gains, isPlain, searched, snrs, 0);
      return snrs;
    }
    /** Gives the highest that is searched. */
    function keep(from: number, into: Float32Array): number {
      const start = (from / (2 * pulses)) * gains.length;
      return writeSnrs(spectrumOf(iq, from), gains, isPlain, searched, into, start);
    }
    return {
      snrs: snrsOf,
      whitener,
      gains,
      offsets,
      law: isNormalised ? normalisedLaw : lawOf(whitener.order),
      statistic(pulsesIq, from, least) {
        if (kept && pulsesIq === iq) return statisticOf(keep(from, kept));
        if (!(gains[0] > 0)) return 0;
        if (isPlain) return gains[0] * filters.highest(pulsesIq, from, least / gains[0]);
        return statisticOf(bestRatio(powersOf(pulsesIq, from), gains, searched, 0));
      },
      peaks(pulsesIq, from, least) {
        const snrs = snrsOf(pulsesIq, from);
        return dopplerPeaks(filters, snrs, (bin) => statisticOf(snrs[bin]), least);
      },
    };
  }

  function find(cpi: CompressedCpi, kept?: Float32Array): AdaptiveBackgrounds {
    const known: AdaptiveBackground[] = new Array(layout.blocks.length);
    const fit = fitterOf(cpi.iq);
    function at(sample: number): AdaptiveBackground {
      const block = layout.blockAt(sample);
      return (known[block] ??= backgroundOf(cpi.iq, layout.offsetsOf(block), fit, kept));
    }
    function filterAt(sample: number, cycles: number): Float32Array {
      const [{ whitener }, wave] = [at(sample), tone(pulses, cycles)];
      return whitener.order === 0 ? wave : toUnitLength(inverseTimes(whitener, wave));
    }
    function confirmedScore({ sample, cycles }: Hit): number | undefined {
      const [{ whitener, offsets }, wave] = [at(sample), tone(pulses, cycles)];
      const weights = inverseTimes(whitener, wave);
      const expected = whiten(whitener, wave, 0, errors) / energyOf(weights);
      toUnitLength(weights);
      const level = guardedMean(
        offsets.map((from) => outputOf(weights, cpi.iq, from)),
        whitener.order > 0,
      );
      if (!(level > lineFactor * expected)) return undefined;
      return byBinLaw.score(outputOf(weights, vectorAt(cpi, sample, vector)) / level);
    }
    return { at, filterAt, confirmedScore };
  }
  return { filters, layout, lawOf, find };
}

/** Plain powers have not been through the whitener. It gives the highest SNR that is searched. */
function writeSnrs(
  powers: Float32Array,
  gains: Float32Array,
  isPlain: boolean,
  searched: number[],
  snrs: Float32Array,
  to: number,
): number {
  const first = searched[0];
  const end = first + searched.length;
  let highest = 0;
  for (let bin = 0; bin < gains.length; bin++) {
    const snr = Math.fround(isPlain ? powers[bin] * gains[bin] : powers[bin] / gains[bin]);
    snrs[(to + bin) | 0] = snr;
    if (snr > highest && bin >= first && bin < end) highest = snr;
  }
  return highest;
}

export function adaptiveScanner(swath: Swath, isNormalised = false): Scanner {
  const scanner = scannerOf(swath, adaptiveFilter(swath, isNormalised).find);
  return {
    ...scanner,
    async scan(cpi, lowestScore, options) {
      const { hits, backgrounds } = await scanner.scan(cpi, lowestScore, options);
      const { confirmedScore } = backgrounds as AdaptiveBackgrounds;
      return {
        backgrounds,
        hits: hits.map((hit) => rescored(hit, Math.min(hit.score, confirmedScore(hit) ?? Infinity))),
      };
    },
  };
}
