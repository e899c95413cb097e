import { wrap } from '@main/domain/axis';
import type { FmcwRadar } from '@main/domain/radar';
import { fftLength, fftOf, heap, heapPairs, powerInSlot, SLOT_Q, type SlottedFft, workspace } from './fft';
import type { CubeAxes } from './rad-cube';
import { borrowDoubles, borrowFloats, handBack } from './spare-memory';
import { unitHann } from './windows';

/** The windowed range and Doppler FFTs of a frame. White noise keeps its power per sample. */
export interface Spectrum {
  /** [channel, range, series]. `slots` tells where in a series each velocity bin lies. */
  values: Float32Array;
  /** The mean over the channels, as [range, velocity]. */
  power: Float32Array;
}

export interface SpectrumPlan {
  seriesSize: number;
  slots: Int32Array;
  /** Takes [channel, loop, sample]. */
  transform(iq: Float32Array): Spectrum;
}

// Rows a power of two apart would all compete for the same cache lines when read down a column.
const ROW_PADDING = 16;

/** One loop is its own spectrum. */
const NO_DOPPLER: Pick<SlottedFft, 'slots' | 'forward'> = {
  slots: Int32Array.of(0),
  forward(samples, spectrum) {
    heap().fill(0, spectrum, spectrum + 2 * SLOT_Q);
    [heap()[spectrum], heap()[spectrum + SLOT_Q]] = [heap()[samples], heap()[samples + 1]];
  },
};

/** A bin of the velocity axis as the signed bin of the Doppler FFT. */
export function dopplerBin({ dopplerSign }: FmcwRadar, bins: number, velocityBin: number): number {
  return dopplerSign * (velocityBin - (bins >> 1));
}

export function spectrumPlan(radar: FmcwRadar, { range, velocity }: CubeAxes): SpectrumPlan {
  const channels = radar.txCount * radar.rxCount;
  const [padded, bins] = [fftLength(radar.samples), velocity.length];
  const doppler = bins > 1 ? fftOf(bins).slotted : NO_DOPPLER;
  const slots = doppler.slots.map((_, bin) => doppler.slots[wrap(dopplerBin(radar, bins, bin), bins)]);
  const [channelSize, seriesSize] = [2 * radar.loops * radar.samples, 2 * Math.max(bins, SLOT_Q)];
  const columns = slots.map((slot) => (slot + (slot % SLOT_Q)) / 2);
  const stride = 2 * padded + ROW_PADDING;
  const compress = rangeCompressor(radar, stride);

  function transform(iq: Float32Array): Spectrum {
    if (iq.length !== channels * channelSize) throw new RangeError('The frame does not have the size of its radar.');
    const spectraSize = range.length * seriesSize;
    const series = workspace(seriesSize + radar.loops * stride + Math.max(spectraSize, channelSize + 6 * padded));
    const profiles = series + seriesSize;
    // A channel's spectra take the place of its samples, so that both fit in the cache.
    const spectra = profiles + radar.loops * stride;
    const [values, sums] = [borrowFloats(channels * spectraSize, iq), borrowDoubles(spectraSize / 2).fill(0)];
    const [floats, pairs] = [heap().fill(0, series, profiles), heapPairs()];
    for (let channel = 0; channel < channels; channel++) {
      compress(iq.subarray(channel * channelSize, (channel + 1) * channelSize), profiles, spectra);
      for (let bin = 0; bin < range.length; bin++) {
        copyColumn(pairs, profiles / 2 + ((padded - bin) % padded), stride / 2, series / 2, radar.loops);
        doppler.forward(series, spectra + bin * seriesSize);
      }
      const own = floats.subarray(spectra, spectra + spectraSize);
      addPowers(own, sums);
      values.set(own, channel * spectraSize);
    }
    const power = borrowFloats(range.length * bins, iq);
    writeInOrder(sums, seriesSize / 2, columns, 1 / channels, power);
    handBack(sums);
    return { values, power };
  }
  return { seriesSize, slots, transform };
}

/**
 * Writes one channel's range profiles, mirrored, with both windows applied. PFFFT multiplies only spectra with SIMD, so
 * each chirp is treated as one and transformed back: the same sum with the opposite sign.
 */
function rangeCompressor(
  { loops, samples }: FmcwRadar,
  stride: number,
): (iq: Float32Array, profiles: number, room: number) => void {
  const { length, slotted } = fftOf(fftLength(samples));
  const { toSlots, addProduct, inverse } = slotted;
  const [loopWindow, sampleWindow] = [unitHann(loops), new Float32Array(2 * length)];
  unitHann(samples).forEach((weight, sample) => (sampleWindow[slotted.slots[sample]] = weight));
  return (iq, profiles, room) => {
    const [window, chirp, chirps] = [room, room + 2 * length, room + 4 * length];
    heap().fill(0, profiles, profiles + loops * stride);
    heap().set(sampleWindow, window);
    // A chirp that is read past its end meets the window's zeros there.
    heap().fill(0, chirps + iq.length, chirps + iq.length + 2 * length);
    heap().set(iq, chirps);
    for (let loop = 0, profile = profiles; loop < loops; loop++, profile += stride) {
      toSlots(chirps + 2 * samples * loop, chirp);
      addProduct(chirp, window, profile, loopWindow[loop]);
      inverse(profile, profile);
    }
  };
}

// `| 0` spares the overflow checks in these loops.

function copyColumn(pairs: Float64Array, from: number, stride: number, to: number, count: number): void {
  for (let at = to | 0, source = from | 0, end = (to + count) | 0; at < end; at++, source = (source + stride) | 0)
    pairs[at] = pairs[source];
}

function addPowers(spectra: Float32Array, sums: Float64Array): void {
  for (let at = 0, to = 0, end = sums.length | 0; to < end; at = (at + 8) | 0, to = (to + 4) | 0) {
    sums[to] += powerInSlot(spectra, at);
    sums[to | 1] += powerInSlot(spectra, at | 1);
    sums[to | 2] += powerInSlot(spectra, at | 2);
    sums[to | 3] += powerInSlot(spectra, at | 3);
  }
}

function writeInOrder(
  sums: Float64Array,
  rowSize: number,
  columns: Int32Array,
  scale: number,
  power: Float32Array,
): void {
  for (let row = 0, to = 0; row < sums.length; row += rowSize)
    for (let bin = 0; bin < columns.length; bin++) power[to++] = sums[row + columns[bin]] * scale;
}
