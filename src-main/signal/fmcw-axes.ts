import { greatest, group } from 'd3-array';
import { type Axis, binAxis } from '@main/domain/axis';
import { centreHz, type FmcwRadar, SPEED_OF_LIGHT_MPS } from '@main/domain/radar';
import { fftLength } from './fft';
import type { CubeAxes } from './cube-views';

const FEWEST_AZIMUTH_BINS = 128;

/** One channel of the virtual array. */
export interface Element {
  channel: number;
  /** Its transmitter's turn within the loop. */
  slot: number;
  /** In half wavelengths, growing so that a target on the right leads in phase. */
  position: number;
  /** In half wavelengths. A target above is nearer to a higher element, which therefore lags. */
  height: number;
}

/** Every channel whose place is known. */
export function elementsOf({ elementPositions, elementHeights, rxCount, azimuthSign }: FmcwRadar): Element[] {
  const elements = elementPositions.flatMap((position, channel) => {
    const [slot, height] = [Math.floor(channel / rxCount), elementHeights?.[channel] ?? 0];
    return position === null ? [] : [{ channel, slot, position: position * azimuthSign, height }];
  });
  return elements.length > 0 ? elements : [{ channel: 0, slot: 0, position: 0, height: 0 }];
}

/** The level row with the most places. */
export function azimuthRow(radar: FmcwRadar): Element[] {
  const rows = [...group(elementsOf(radar), ({ height }) => height).values()];
  return greatest(rows, (row) => new Set(row.map(({ position }) => position)).size) ?? [];
}

/** From the first element to the last, in half wavelengths. */
export function apertureOf(row: Element[]): number {
  const positions = row.map(({ position }) => position);
  return Math.max(...positions) - Math.min(...positions);
}

/** From a beam's peak to its first null, as a difference of sines. */
export function beamWidthOf(radar: FmcwRadar): number {
  return 2 / (apertureOf(azimuthRow(radar)) + 1);
}

export function fmcwAxes(radar: FmcwRadar): CubeAxes {
  return { range: rangeAxis(radar), azimuth: azimuthAxis(radar), velocity: velocityAxis(radar) };
}

function rangeAxis({ samples, isHalfSpectrum, slopeHzPerS, sampleRateHz, rangeBiasM = 0 }: FmcwRadar): Axis {
  const padded = fftLength(samples);
  const bins = binAxis('Range', isHalfSpectrum ? padded / 2 : padded);
  if (!slopeHzPerS || !sampleRateHz) return bins;
  const step = (SPEED_OF_LIGHT_MPS * sampleRateHz) / (2 * Math.abs(slopeHzPerS) * padded);
  return { ...bins, unit: 'm', start: 0 - rangeBiasM, step };
}

function velocityAxis(radar: FmcwRadar): Axis {
  const { loops, startHz, loopPeriodS } = radar;
  const length = loops === 1 ? 1 : fftLength(loops);
  const bins = binAxis('Velocity', length, 0 - (length >> 1));
  if (!startHz || !loopPeriodS) return bins;
  const step = SPEED_OF_LIGHT_MPS / centreHz({ ...radar, startHz }) / (2 * length * loopPeriodS);
  return { ...bins, unit: 'm/s', start: bins.start * step, step };
}

function azimuthAxis(radar: FmcwRadar): Axis {
  const aperture = apertureOf(azimuthRow(radar));
  if (aperture === 0) return { name: 'Azimuth', unit: '°', length: 1, start: 0, step: 1 };
  const length = Math.max(FEWEST_AZIMUTH_BINS, fftLength(2 * aperture));
  return { name: 'Azimuth', unit: '°', length, start: -1, step: 2 / length, isSine: true };
}

/** The phase that an echo of this true speed gains from loop to loop. */
export function loopStepRadOf({ dopplerSign }: FmcwRadar, velocity: Axis, velocityMps: number): number {
  return (2 * Math.PI * dopplerSign * velocityMps) / (velocity.length * velocity.step);
}
