import { type Axis, type Span, spanAround } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import type { PowerMap } from '@main/domain/plane';
import type { FmcwRadar, Radar } from '@main/domain/radar';
import type { Frame } from '@main/domain/recording';
import { fmcwAxes } from './fmcw-axes';
import { fmcwCube } from './fmcw-cube';
import { readyCube, readyMaps } from './ready-cube';

/** An axis that the radar lacks has length 1. */
export interface CubeAxes {
  range: Axis;
  azimuth: Axis;
  velocity: Axis;
}

export interface RangeDopplerView {
  ranges?: Span;
  azimuths?: Span;
  /** The true speed of what lies at those azimuths, where it may be beyond the Doppler limit. */
  unwrappedMps?: number;
}

export interface RangeAzimuthView {
  ranges?: Span;
  /** True speeds: beyond the Doppler limit they wrap, and TDM compensation follows them. */
  speeds?: Span;
  /** Left out, as `staticSpeeds` is to remove clutter. */
  withoutSpeeds?: Span;
}

/**
 * One frame's power over range, azimuth and Doppler; only what is asked for is computed. A view is the mean over the
 * bins that it collapses, so every view has the same noise floor. Views may share memory with the cube: read only.
 */
export interface RadCube extends CubeAxes {
  rangeDoppler(view?: RangeDopplerView): PowerMap;
  rangeAzimuth(view?: RangeAzimuthView): PowerMap;
  /** Power per azimuth bin. With `unwrappedMps`, TDM compensation takes the cell's alias nearest to that speed. */
  azimuthSpectrum(rangeBin: number, velocityBin: number, unwrappedMps?: number): Float32Array;
  /** Present where the cube comes from raw samples. */
  raw?: {
    radar: FmcwRadar;
    /** I and Q of each element of the azimuth row, compensated for a velocity bin that may lie past the axis. */
    snapshot(rangeBin: number, unwrappedBin: number): Float64Array;
  };
}

export function cubeAxes(radar: Radar): CubeAxes {
  if (radar.kind === 'pulsed') throw new InputError('This is a pulsed recording. Choose an FMCW recording.');
  return radar.kind === 'fmcw'
    ? fmcwAxes(radar)
    : { range: radar.range, azimuth: radar.azimuth, velocity: radar.velocity };
}

export function radCube(radar: Radar, frame: Frame): RadCube {
  const axes = cubeAxes(radar);
  if (frame.kind === 'cube') return readyCube(axes, frame);
  if (frame.kind === 'maps') return readyMaps(axes, frame);
  if (radar.kind !== 'fmcw') throw new TypeError('Raw samples need an FMCW radar.');
  return fmcwCube(radar, frame.iq);
}

/** The Hann window's main lobe reaches two bins either way. */
const STATIC_WIDTH_BINS = 4;
/** The cosine of 45 degrees: most of a roadside's clutter lies nearer to straight ahead than that. */
const ROADSIDE_COSINE = Math.SQRT1_2;

/** The speeds at which the stationary world appears to a radar that drives forward at `radarSpeedMps`. */
export function staticSpeeds(velocity: Axis, radarSpeedMps = 0): Span {
  const spreadMps = Math.abs(radarSpeedMps) * (1 - ROADSIDE_COSINE);
  const centreMps = (-radarSpeedMps * (1 + ROADSIDE_COSINE)) / 2;
  return spanAround(centreMps, spreadMps + STATIC_WIDTH_BINS * Math.abs(velocity.step));
}
