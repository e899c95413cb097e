import { type Axis, binOf, binsWithin, sliceAxis, type Span, unwrappedBinsWithin, wrap } from '@main/domain/axis';
import type { PowerMap } from '@main/domain/plane';
import type { RangeAzimuthView } from './rad-cube';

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
