import { wrap } from '@main/domain/axis';
import type { PulsedRadar } from '@main/domain/radar';
import { fftLength, fftOf } from './fft';
import { pulsedRangeAxis, pulseSamples, samplesPerCell } from './pulse-axes';
import { energyOf, lanczos, pulseRow, pulseShape } from './pulse-shape';

/** A CPI after the matched filter. White noise keeps its power per sample. */
export interface CompressedCpi {
  /** Range samples that it covers: the length of `pulsedRangeAxis`. */
  samples: number;
  /** Only every `step`th range sample is kept, as a gate; `vectorAt` gives those between. */
  step: number;
  gates: number;
  /** Complex values in each gate: channels times pulses. */
  width: number;
  /** [gate, channel, pulse], I and Q in turn. */
  iq: Float32Array;
}

/** Keeps 99 % of the energy of even a short chirp, and loses at most 0.6 dB between two gates. */
const GATES_PER_CELL = 2.5;
/** A replica may be a phase code, whose square chips reach far outside their nominal band. */
const GATES_PER_CHIP = 5;
const STEPS = [64, 48, 32, 24, 16, 12, 8, 6, 4, 3, 2, 1];

/** The largest step between gates that loses nothing of an oversampled recording. */
export function coarseStep(radar: PulsedRadar): number {
  const gatesPerCell = typeof radar.waveform === 'string' ? GATES_PER_CELL : GATES_PER_CHIP;
  return STEPS.find((step) => step * gatesPerCell <= samplesPerCell(radar)) ?? 1;
}

/** Makes the matched filter. `step` is 1 or `coarseStep`, which transforms back only the band that holds the echo. */
export function pulseCompressor(radar: PulsedRadar, step = 1): (iq: Float32Array) => CompressedCpi {
  const samples = pulsedRangeAxis(radar).length;
  const gates = Math.ceil(samples / step);
  const width = radar.channels * radar.pulses;
  const narrow = fftOf(fftLength(Math.ceil(radar.samples / step)));
  const wide = fftOf(narrow.length * step);
  const filter = matchedFilter(radar, wide.length, narrow.length);
  const skipped = 2 * (wide.length - narrow.length);

  return (raw) => {
    const [spectrum, band] = [wide.buffer(), narrow.buffer()];
    const iq = new Float32Array(2 * gates * width);
    for (let row = 0; row < width; row++) {
      spectrum.set(pulseRow(radar, raw, row));
      spectrum.fill(0, 2 * radar.samples);
      wide.forward();
      multiply(spectrum, filter, band, 0, narrow.length, 0);
      multiply(spectrum, filter, band, narrow.length, 2 * narrow.length, skipped);
      narrow.inverse();
      for (let from = 0, to = 2 * row; from < 2 * gates; from += 2, to += 2 * width) {
        iq[to] = band[from];
        iq[to + 1] = band[from + 1];
      }
    }
    return { samples, step, gates, width, iq };
  };
}

function multiply(
  spectrum: Float32Array,
  filter: Float32Array,
  band: Float32Array,
  from: number,
  to: number,
  skipped: number,
): void {
  for (let at = from; at < to; at += 2) {
    const real = spectrum[at + skipped];
    const imaginary = spectrum[at + skipped + 1];
    band[at] = real * filter[at] - imaginary * filter[at + 1];
    band[at + 1] = real * filter[at + 1] + imaginary * filter[at];
  }
}

/** The conjugate spectrum of the pulse at the `kept` bins around zero. That of a compressed echo is its flat band. */
function matchedFilter(radar: PulsedRadar, length: number, kept: number): Float32Array {
  const fft = fftOf(length);
  const spectrum = fft.buffer().fill(0);
  if (radar.waveform === 'compressed') {
    const edge = length / samplesPerCell(radar) / 2;
    for (let bin = 0; bin < length; bin++) spectrum[2 * bin] = Math.min(bin, length - bin) <= edge ? 1 : 0;
  } else {
    spectrum.set(pulseShape(radar).iq.subarray(0, 2 * pulseSamples(radar)));
    fft.forward();
  }
  const filter = Float32Array.from(
    { length: 2 * kept },
    (_, at) => spectrum[wrap(at < kept ? at : at - 2 * kept, 2 * length)],
  );
  const scale = 1 / Math.sqrt(length * energyOf(filter));
  return filter.map((part, at) => (at % 2 === 0 ? scale : -scale) * part);
}

const INTERPOLATION_REACH = 3;
const kernels = new Map<number, Float64Array>();

function kernelAt(fraction: number): Float64Array {
  const kernel =
    kernels.get(fraction) ??
    Float64Array.from({ length: 2 * INTERPOLATION_REACH }, (_, tap) =>
      lanczos(tap + 1 - INTERPOLATION_REACH - fraction, INTERPOLATION_REACH),
    );
  kernels.set(fraction, kernel);
  return kernel;
}

/** Writes all channels and pulses at a whole range sample, which may lie between two gates. */
export function vectorAt(
  { step, gates, width, iq }: CompressedCpi,
  sample: number,
  vector: Float32Array,
): Float32Array {
  const gate = Math.floor(sample / step);
  const size = 2 * width;
  if (gate * step === sample) {
    for (let at = 0; at < size; at++) vector[at] = iq[gate * size + at];
    return vector;
  }
  const kernel = kernelAt((sample % step) / step);
  vector.fill(0);
  for (let tap = 0; tap < kernel.length; tap++) {
    const from = size * Math.min(gates - 1, Math.max(0, gate + tap + 1 - INTERPOLATION_REACH));
    for (let at = 0; at < size; at++) vector[at] += kernel[tap] * iq[from + at];
  }
  return vector;
}
