import { type Axis, binOf, clamp, DEGREES_PER_RADIAN, valueAt, wrap } from './axis';
import type { Plane } from './plane';

/**
 * A range-azimuth plane seen from above, in square cells: rows run forward, columns to the right.
 * Cells outside the field of view are NaN. `side` is the number of cells along the longer side.
 */
export function topView(rangeAzimuth: Plane, side = 384): Plane {
  const { rows: range, columns: azimuth } = rangeAzimuth;
  const { rows, columns } = groundAxes(range, azimuth, side);
  const valuesDb = new Float32Array(rows.length * columns.length);
  for (let row = 0; row < rows.length; row++) {
    const forward = valueAt(rows, row);
    for (let column = 0; column < columns.length; column++) {
      const right = valueAt(columns, column);
      const distance = Math.sqrt(right * right + forward * forward);
      const bearingBin = azimuthBin(azimuth, right, forward, distance);
      valuesDb[row * columns.length + column] = interpolate(rangeAzimuth, binOf(range, distance), bearingBin);
    }
  }
  return { rows, columns, valuesDb };
}

/** A radar that measures no azimuth shows arcs over its whole front half. */
function azimuthBin(azimuth: Axis, right: number, forward: number, distance: number): number {
  if (azimuth.length === 1) return 0;
  if (azimuth.isSine) {
    const bin = (right / (distance || 1) - azimuth.start) / azimuth.step;
    // An FFT's last bin stops one step short of 90 degrees, which would leave a wedge empty.
    return bin <= azimuth.length ? Math.min(bin, azimuth.length - 1) : bin;
  }
  // A scanning radar may count from 0 to 360 degrees.
  const bin = binOf(azimuth, Math.atan2(right, forward) * DEGREES_PER_RADIAN);
  return wrap(bin + 0.5, 360 / Math.abs(azimuth.step)) - 0.5;
}

function groundAxes(range: Axis, azimuth: Axis, side: number): Pick<Plane, 'rows' | 'columns'> {
  const farthest = Math.max(valueAt(range, 0), valueAt(range, range.length - 1), Math.abs(range.step));
  const bearingsDeg =
    azimuth.length === 1 ? [0, 90] : Array.from({ length: azimuth.length }, (_, bin) => valueAt(azimuth, bin));
  const bearingsRad = bearingsDeg.map((bearingDeg) => bearingDeg / DEGREES_PER_RADIAN);
  const halfWidth = farthest * Math.max(...bearingsRad.map((bearing) => Math.abs(Math.sin(bearing))));
  const behind = farthest * Math.min(0, ...bearingsRad.map(Math.cos));
  const step = Math.max(2 * halfWidth, farthest - behind) / side;
  const axis = (name: string, from: number, to: number): Axis => {
    const length = Math.max(1, Math.round((to - from) / step));
    return { name, unit: range.unit, length, start: from + step / 2, step };
  };
  return { rows: axis('Forward', behind, farthest), columns: axis('Right', -halfWidth, halfWidth) };
}

function interpolate({ rows, columns, valuesDb }: Plane, row: number, column: number): number {
  if (row < -0.5 || row > rows.length - 0.5 || column < -0.5 || column > columns.length - 0.5) return NaN;
  const y = clamp(row, 0, rows.length - 1);
  const x = clamp(column, 0, columns.length - 1);
  const left = Math.floor(x);
  const right = Math.ceil(x);
  const near = Math.floor(y) * columns.length;
  const far = Math.ceil(y) * columns.length;
  const nearDb = valuesDb[near + left] + (x - left) * (valuesDb[near + right] - valuesDb[near + left]);
  const farDb = valuesDb[far + left] + (x - left) * (valuesDb[far + right] - valuesDb[far + left]);
  return nearDb + (y - Math.floor(y)) * (farDb - nearDb);
}
