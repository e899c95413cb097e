import { clamp, wrap, wrapAroundZero } from '@main/domain/axis';
import { fromDb } from '@main/domain/plane';
import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { energyOf } from '@main/signal/pulse-shape';
import { unitWindow } from '@main/signal/windows';
import { range } from 'd3-array';
import { type AdaptiveBackground, type AdaptiveFilter, noiseOf } from '../../pulsed/adaptive-filter';
import {
  addScaled,
  along,
  alongEach,
  type Complex,
  outputOf,
  powerOf,
  tone,
  toUnitLength,
  windowedFilter,
} from '../../pulsed/complex-vectors';
import { levelsOf, medianOf } from '../../pulsed/levels';
import type { Optics } from '../../pulsed/sightings';
import { MOST_ORDER, whiten, whitenBack } from '../../pulsed/whitener';
import { figure, surprise } from './figures';
import type { Inputs, InputShape } from './inputs';
import { fewnessOf, STRONG_SNR, unsteadinessMeter } from './point-echoes';

const TOKENS = 8;
export const WHITENED_SHAPE: InputShape = {
  tokens: TOKENS,
  receivedWidth: 3,
  transmittedWidth: 1,
  cellWidth: 89,
  testCount: 11,
};

/** In Doppler cells from the tested speed, with the side that has more clutter first. */
const OWN_OFFSETS = [1, 2, 3, 5, -1, -2, -3, -5];
const BACKGROUND_OFFSETS = [0, 1, 2, 4, -1, -2, -4];
const NEIGHBOUR_CELLS = [-1, 1, -2, 2, -3, 3];
/** Other echoes are counted only around one that stands so far over its background. */
const LEAST_COUNTED_SNR = fromDb(10);

function meanOf(values: ArrayLike<number>, from = 0, end = values.length): number {
  let sum = 0;
  for (let at = from; at < end; at++) sum += values[at];
  return sum / (end - from);
}

export type CellDescriber = (
  cpi: CompressedCpi,
  background: AdaptiveBackground,
  sample: number,
  cycles: number,
) => Inputs;

/**
 * Describes one cell at one speed: its whitened pulses as tokens, what it and its surroundings put through four filters,
 * and the results of the tests that those allow.
 */
export function cellDescriber(optics: Optics, { filters, layout }: AdaptiveFilter): CellDescriber {
  const [{ pulses }, cellSamples] = [optics.swath.radar, optics.swath.cell];
  const window = unitWindow(pulses < 16 ? 'hann' : 'blackman', pulses);
  const vectors = (count: number): Float32Array[] => range(count).map(() => new Float32Array(2 * pulses));
  const [own, rest, wave, errors, train, matched, deeper, windowed] = vectors(8);
  const [neighbours, unsteadinessOf] = [vectors(NEIGHBOUR_CELLS.length), unsteadinessMeter(pulses)];
  const [outputs, products] = [new Float32Array(layout.count), new Float32Array(2 * layout.count)];

  return (cpi, { whitener, gains, offsets }, sample, cycles) => {
    tone(pulses, cycles, wave);
    const [total, gain] = [whiten(whitener, vectorAt(cpi, sample, own), 0, errors), whiten(whitener, wave, 0, train)];
    const amplitude = along(train, errors).map((part) => part / gain) as Complex;
    const snr = gain * powerOf(amplitude);
    const tokens = tokensOf(errors, train, amplitude, gain);
    NEIGHBOUR_CELLS.forEach((cells, index) =>
      vectorAt(cpi, clamp(sample + Math.round(cells * cellSamples), 0, cpi.samples - 1), neighbours[index]),
    );

    // What is left without the tone says how strong the cell's own clutter is, and what shape it has.
    addScaled(errors, train, -amplitude[0], -amplitude[1]);
    rest.set(own);
    addScaled(rest, wave, -amplitude[0], -amplitude[1]);
    const [restPower, residual] = [
      energyOf(rest) / pulses,
      Math.max(total - snr, 1e-9 * total) / Math.max(1, pulses - 1),
    ];
    const { powers, residuals, order } = whitener;
    const [meanPower, { median: medianPower, quartile: quietPower }] = [meanOf(powers), levelsOf(powers)];
    const floor = noiseOf(gains);

    const figures: number[] = [];
    const tests = [
      0,
      surprise(snr, (layout.count * pulses) / (2 * order + 1)),
      surprise(snr / residual, Math.max(0.1, pulses - 1)),
    ];
    const adaptive = toUnitLength(whitenBack(whitener, train, matched));
    whiten(whitener, adaptive, 0, windowed);
    toUnitLength(whitenBack(whitener, windowed, deeper));
    for (const filter of [adaptive, deeper, windowedFilter(wave, window, windowed), wave]) {
      alongEach(filter, cpi.iq, offsets, products);
      for (let index = 0; index < outputs.length; index++)
        outputs[index] = products[2 * index] ** 2 + products[2 * index + 1] ** 2;
      const [power, mean, half] = [outputOf(filter, own), meanOf(outputs), outputs.length / 2];
      const { median, quartile, highest } = levelsOf(outputs);
      const [usual, forTexture] = [median / Math.LN2, levelForTexture(outputs, powers, medianPower, restPower)];
      const beside = neighbours.map((pulsesIq) => outputOf(filter, pulsesIq));
      const sides = [meanOf(outputs, 0, half), meanOf(outputs, half)];
      figures.push(
        figure(power, mean),
        figure(mean, usual),
        figure(highest, mean),
        figure(quartile, floor),
        figure(Math.min(...sides), mean),
        figure(mean, floor),
        figure(forTexture, mean),
        figure(Math.max(beside[0], beside[1]), power),
        figure(meanOf(beside, 2), mean),
        figure(Math.max(...beside.slice(2)), power),
        figure(outputOf(filter, wave), 1),
      );
      tests.push(surprise(power / usual, layout.count), surprise(power / forTexture, layout.count));
    }

    for (const filter of [adaptive, wave]) {
      const isStrong = snr > LEAST_COUNTED_SNR && outputOf(filter, own) > STRONG_SNR * floor;
      figures.push(isStrong ? fewnessOf(optics, cpi, filter, sample, floor) : 0);
    }
    figures.push(...unsteadinessOf(whitener, { wave, train, errors, amplitude, rest: energyOf(errors) }));

    const binAt = (cells: number): number => wrap(Math.round((cycles + cells / pulses) * gains.length), gains.length);
    const side = gains[binAt(1)] * gains[binAt(2)] < gains[binAt(-1)] * gains[binAt(-2)] ? 1 : -1;
    const spectrum = filters.powers(whitenBack(whitener, errors, matched), 0);
    const restAt = (bin: number): number => figure(spectrum[bin] / gains[bin] + 0.3 * residual, residual);
    let peak = 0;
    for (let at = 0; at < errors.length; at += 2) peak = Math.max(peak, errors[at] ** 2 + errors[at + 1] ** 2);
    const turn = 2 * Math.PI * cycles;
    figures.push(
      ...OWN_OFFSETS.map((cells) => restAt(binAt(side * cells))),
      // A receiver's unequal I and Q mirror each echo about rest.
      restAt(binAt(-2 * cycles * pulses)),
      ...BACKGROUND_OFFSETS.map((cells) => figure(1 / gains[binAt(side * cells)], floor)),
      figure(1 / gains[binAt(-2 * cycles * pulses)], floor),
      figure(snr, 10),
      figure(residual, 1),
      figure(snr, total),
      figure(peak, residual),
      figure(energyOf(own) / pulses, meanPower),
      figure(restPower, medianPower),
      figure(meanPower, floor),
      figure(meanPower, medianPower),
      figure(quietPower, floor),
      figure(meanOf(residuals), medianOf(residuals)),
      figure(
        meanOf(
          neighbours.map((each) => energyOf(each) / pulses),
          2,
        ),
        medianPower,
      ),
      figure(pulses, 16),
      figure(1 + 4 / pulses, 1),
      figure(layout.count, 32),
      order / MOST_ORDER,
      Number(order === 0),
      ...[Math.cos(turn), Math.sin(turn), Math.cos(2 * turn), Math.sin(2 * turn)].map((value) => value / 2),
      1 / (1 + (wrapAroundZero(cycles, 1) * pulses) ** 2),
    );
    return { ...tokens, cell: new Float32Array(figures), tests: new Float32Array(tests) };
  };
}

/**
 * What a filter lets through of a cell with this power, on the line through the weaker and the stronger half of the
 * reference cells: compound clutter leaks in step with its texture, and noise does not.
 */
function levelForTexture(outputs: Float32Array, powers: number[], medianPower: number, power: number): number {
  const weak = { output: 0, power: 0, count: 0 };
  const strong = { output: 0, power: 0, count: 0 };
  powers.forEach((each, index) => {
    const half = each > medianPower ? strong : weak;
    half.output += outputs[index];
    half.power += each;
    half.count++;
  });
  const [low, high] = [weak.output / weak.count, strong.output / strong.count];
  if (!(high > low)) return meanOf(outputs);
  const lowPower = weak.power / weak.count;
  return low + ((high - low) * Math.max(0, power - lowPower)) / (strong.power / strong.count - lowPower);
}

/**
 * One token for each eighth of the CPI. Rx is the whitened echo, matched to the whitened pulse train and turned to the
 * echo's own phase; Tx is that train's share of energy there.
 */
function tokensOf(errors: Float32Array, train: Float32Array, [real, imaginary]: Complex, gain: number): Inputs {
  const received = new Float32Array(3 * TOKENS);
  const transmitted = new Float32Array(TOKENS);
  const pulses = errors.length / 2;
  const scale = Math.sqrt(TOKENS / gain / (real ** 2 + imaginary ** 2)) || 0;
  for (let token = 0; token < TOKENS; token++) {
    const from = 2 * Math.floor((token * pulses) / TOKENS);
    const end = 2 * Math.floor(((token + 1) * pulses) / TOKENS);
    if (from === end || !Number.isFinite(scale)) continue;
    const part = train.subarray(from, end);
    const [inPhase, quadrature] = along(part, errors, from);
    received[3 * token] = Math.asinh(scale * (inPhase * real + quadrature * imaginary)) / 2;
    received[3 * token + 1] = Math.asinh(scale * (quadrature * real - inPhase * imaginary)) / 2;
    received[3 * token + 2] = figure(energyOf(errors.subarray(from, end)), (end - from) / 2);
    transmitted[token] = (TOKENS * energyOf(part)) / gain;
  }
  return { received, transmitted };
}

/** Each pulse's share, from those of the tokens. */
export function overPulses(byToken: Float32Array, pulses: number): number[] {
  const firstPulse = (token: number): number => Math.floor((token * pulses) / byToken.length);
  const shares = [...byToken].flatMap((weight, token) => {
    const count = firstPulse(token + 1) - firstPulse(token);
    return new Array<number>(count).fill(weight / count);
  });
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => share / total);
}
