// Strong targets and their sidelobes make their reference cells look like spiky clutter. These figures tell the two apart:
// targets are few, with only noise between them, and each keeps its amplitude through the CPI.
import { fromDb } from '@main/domain/plane';
import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { range } from 'd3-array';
import { type AdaptiveBackground, noiseOf } from '../../pulsed/adaptive-filter';
import {
  addScaled,
  along,
  type Complex,
  orthonormal,
  outputOf,
  powerOf,
  quotient,
  tone,
  windowedFilter,
} from '../../pulsed/complex-vectors';
import { fitEcho } from '../../pulsed/echo-fit';
import type { Hit } from '../../pulsed/hits';
import { levelByMedian } from '../../pulsed/levels';
import { type Echo, leakAt } from '../../pulsed/range-response';
import type { Optics } from '../../pulsed/sightings';
import { type Strand, strandOf } from '../../pulsed/strand';
import { whiten, type Whitener } from '../../pulsed/whitener';
import { figure } from './figures';

/** A weaker peak may be noise. */
const ECHO_SNR = fromDb(11.5);
const MOST_ECHOES = 8;
/** Over the noise. A weaker echo's sidelobes do not colour its reference cells. */
export const STRONG_SNR = fromDb(16);

/** The peaks of a strand that no stronger one's sidelobes explain, up to the most that count as few. */
function echoesOf({ response }: Optics, strand: Strand, noisePower: number): Echo[] {
  const least = ECHO_SNR * noisePower;
  const echoes: Echo[] = [];
  for (const { delay, power } of strand.summitsOver(least)) {
    const amplitude = Math.sqrt(power);
    if (amplitude - leakAt(response, echoes, delay) < Math.sqrt(least)) continue;
    if (echoes.push({ delay, amplitude }) === MOST_ECHOES) break;
  }
  return echoes;
}

/** How few point echoes, with their sidelobes, explain all that a filter shows around a sample: 0 where it takes many. */
export function fewnessOf(
  optics: Optics,
  cpi: CompressedCpi,
  filter: Float32Array,
  sample: number,
  noisePower: number,
): number {
  const strand = strandOf(optics.swath, cpi, filter, sample, optics.response.reach);
  return (2 * (MOST_ECHOES - echoesOf(optics, strand, noisePower).length)) / MOST_ECHOES;
}

/** A model's quietest speed understates the noise, and a median of few cells scatters. */
const CLEAR_OVER_NOISE = 3;
/** A peak of noise, with what a spike leaks into its filter, stays under this. */
const CLEAR_SNR = fromDb(18);
/** Of the power of the sidelobes that are subtracted, this share may be left. */
const MISFIT = fromDb(-15);
/** Float32 rounding stands in for the noise where there is none. */
const HIGHEST_SNR = 1e10;

/** A strand's level over the noise, once these echoes are subtracted from it as in Högbom's CLEAN, or it passes for noise. */
function levelLeft(optics: Optics, strand: Strand, echoes: Echo[], noisePower: number): number {
  const { firstGate, iq } = strand;
  const before = iq.slice();
  function level(): number {
    const ratios = range(0, iq.length, 2).map((at) => {
      const taken = powerOf([before[at] - iq[at], before[at + 1] - iq[at + 1]]);
      // Data that came compressed may have had a taper, and so lack the sidelobes that were subtracted.
      const left = Math.min(powerOf([iq[at], iq[at + 1]]), powerOf([before[at], before[at + 1]]));
      return left / (noisePower + MISFIT * taken);
    });
    return levelByMedian(ratios);
  }
  for (const { delay } of echoes) {
    if (level() < CLEAR_OVER_NOISE) break;
    const { amplitude, shape } = fitEcho(optics, strand, delay);
    addScaled(iq, shape.subarray(2 * firstGate, 2 * firstGate + iq.length), -amplitude[0], -amplitude[1]);
  }
  return level();
}

/**
 * A strong hit's SNR over the noise, where it and a few point echoes explain all else at its speed. The window keeps out clutter
 * at other speeds, but takes in any that is near enough to have spikes at this one.
 */
export function clearSnrOf(
  optics: Optics,
  cpi: CompressedCpi,
  { sample, cycles }: Hit,
  { gains }: AdaptiveBackground,
  window: Float32Array,
): number | undefined {
  const [wave, own] = [tone(cpi.width, cycles), vectorAt(cpi, sample, new Float32Array(2 * cpi.width))];
  for (const filter of [wave, windowedFilter(wave, window)]) {
    const power = outputOf(filter, own);
    const noisePower = Math.max(noiseOf(gains), power / HIGHEST_SNR);
    if (!(power > CLEAR_SNR * noisePower)) continue;
    const strand = strandOf(optics.swath, cpi, filter, sample, optics.response.reach);
    // No description of a radar foretells a towering echo's response down to the noise.
    const floor = Math.max(noisePower, power * optics.response.misfitAt(Infinity) ** 2);
    const echoes = echoesOf(optics, strand, floor);
    const level = echoes.length < MOST_ECHOES ? levelLeft(optics, strand, echoes, floor) : Infinity;
    const snr = power / noisePower / Math.max(1, level);
    if (level < CLEAR_OVER_NOISE && snr > CLEAR_SNR) return snr;
  }
}

/** A cell, fitted with one tone behind a whitener. */
export interface ToneFit {
  wave: Float32Array;
  /** The tone, whitened, and what it leaves of the whitened cell. */
  train: Float32Array;
  errors: Float32Array;
  amplitude: Complex;
  /** The energy of those errors. */
  rest: number;
}

/**
 * How the tone's amplitude and phase slope and bend over the CPI, and what is left without that. Those of the phase are
 * only an error of speed and an acceleration, while clutter fades in amplitude just as much.
 */
export function unsteadinessMeter(pulses: number): (whitener: Whitener, fit: ToneFit) => number[] {
  const [course, steady, slope, bend] = range(4).map(() => new Float32Array(2 * pulses));
  const times = course.map((_, at) => ((at >> 1) + 0.5) / pulses - 0.5);
  return (whitener, { wave, train, errors, amplitude, rest }) => {
    course.set(wave);
    steady.set(train);
    for (const whitened of [slope, bend]) {
      for (let at = 0; at < course.length; at++) course[at] *= times[at];
      whiten(whitener, course, 0, whitened);
    }
    const changes = orthonormal([steady, slope, bend])
      .slice(1)
      .map((change) => along(change, errors));
    const explained = changes.reduce((sum, change) => sum + powerOf(change), 0);
    const left = Math.max(rest - explained, 1e-6 * rest) / Math.max(1, pulses - 3);
    const [sloping = [0, 0], bending = [0, 0]] = changes.map((change) => quotient(change, amplitude));
    const figureOf = (part: number): number => figure(part ** 2 * powerOf(amplitude) + left / 4, left);
    return [figure(left, 1), ...sloping.map(figureOf), ...bending.map(figureOf)];
  };
}
