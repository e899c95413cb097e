import { type Axis, binOf, binsWithin, sliceAxis, type Span, unwrappedBinsWithin, wrap } from '@main/domain/axis';
import type { Recipe } from '@main/domain/detection/recipe';
import type { PowerMap } from '@main/domain/plane';
import type { FmcwRadar } from '@main/domain/radar';

/** An axis that the radar lacks has length 1. */
export interface CubeAxes {
  range: Axis;
  azimuth: Axis;
  velocity: Axis;
}

export type Windows = Required<Pick<Recipe, 'rangeWindow' | 'dopplerWindow'>>;

/** Near and far echoes differ so much that an FMCW map always needs windows. Ready maps are taken to have had these. */
export const USUAL_WINDOWS: Windows = { rangeWindow: 'hann', dopplerWindow: 'hann' };

/** The top of the radar's own leak, as it was before it was taken out. Its far sidelobes are still on the map. */
export interface Leak {
  row: number;
  column: number;
  power: number;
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
    windows: Windows;
    leak?: Leak;
    /** Those of its `Spectrum`. */
    values: Float32Array;
    /** I and Q of each element of the azimuth row, compensated for a velocity bin that may lie past the axis. */
    snapshot(rangeBin: number, unwrappedBin: number, into?: Float64Array): Float64Array;
    /** The same for every element, at whatever height. */
    wholeSnapshot(rangeBin: number, unwrappedBin: number): Float64Array;
  };
}

/** What is known of a cube whose samples are no longer at hand. */
export interface CubeOutline extends CubeAxes, Partial<Pick<RadCube, 'azimuthSpectrum'>> {
  raw?: { radar: FmcwRadar };
}

/** A map over a span of ranges, which `fillRow` writes one range at a time. */
export function mapByRange(
  range: Axis,
  ranges: Span | undefined,
  columns: Axis,
  fillRow: (rangeBin: number, row: Float32Array) => void,
): PowerMap {
  const { first, count } = binsWithin(range, ranges);
  const power = new Float32Array(count * columns.length);
  for (let row = 0; row < count; row++)
    fillRow(first + row, power.subarray(row * columns.length, (row + 1) * columns.length));
  return { rows: sliceAxis(range, first, count), columns, power };
}

/** A span of ranges from a map that is already there, without copying. */
export function rangesOf({ rows, columns, power }: PowerMap, ranges?: Span): PowerMap {
  const { first, count } = binsWithin(rows, ranges);
  const cells = power.subarray(first * columns.length, (first + count) * columns.length);
  return { rows: sliceAxis(rows, first, count), columns, power: cells };
}

/** The unwrapped velocity bins behind a range-azimuth view. Where leaving speeds out would leave none, all stay. */
export function speedBins(velocity: Axis, { speeds, withoutSpeeds }: RangeAzimuthView): number[] {
  const { first, count } = unwrappedBinsWithin(velocity, speeds);
  const bins = Array.from({ length: count }, (_, index) => first + index);
  if (!withoutSpeeds) return bins;
  const without = unwrappedBinsWithin(velocity, withoutSpeeds);
  const kept = bins.filter((bin) => wrap(bin - without.first, velocity.length) >= without.count);
  return kept.length > 0 ? kept : bins;
}

/** The alias of a velocity bin that lies nearest to a true speed; the bin itself where that is unknown. */
export function unwrapBin(velocity: Axis, bin: number, unwrappedMps?: number): number {
  if (unwrappedMps === undefined) return bin;
  return bin + velocity.length * Math.round((binOf(velocity, unwrappedMps) - bin) / velocity.length);
}
