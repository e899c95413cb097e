import type { FmcwRadar } from '@main/domain/radar';
import { fftLength, fftOf } from './fft';
import type { CubeAxes } from './rad-cube';
import { unitHann } from './windows';

// Rows a power of two apart would all compete for the same cache lines when read down a column.
const ROW_PADDING = 16;

/**
 * The windowed range and Doppler FFTs of [channel, loop, sample], as [range, channel, Doppler] in FFT order with I and Q
 * in turn. White noise keeps its power per sample.
 */
export function rangeDopplerSpectrum(radar: FmcwRadar, iq: Float32Array, { range, velocity }: CubeAxes): Float32Array {
  const channels = radar.txCount * radar.rxCount;
  const channelSize = 2 * radar.loops * radar.samples;
  if (iq.length !== channels * channelSize) throw new RangeError('The frame does not have the size of its radar.');
  const rangeFft = fftOf(fftLength(radar.samples));
  const dopplerFft = velocity.length > 1 ? fftOf(velocity.length) : undefined;
  const [chirp, series] = [rangeFft.buffer(), dopplerFft?.buffer() ?? new Float32Array(2)];
  const [sampleWindow, loopWindow] = [unitHann(radar.samples), unitHann(radar.loops)];
  const stride = chirp.length + ROW_PADDING;
  const profiles = new Float32Array(radar.loops * stride);
  const spectrum = new Float32Array(range.length * channels * series.length);
  for (let channel = 0; channel < channels; channel++) {
    for (let loop = 0; loop < radar.loops; loop++) {
      loadWindowed(chirp, iq, channel * channelSize + 2 * loop * radar.samples, 2, sampleWindow);
      rangeFft.forward();
      profiles.set(chirp, loop * stride);
    }
    for (let bin = 0; bin < range.length; bin++) {
      loadWindowed(series, profiles, 2 * bin, stride, loopWindow);
      dopplerFft?.forward();
      spectrum.set(series, (bin * channels + channel) * series.length);
    }
  }
  return spectrum;
}

function loadWindowed(
  target: Float32Array,
  source: Float32Array,
  from: number,
  stride: number,
  window: Float32Array,
): void {
  const count = window.length;
  for (let index = 0, at = from; index < count; index++, at += stride) {
    const weight = window[index];
    target[2 * index] = source[at] * weight;
    target[2 * index + 1] = source[at + 1] * weight;
  }
  for (let index = 2 * count; index < target.length; index++) target[index] = 0;
}
