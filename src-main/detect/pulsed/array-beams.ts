import { maxIndex, range } from 'd3-array';
import { clamp, DEGREES_PER_RADIAN, wrap } from '@main/domain/axis';
import type { PulsedRadar } from '@main/domain/radar';
import { fftLength, fftOf } from '@main/signal/fft';
import { cyclesPerElement, samplesPerCell } from '@main/signal/pulse-axes';
import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { energyOf } from '@main/signal/pulse-shape';
import { along, powerOf, tone } from './complex-vectors';
import {
  meanOuterProduct,
  diagonalOf,
  type Hermitian,
  loadedInverse,
  multiply,
  outlierLoading,
  toneForms,
} from './covariance';
import { neighbourCorrelation, type Search } from '../score-law';

export interface ArrayBeams {
  /** Each passes an echo from its own direction unchanged, and white noise with its power. */
  beams: CompressedCpi[];
  /** The phase advance from element to element, in cycles, of the echo at a range sample and Doppler. */
  directionAt(sample: number, cyclesPerPulse: number): number;
  /** An echo's SNR in a beam that is trained on the chosen samples alone. Nothing where they are too few. */
  snrOf(
    echo: { delay: number; cycles: number; direction: number },
    isTrained: (sample: number) => boolean,
  ): number | undefined;
}

const BEAMS_PER_ELEMENT = 2.5;
const DIRECTIONS_PER_BEAM = 24;
const MOST_STRETCHES = 64;
const GUARD_CELLS = 3;
const FEWEST_GATES_AN_ELEMENT = 8;
/** In units of the noise floor. */
const LOADING = 1;
/** The strongest snapshot among a stretch's many stands further over the mean than one tested cell would. */
const STRONGEST_SHARE = 0.3;

/** The phase advances from element to element that real directions can give, evenly spaced. */
function directionsOf(radar: PulsedRadar, perElement: number): number[] {
  const span = Math.min(1, 2 * Math.abs(cyclesPerElement(radar)));
  const count = Math.max(2, Math.ceil(span * perElement * radar.channels));
  return Array.from({ length: count }, (_, index) => span * ((index + 0.5) / count - 0.5));
}

/** Of the beams. */
export function lookDirections(radar: PulsedRadar): number[] {
  return directionsOf(radar, BEAMS_PER_ELEMENT);
}

export function azimuthOf(radar: PulsedRadar, direction: number): number {
  return Math.asin(clamp(direction / cyclesPerElement(radar), -1, 1)) * DEGREES_PER_RADIAN;
}

export function beamSearch(radar: PulsedRadar): Search {
  const directions = lookDirections(radar);
  return {
    filters: directions.length,
    correlation: neighbourCorrelation(radar.channels, directions[1] - directions[0]),
  };
}

/**
 * Minimum-variance beams, adapted in each Doppler bin (factored STAP) and turned back into pulses, so that any
 * single-channel detector can read them. Each stretch of range trains on all the others, lest a target null itself.
 */
export function arrayBeams(radar: PulsedRadar, cpi: CompressedCpi): ArrayBeams {
  const { channels, pulses } = radar;
  const bins = fftLength(pulses);
  const snapshots = dopplerSnapshots(radar, cpi, bins);
  const stretchGates = Math.ceil(cpi.gates / MOST_STRETCHES);
  const guardGates = Math.ceil((GUARD_CELLS * samplesPerCell(radar)) / cpi.step);
  const inverses = snapshots.map((inBin) => stretchInverses(inBin, channels, stretchGates, guardGates));

  const looks = lookDirections(radar);
  const steerings = looks.map((direction) => tone(channels, direction));
  const gains = inverses.map((inBin) => inBin.map((inverse) => toneForms(inverse, steerings)));
  const beams = looks.map(() => ({ ...cpi, width: pulses, iq: new Float32Array(2 * cpi.gates * pulses) }));
  const whitened = new Float32Array(2 * channels * bins);
  const fft = fftOf(bins);
  const series = fft.buffer();
  for (let gate = 0; gate < cpi.gates; gate++) {
    const stretch = Math.floor(gate / stretchGates);
    for (let bin = 0; bin < bins; bin++)
      multiply(inverses[bin][stretch], snapshots[bin], 2 * channels * gate, whitened.subarray(2 * channels * bin));
    beams.forEach(({ iq }, beam) => {
      for (let bin = 0; bin < bins; bin++) {
        const output = along(steerings[beam], whitened, 2 * channels * bin);
        series[2 * bin] = output[0] / gains[bin][stretch][beam] / bins;
        series[2 * bin + 1] = output[1] / gains[bin][stretch][beam] / bins;
      }
      fft.inverse();
      for (let at = 0; at < 2 * pulses; at++) iq[2 * pulses * gate + at] = series[at];
    });
  }

  function directionAt(sample: number, cyclesPerPulse: number): number {
    const gate = clamp(Math.round(sample / cpi.step), 0, cpi.gates - 1);
    const nearestBins = [0, 1].map((next) => wrap(Math.floor(cyclesPerPulse * bins) + next, bins));
    const whitened = new Float32Array(2 * channels);
    const directions = directionsOf(radar, BEAMS_PER_ELEMENT * DIRECTIONS_PER_BEAM);
    const snrs = directions.map((direction) =>
      nearestBins.reduce((sum, bin) => {
        const gain = multiply(inverses[bin][Math.floor(gate / stretchGates)], tone(channels, direction), 0, whitened);
        return sum + powerOf(along(whitened, snapshots[bin], 2 * channels * gate)) / gain;
      }, 0),
    );
    return directions[maxIndex(snrs)] ?? 0;
  }
  const snrOf: ArrayBeams['snrOf'] = ({ delay, cycles, direction }, isTrained) => {
    const gates = range(cpi.gates).filter((gate) => isTrained(gate * cpi.step));
    if (gates.length < FEWEST_GATES_AN_ELEMENT * channels) return undefined;
    const wave = tone(pulses, cycles);
    const snapshotOf = (iq: Float32Array, from: number): number[] =>
      range(channels).flatMap((channel) => along(wave, iq, from + 2 * pulses * channel));
    const training = Float32Array.from(gates.flatMap((gate) => snapshotOf(cpi.iq, 2 * cpi.width * gate)));
    const covariance = meanOuterProduct(channels, training, range(0, training.length, 2 * channels));
    const weights = new Float32Array(2 * channels);
    const gain = multiply(
      loadedInverse(covariance, outlierLoading(covariance, 0)),
      tone(channels, direction),
      0,
      weights,
    );
    const own = vectorAt(cpi, Math.round(delay), new Float32Array(2 * cpi.width));
    return powerOf(along(weights, Float32Array.from(snapshotOf(own, 0)))) / gain;
  };
  return { beams, directionAt, snrOf };
}

/** For each Doppler bin, [gate, channel]. */
function dopplerSnapshots(
  { channels, pulses }: PulsedRadar,
  { gates, iq }: CompressedCpi,
  bins: number,
): Float32Array[] {
  const snapshots = Array.from({ length: bins }, () => new Float32Array(2 * gates * channels));
  const fft = fftOf(bins);
  const spectrum = fft.buffer();
  for (let series = 0; series < gates * channels; series++) {
    spectrum.fill(0).set(iq.subarray(2 * pulses * series, 2 * pulses * (series + 1)));
    fft.forward();
    for (let bin = 0; bin < bins; bin++) {
      snapshots[bin][2 * series] = spectrum[2 * bin];
      snapshots[bin][2 * series + 1] = spectrum[2 * bin + 1];
    }
  }
  return snapshots;
}

function stretchInverses(
  snapshots: Float32Array,
  channels: number,
  stretchGates: number,
  guardGates: number,
): Hermitian[] {
  const size = 2 * channels;
  const gates = snapshots.length / size;
  const offsetsOf = (first: number, end: number): number[] =>
    range(Math.max(0, first) * size, Math.min(gates, end) * size, size);
  const whole = meanOuterProduct(channels, snapshots, offsetsOf(0, gates));
  // What each channel has that the others cannot predict is its own noise.
  const floor = 1 / diagonalOf(loadedInverse(whole, outlierLoading(whole, 0))).sort()[channels >> 1];
  return range(0, gates, stretchGates).map((first) => {
    const offsets = offsetsOf(first - guardGates, first + stretchGates + guardGates);
    const own = meanOuterProduct(channels, snapshots, offsets).parts;
    const rest = { ...whole, parts: whole.parts.map((part, at) => part - (own[at] * offsets.length) / gates) };
    const tested = Math.max(...offsets.map((from) => energyOf(snapshots.subarray(from, from + size))));
    return loadedInverse(rest, Math.max(LOADING * floor, outlierLoading(rest, tested * STRONGEST_SHARE)));
  });
}
