// Convolving a tile with a filter multiplies two polynomials: evaluate both at a few points, multiply, and interpolate
// (Lavin and Gray 2016, section 4). A stride splits the large map and the filter into phases, which add like channels.
import { inverse, Matrix } from 'ml-matrix';
import type { Axis } from './geometry';

/** The matrices along one axis. One map is cut into tiles; the other is read in windows that overlap. */
export interface Scheme {
  tiles: number;
  points: number;
  /** From one phase of a tile to the points. */
  tile: Matrix;
  /** From the whole of the other map to [its phase, point, tile]. */
  overlapped: Matrix;
  /** From the filter to [point, phase]. */
  filter: Matrix;
}

// More points, or longer tiles, would cost float32 too many digits.
const POINTS = [Infinity, 0, 1, -1, 1 / 2, -2, 2, -1 / 2];
const LONGEST_TILE = 4;

function evaluation(points: number, coefficients: number): Matrix {
  const powersOf = (point: number): number[] =>
    Array.from({ length: coefficients }, (_, power) =>
      point === Infinity ? Number(power === coefficients - 1) : point ** power,
    );
  return new Matrix(POINTS.slice(0, points).map(powersOf));
}

interface Cut {
  /** Of one phase of the tiled map, and of one phase of the filter. */
  cells: number;
  taps: number;
  overlappedPhases: number;
  overlappedLength: number;
  /** Where a power of the product lies on the overlapped map, and a power of the filter's polynomial in the filter. */
  cellOf(power: number, phase: number): number;
  tapOf(power: number, phase: number): number;
}

/** A matrix whose rows run through `lengths`, the last fastest. `entries` lists each row's columns and values. */
function sparse(lengths: number[], columns: number, entries: (...indices: number[]) => number[][]): Matrix {
  const rows = lengths.reduce<number[][]>(
    (outer, length) => outer.flatMap((indices) => Array.from({ length }, (_, index) => [...indices, index])),
    [[]],
  );
  const matrix = Matrix.zeros(rows.length, columns);
  rows.forEach((indices, row) => {
    for (const [column, value] of entries(...indices))
      if (column >= 0 && column < columns) matrix.set(row, column, value);
  });
  return matrix;
}

function schemeOf(axis: Axis, cut: Cut): Scheme | undefined {
  const span = Math.min(LONGEST_TILE, cut.cells, POINTS.length + 1 - cut.taps);
  if (span < 1) return undefined;
  const [tiles, points] = [Math.ceil(cut.cells / span), span + cut.taps - 1];
  const interpolation = inverse(evaluation(points, points));
  const filterPowers = evaluation(points, cut.taps);
  return {
    tiles,
    points,
    tile: evaluation(points, span),
    overlapped: sparse([cut.overlappedPhases, points, tiles], cut.overlappedLength, (phase, point, tile) =>
      interpolation.getColumn(point).map((value, power) => [cut.cellOf(tile * span + power, phase), value]),
    ),
    filter: sparse([points, axis.stride], axis.taps, (point, phase) =>
      filterPowers.getRow(point).map((value, power) => [cut.tapOf(power, phase), value]),
    ),
  };
}

/** Undefined where the filter is too long. */
export function tilingSmall(axis: Axis): Scheme | undefined {
  const { large, small, taps, stride, padding } = axis;
  return schemeOf(axis, {
    cells: small,
    taps: Math.ceil(taps / stride),
    overlappedPhases: stride,
    overlappedLength: large,
    cellOf: (power, phase) => power * stride + phase - padding,
    tapOf: (power, phase) => power * stride + phase,
  });
}

export function tilingLarge(axis: Axis): Scheme | undefined {
  const { large, small, taps, stride, padding } = axis;
  // A cell of a phase reaches the small map's cells from this far before its own place to this far after it.
  const [first, last] = [Math.ceil((padding - taps + 1) / stride), Math.floor((padding + stride - 1) / stride)];
  return schemeOf(axis, {
    cells: Math.ceil(large / stride),
    taps: last - first + 1,
    overlappedPhases: 1,
    overlappedLength: small,
    cellOf: (power) => power + first,
    tapOf: (power, phase) => phase + padding - (power + first) * stride,
  });
}
