import { wrap } from '@main/domain/axis';
import type { WindowName } from '@main/domain/detection/recipe';
import type { PulsedRadar } from '@main/domain/radar';
import { fftLength, fftOf, heap, heapPairs, requireFinite, workspace } from './fft';
import { pulsedRangeAxis, pulseSamples, samplesPerCell } from './pulse-axes';
import { energyOf, lanczos, pulseRow, pulseShape } from './pulse-shape';
import { ROW_PADDING, SLOT_Q } from './slots';
import { windowOf } from './windows';

/** A CPI after the matched filter. White noise keeps its power per sample. */
export interface CompressedCpi {
  /** Range samples that it covers: the length of `pulsedRangeAxis`, and any margins. */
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

export interface CompressionOptions {
  /** Weights the band. */
  window?: WindowName;
  /** A whole number of steps by which the output reaches past either end, to hold echoes that were recorded in part. */
  margin?: number;
}

/** `into` is an earlier result's `iq`, to write over. */
export type Compressor = (raw: Float32Array, into?: Float32Array) => CompressedCpi;

/** So many pulses are written to each gate at once, which fills whole cache lines. */
const BLOCK_PULSES = 16;

/** Makes the matched filter. `step` is 1 or `coarseStep`, which transforms back only the band that holds the echo. */
export function pulseCompressor(radar: PulsedRadar, step = 1, options: CompressionOptions = {}): Compressor {
  const { window = 'none', margin = 0 } = options;
  const samples = pulsedRangeAxis(radar).length + 2 * margin;
  const gates = Math.ceil(samples / step);
  const width = radar.channels * radar.pulses;
  const narrow = fftOf(fftLength(Math.ceil(Math.max(samples, radar.samples + margin) / step)));
  const wide = fftOf(narrow.length * step);
  const filter = inSlots(matchedFilter(radar, window, wide.length, narrow.length), narrow.slotted.slots);
  const band = bandOf(wide.slotted.slots, narrow.slotted.slots);
  const { forward } = wide.slotted;
  const { addProduct, inverse } = narrow.slotted;
  const size = 2 * narrow.length;
  const stride = size + ROW_PADDING;

  return (raw, iq = new Float32Array(2 * gates * width)) => {
    const pulse = workspace((2 * step + 2) * size + Math.min(BLOCK_PULSES, width) * stride);
    const spectrum = pulse + step * size;
    const kept = step === 1 ? spectrum : spectrum + step * size;
    const weights = spectrum + (step + 1) * size;
    const block = weights + size;
    const [floats, pairs] = [heap().fill(0, pulse, spectrum), heapPairs()];
    floats.set(filter, weights);
    for (let first = 0; first < width; first += BLOCK_PULSES) {
      const count = Math.min(BLOCK_PULSES, width - first);
      floats.fill(0, block, block + count * stride);
      for (let row = 0, product = block; row < count; row++, product += stride) {
        floats.set(pulseRow(radar, raw, first + row), pulse + 2 * margin);
        forward(pulse, spectrum);
        requireFinite(floats[spectrum] + floats[spectrum + SLOT_Q]);
        if (step > 1) gatherBand(pairs, spectrum / 2, band, kept / 2);
        addProduct(kept, weights, product, 1);
        inverse(product, product);
      }
      if (width === 1) iq.set(floats.subarray(block, block + iq.length));
      else scatter(pairs, block / 2, stride / 2, count, new Float64Array(iq.buffer), first, width);
    }
    return { samples, step, gates, width, iq };
  };
}

function inSlots(values: Float32Array, slots: Int32Array): Float32Array {
  const spectrum = new Float32Array(values.length);
  slots.forEach((slot, bin) => {
    spectrum[slot] = values[2 * bin];
    spectrum[slot + SLOT_Q] = values[2 * bin + 1];
  });
  return spectrum;
}

/** For each four slots of the narrow spectrum, where those bins lie in the wide one, counted in pairs of floats. */
function bandOf(wideSlots: Int32Array, narrowSlots: Int32Array): Int32Array {
  const skipped = wideSlots.length - narrowSlots.length;
  const band = new Int32Array(narrowSlots.length / SLOT_Q);
  for (let bin = 0; bin < narrowSlots.length; bin += SLOT_Q)
    band[narrowSlots[bin] / (2 * SLOT_Q)] = wideSlots[2 * bin < narrowSlots.length ? bin : bin + skipped] / 2;
  return band;
}

// `| 0` spares the overflow checks in these loops.

function gatherBand(pairs: Float64Array, spectrum: number, band: Int32Array, kept: number): void {
  for (let four = 0, to = kept | 0; four < band.length; four++, to = (to + 4) | 0) {
    const from = (spectrum + band[four]) | 0;
    pairs[to] = pairs[from];
    pairs[(to + 1) | 0] = pairs[(from + 1) | 0];
    pairs[(to + 2) | 0] = pairs[(from + 2) | 0];
    pairs[(to + 3) | 0] = pairs[(from + 3) | 0];
  }
}

/** Writes `count` rows that lie `stride` apart into as many columns, from `first` on, of a target that has `width`. */
function scatter(
  pairs: Float64Array,
  from: number,
  stride: number,
  count: number,
  target: Float64Array,
  first: number,
  width: number,
): void {
  for (let gate = from | 0, start = first | 0; start < target.length; gate++, start = (start + width) | 0) {
    for (let at = gate, to = start, end = (start + count) | 0; to < end; at = (at + stride) | 0, to++)
      target[to] = pairs[at];
  }
}

/** The conjugate spectrum of the pulse at the `kept` bins around zero. That of a compressed echo is its flat band. */
function matchedFilter(radar: PulsedRadar, window: WindowName, length: number, kept: number): Float32Array {
  const fft = fftOf(length);
  const spectrum = fft.buffer().fill(0);
  if (radar.waveform === 'compressed') {
    const edge = length / samplesPerCell(radar) / 2;
    for (let bin = 0; bin < length; bin++) spectrum[2 * bin] = Math.min(bin, length - bin) <= edge ? 1 : 0;
  } else {
    spectrum.set(pulseShape(radar).iq.subarray(0, 2 * pulseSamples(radar)));
    fft.forward();
  }
  if (window !== 'none') weighBand(spectrum, window, Math.floor((length / samplesPerCell(radar) - 1) / 2));
  const filter = Float32Array.from(
    { length: 2 * kept },
    (_, at) => spectrum[wrap(at < kept ? at : at - 2 * kept, 2 * length)],
  );
  const scale = 1 / Math.sqrt(length * energyOf(filter));
  return filter.map((part, at) => (at % 2 === 0 ? scale : -scale) * part);
}

function weighBand(spectrum: Float32Array, window: WindowName, edgeBin: number): void {
  const [weights, length] = [windowOf(window, 2 * edgeBin + 1), spectrum.length / 2];
  for (let at = 0; at < spectrum.length; at++) spectrum[at] *= weights[((at >> 1) + edgeBin) % length] ?? 0;
}

const INTERPOLATION_REACH = 3;
/** By step, the weights of the gates around each sample from one gate to the next. */
const kernels: Float64Array[][] = [];

function kernelsOf(step: number): Float64Array[] {
  return Array.from({ length: step }, (_, past) =>
    Float64Array.from({ length: 2 * INTERPOLATION_REACH }, (_, tap) =>
      lanczos(tap + 1 - INTERPOLATION_REACH - past / step, INTERPOLATION_REACH),
    ),
  );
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
  const kernel = (kernels[step] ??= kernelsOf(step))[sample - gate * step];
  const last = size * (gates - 1);
  const first = size * (gate + 1 - INTERPOLATION_REACH);
  for (let at = 0; at < size; at += 2) {
    let real = 0;
    let imaginary = 0;
    for (let tap = 0, near = first; tap < 2 * INTERPOLATION_REACH; tap++, near = (near + size) | 0) {
      const from = ((near < 0 ? 0 : near > last ? last : near) + at) | 0;
      real += kernel[tap] * iq[from];
      imaginary += kernel[tap] * iq[from | 1];
    }
    vector[at] = real;
    vector[at | 1] = imaginary;
  }
  return vector;
}
