import { greatest } from 'd3-array';
import { wrap } from '@main/domain/axis';
import type { FmcwRadar } from '@main/domain/radar';
import type { Room } from '@main/domain/room';
import { fftLength, fftOf, heap, heapPairs, requireFinite, type SlottedFft, workspace } from './fft';
import { leakShares } from './leakage';
import * as slotLayout from './slots';
import type { CubeAxes, Leak, Windows } from './cube-views';
import { unitWindow } from './windows';

const { powerInSlot, ROW_PADDING, SLOT_Q } = slotLayout;

/** The windowed range and Doppler FFTs of a frame, less the radar's own leak. White noise keeps its power per sample. */
export interface Spectrum {
  /** [channel, range, series]. `slots` tells where in a series each velocity bin lies. */
  values: Float32Array;
  /** The mean over the channels, as [range, velocity]. */
  power: Float32Array;
  leak?: Leak;
}

export interface SpectrumPlan {
  seriesSize: number;
  slots: Int32Array;
  /** Takes [channel, loop, sample]. */
  transform(iq: Float32Array, windows: Windows, room: Room): Spectrum;
}

/** What depends on the windows. `profiles` and `block` are places in the heap. */
interface Weighting {
  compress(iq: Float32Array, profiles: number, block: number): void;
  atRest: Float32Array;
}

/**
 * So many rows go in and out of the heap at once: few enough to leave a channel's range profiles in the cache.
 * It divides every number of range bins.
 */
const BLOCK_ROWS = 8;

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
  const binsOfSlots = new Int32Array(Math.max(bins, SLOT_Q));
  slots.forEach((slot, bin) => (binsOfSlots[(slot + (slot % SLOT_Q)) / 2] = bin));
  const stride = 2 * padded + ROW_PADDING;
  const weightings = new Map<string, Weighting>();

  function weightingOf(windows: Windows): Weighting {
    const key = `${windows.rangeWindow} ${windows.dopplerWindow}`;
    const weighting = weightings.get(key) ?? {
      compress: rangeCompressor(radar, windows, stride),
      atRest: responseAtRest(unitWindow(windows.dopplerWindow, radar.loops), doppler, seriesSize),
    };
    weightings.set(key, weighting);
    return weighting;
  }

  function transform(iq: Float32Array, windows: Windows, room: Room): Spectrum {
    if (iq.length !== channels * channelSize) throw new RangeError('The frame does not have the size of its radar.');
    const { compress, atRest } = weightingOf(windows);
    const series = workspace(seriesSize + radar.loops * stride + (BLOCK_ROWS + 3) * Math.max(seriesSize, stride));
    const profiles = series + seriesSize;
    const block = profiles + radar.loops * stride;
    const values = room('spectrum', Float32Array, channels * range.length * seriesSize);
    const [floats, pairs] = [heap().fill(0, series, profiles), heapPairs()];
    for (let channel = 0; channel < channels; channel++) {
      compress(iq.subarray(channel * channelSize, (channel + 1) * channelSize), profiles, block);
      for (let first = 0; first < range.length; first += BLOCK_ROWS) {
        for (let row = 0; row < BLOCK_ROWS; row++) {
          copyColumn(pairs, profiles / 2 + ((padded - first - row) % padded), stride / 2, series / 2, radar.loops);
          doppler.forward(series, block + row * seriesSize);
        }
        values.set(
          floats.subarray(block, block + BLOCK_ROWS * seriesSize),
          (channel * range.length + first) * seriesSize,
        );
      }
      requireFinite(floats[block] + floats[block + SLOT_Q]);
    }
    const power = room('map', Float32Array, range.length * bins);
    const channelValues = range.length * seriesSize;
    const writeRow = (row: number): void =>
      writeMeanPowers(values, row * seriesSize, channelValues, binsOfSlots, power, row * bins);
    for (let row = 0; row < range.length; row++) writeRow(row);
    const [shares, column] = [leakShares(radar, range, power), bins >> 1];
    const levels = [...shares.keys()].map((row) => ({ row, column, power: power[row * bins + column] }));
    for (const [row, share] of shares) {
      for (let at = row * seriesSize; at < values.length; at += channelValues)
        subtractAtRest(values.subarray(at, at + seriesSize), atRest, slots[column], share);
      writeRow(row);
    }
    return { values, power, leak: greatest(levels, (level) => level.power) };
  }
  return { seriesSize, slots, transform };
}

/** The Doppler spectrum of something that is the same in every loop. */
function responseAtRest(window: Float32Array, doppler: Pick<SlottedFft, 'forward'>, seriesSize: number): Float32Array {
  const series = workspace(2 * seriesSize);
  const floats = heap().fill(0, series, series + seriesSize);
  window.forEach((weight, loop) => (floats[series + 2 * loop] = weight));
  doppler.forward(series, series + seriesSize);
  return floats.slice(series + seriesSize, series + 2 * seriesSize);
}

/** Takes a share of what lies in the slot of zero speed out of a series, with its sidelobes. */
function subtractAtRest(series: Float32Array, atRest: Float32Array, zero: number, share: number): void {
  const real = (share * series[zero]) / atRest[zero];
  const imaginary = (share * series[zero + SLOT_Q]) / atRest[zero];
  for (let block = 0; block < series.length; block += 2 * SLOT_Q) {
    for (let at = block; at < block + SLOT_Q; at++) {
      series[at] -= real * atRest[at] - imaginary * atRest[at + SLOT_Q];
      series[at + SLOT_Q] -= real * atRest[at + SLOT_Q] + imaginary * atRest[at];
    }
  }
}

/**
 * Writes one channel's range profiles, mirrored, with both windows applied. PFFFT multiplies only spectra with SIMD, so
 * each chirp is treated as one and transformed back: the same sum with the opposite sign.
 */
function rangeCompressor(
  { loops, samples }: FmcwRadar,
  { rangeWindow, dopplerWindow }: Windows,
  stride: number,
): Weighting['compress'] {
  const { length, slotted } = fftOf(fftLength(samples));
  const { toSlots, addProduct, inverse } = slotted;
  const [loopWindow, sampleWindow] = [unitWindow(dopplerWindow, loops), new Float32Array(2 * length)];
  unitWindow(rangeWindow, samples).forEach((weight, sample) => (sampleWindow[slotted.slots[sample]] = weight));
  return (iq, profiles, block) => {
    const [window, chirp, chirps] = [block, block + 2 * length, block + 4 * length];
    // A chirp that is read past its end meets the window's zeros there.
    const floats = heap().fill(0, chirps, chirps + 2 * length * (BLOCK_ROWS + 1));
    floats.set(sampleWindow, window);
    for (let first = 0; first < loops; first += BLOCK_ROWS) {
      const end = Math.min(loops, first + BLOCK_ROWS);
      floats.set(iq.subarray(2 * samples * first, 2 * samples * end), chirps);
      floats.fill(0, profiles + first * stride, profiles + end * stride);
      for (let loop = first; loop < end; loop++) {
        const profile = profiles + loop * stride;
        toSlots(chirps + 2 * samples * (loop - first), chirp);
        addProduct(chirp, window, profile, loopWindow[loop]);
        inverse(profile, profile);
      }
    }
  };
}

// `| 0` spares the overflow checks in these loops.

function copyColumn(pairs: Float64Array, from: number, stride: number, to: number, count: number): void {
  for (let at = to | 0, source = from | 0, end = (to + count) | 0; at < end; at++, source = (source + stride) | 0)
    pairs[at] = pairs[source];
}

/** Over the series that lie `stride` apart from `from` on, four slots at a time. */
function writeMeanPowers(
  values: Float32Array,
  from: number,
  stride: number,
  bins: Int32Array,
  power: Float32Array,
  to: number,
): void {
  const scale = stride / values.length;
  for (let slot = 0; slot < bins.length; slot += SLOT_Q) {
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let at = (from + 2 * slot) | 0; at < values.length; at = (at + stride) | 0) {
      first += powerInSlot(values, at);
      second += powerInSlot(values, at | 1);
      third += powerInSlot(values, at | 2);
      fourth += powerInSlot(values, at | 3);
    }
    // The first goes last, since the empty slots of a single loop also name its bin.
    power[to + bins[slot + 3]] = fourth * scale;
    power[to + bins[slot + 2]] = third * scale;
    power[to + bins[slot + 1]] = second * scale;
    power[to + bins[slot]] = first * scale;
  }
}
