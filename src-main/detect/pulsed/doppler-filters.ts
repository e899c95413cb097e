import { wrap, wrapAroundZero } from '@main/domain/axis';
import type { Chain } from '@main/domain/detection/recipe';
import { InputError } from '@main/domain/errors';
import type { PulsedRadar } from '@main/domain/radar';
import { interpolatePeak } from '@main/signal/interpolate-peak';
import { dopplerSpanMps, velocityOf } from '@main/signal/pulse-axes';
import { dopplerBank } from '@main/signal/pulse-doppler';
import { energyOf } from '@main/signal/pulse-shape';
import { unitWindow } from '@main/signal/windows';
import { mean, range } from 'd3-array';
import type { Search } from '../score-law';
import { clutterNotch } from './clutter-notch';
import { outputOf, tone, toUnitLength } from './complex-vectors';

/** The Doppler bank as a detector searches it. */
export interface DopplerFilters {
  bins: number;
  /** The bins that are searched. They are consecutive, since only those around bin 0 are left out. */
  searched: number[];
  search: Search;
  /** How many independent powers the mean of the searched bins is worth. */
  looks: number;
  /** Per bin, by default in an array that the next call reuses. White noise keeps its power in each. */
  powers(iq: Float32Array, from: number, into?: Float32Array): Float32Array;
  /** The highest power among the searched bins, or `least` if that is more. */
  highest(iq: Float32Array, from: number, least: number): number;
  /** A quick look at whether any power is over `factor` times its bin's level. A yes may be wrong. */
  mayExceed(iq: Float32Array, from: number, levels: Float64Array, factor: number): boolean;
  /** Per bin, the share of a target's SNR that is left after window and notch. */
  passed: Float32Array;
  /** The weights, of unit length, of the filter for any phase advance. */
  filterAt(cycles: number): Float32Array;
}

/** Within the notch, a filter that keeps less of its own speed than this is used without it. */
const LEAST_PASSED = 0.03;

/** A window widens each filter, so that fewer of them lose no more between them. */
const WINDOWED_BINS_PER_PULSE = 2;

type FilterSettings = Pick<Chain, 'dopplerWindow' | 'notch' | 'slowestMps'> & { binsPerPulse?: number };

export function dopplerFilters(radar: PulsedRadar, settings: FilterSettings = {}): DopplerFilters {
  const { pulses } = radar;
  const { dopplerWindow = 'none', notch, slowestMps = 0 } = settings;
  const binsPerPulse = settings.binsPerPulse ?? (dopplerWindow === 'none' ? undefined : WINDOWED_BINS_PER_PULSE);
  const window = unitWindow(dopplerWindow, pulses);
  const bank = dopplerBank(pulses, window, binsPerPulse);
  const { bins } = bank;
  const cancel = notch && clutterNotch(pulses, notch);
  function weightsAt(cycles: number, isCancelled: boolean): Float32Array {
    const weights = tone(pulses, cycles);
    for (let at = 0; at < weights.length; at++) weights[at] *= window[at >> 1];
    if (isCancelled) cancel?.(weights);
    return weights;
  }
  /** Per bin, the noise that a filter keeps through the canceller, or 0 where it goes without. */
  const gains = Float32Array.from({ length: bins }, (_, bin) => {
    if (!cancel) return 0;
    const weights = weightsAt(bin / bins, true);
    const gain = pulses * energyOf(weights);
    return outputOf(toUnitLength(weights), tone(pulses, bin / bins)) > LEAST_PASSED ? gain : 0;
  });
  const filterAt = (cycles: number): Float32Array =>
    toUnitLength(weightsAt(cycles, gains[wrap(Math.round(cycles * bins), bins)] > 0));

  const searched = range(bins).filter((bin) => Math.abs(velocityOf(radar, bank.cyclesPerPulse(bin))) >= slowestMps);
  if (searched.length === 0) {
    const limitMps = pulses === 1 ? 0 : dopplerSpanMps(radar) / 2;
    throw new InputError(`This radar tells speeds only up to ${limitMps.toPrecision(3)} m/s. Lower the least speed.`);
  }
  const likeness = (bin: number): number => Math.sqrt(outputOf(filterAt(bin / bins), filterAt((bin + 1) / bins)));
  const [reused, rest, cancelled] = [new Float32Array(bins), new Float32Array(2 * pulses), new Float32Array(bins)];

  function powers(iq: Float32Array, from: number, power: Float32Array = reused): Float32Array {
    bank.powers(iq, from, power);
    if (!cancel) return power;
    for (let at = 0; at < rest.length; at++) rest[at] = iq[from + at];
    cancel(rest);
    bank.powers(rest, 0, cancelled);
    for (let bin = 0; bin < bins; bin++) if (gains[bin] > 0) power[bin] = cancelled[bin] / gains[bin];
    return power;
  }
  const highest = (iq: Float32Array, from: number, least: number): number =>
    highestOf(powers(iq, from), searched, least);
  const isBare = !cancel && searched.length === bins;
  return {
    bins,
    searched,
    search: { filters: searched.length, correlation: Math.min(1, mean(cancel ? searched : [0], likeness) ?? 1) },
    looks: Math.max(1, searched.length / bins / window.reduce((sum, weight) => sum + weight ** 4, 0)),
    passed: Float32Array.from({ length: bins }, (_, bin) => outputOf(filterAt(bin / bins), tone(pulses, bin / bins))),
    powers,
    highest: isBare ? bank.highest : highest,
    mayExceed: isBare ? bank.exceeds : () => true,
    filterAt,
  };
}

export interface DopplerPeak {
  /** The phase advance from pulse to pulse. */
  cycles: number;
  statistic: number;
}

/**
 * The peaks of a spectrum among the bins whose statistic is over `least`. They go by power, since against its own
 * range sidelobes a strong echo has the same statistic in every bin. Each takes the best statistic on its slopes.
 */
export function dopplerPeaks(
  { bins, searched }: DopplerFilters,
  powers: Float32Array,
  statisticOf: (bin: number) => number,
  least: number,
): DopplerPeak[] {
  const statistics = new Map<number, number>();
  for (let bin = searched[0], end = bin + searched.length; bin < end; bin++) {
    const statistic = statisticOf(bin);
    if (statistic > least) statistics.set(bin, statistic);
  }
  const beside = (bin: number, way: number): number => (bin + way + bins) % bins;
  const heightAt = (bin: number): number => (statistics.has(bin) ? powers[bin] : 0);
  const tops = new Map<number, number>();
  for (const [bin, statistic] of statistics) {
    const way = heightAt(beside(bin, 1)) > heightAt(beside(bin, -1)) ? 1 : -1;
    let top = bin;
    while (heightAt(beside(top, way)) > heightAt(top)) top = beside(top, way);
    tops.set(top, Math.max(statistic, tops.get(top) ?? 0));
  }
  return Array.from(tops, ([bin, statistic]) => {
    const { offset } = interpolatePeak(powers[beside(bin, -1)], powers[bin], powers[beside(bin, 1)]);
    return { cycles: wrapAroundZero((bin + offset) / bins, 1), statistic };
  });
}

/** The highest power among the searched bins, or `least` if that is more. */
export function highestOf(powers: Float32Array, searched: number[], least: number): number {
  let highest = +least;
  for (let bin = searched[0], end = bin + searched.length; bin < end; bin++)
    if (powers[bin] > highest) highest = powers[bin];
  return highest;
}

/** Likewise for the ratio of power to level. */
export function bestRatio(powers: Float32Array, levels: ArrayLike<number>, searched: number[], least: number): number {
  let best = +least;
  for (let bin = searched[0], end = bin + searched.length; bin < end; bin++)
    if (powers[bin] > best * levels[bin] && levels[bin] > 0) best = powers[bin] / levels[bin];
  return best;
}

/** How many Doppler cells lie between two phase advances. */
export function cellsApart({ pulses }: PulsedRadar, cycles: number, other: number): number {
  return Math.abs(wrapAroundZero(cycles - other, 1)) * pulses;
}
