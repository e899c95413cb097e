import { type Axis, binOf, clamp, DEGREES_PER_RADIAN, valueAt, wrap } from './axis';
import type { Plane } from './plane';

/** Where each cell of a top view lies on the range-azimuth plane, in fractional bins; NaN outside the field of view. */
interface Lookup extends Pick<Plane, 'rows' | 'columns'> {
  key: string;
  rangeBins: Float32Array;
  azimuthBins: Float32Array;
}

// Every frame of a recording has the same axes.
let lastLookup: Lookup | undefined;

/**
 * A range-azimuth plane seen from above, in square cells: rows run forward, columns to the right.
 * Cells outside the field of view are NaN. `side` is the number of cells along the longer side.
 */
export function topView({ rows: range, columns: azimuth, valuesDb: polarDb }: Plane, side = 384): Plane {
  const key = JSON.stringify([range, azimuth, side]);
  if (lastLookup?.key !== key) lastLookup = { key, ...lookupOf(range, azimuth, side) };
  const { rows, columns, rangeBins, azimuthBins } = lastLookup;
  const valuesDb = new Float32Array(rangeBins.length);
  for (let cell = 0; cell < valuesDb.length; cell++) {
    valuesDb[cell] =
      rangeBins[cell] >= 0 ? interpolate(polarDb, azimuth.length, rangeBins[cell], azimuthBins[cell]) : NaN;
  }
  return { rows, columns, valuesDb };
}

function lookupOf(range: Axis, azimuth: Axis, side: number): Omit<Lookup, 'key'> {
  const { rows, columns } = groundAxes(range, azimuth, side);
  const rangeBins = new Float32Array(rows.length * columns.length).fill(NaN);
  const azimuthBins = rangeBins.slice();
  const isOn = ({ length }: Axis, bin: number): boolean => bin >= -0.5 && bin <= length - 0.5;
  for (let cell = 0; cell < rangeBins.length; cell++) {
    const forward = valueAt(rows, Math.floor(cell / columns.length));
    const right = valueAt(columns, cell % columns.length);
    const distance = Math.sqrt(right * right + forward * forward);
    const rangeBin = binOf(range, distance);
    const bearingBin = azimuthBin(azimuth, right, forward, distance);
    if (!isOn(range, rangeBin) || !isOn(azimuth, bearingBin)) continue;
    rangeBins[cell] = clamp(rangeBin, 0, range.length - 1);
    azimuthBins[cell] = clamp(bearingBin, 0, azimuth.length - 1);
  }
  return { rows, columns, rangeBins, azimuthBins };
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

function interpolate(valuesDb: Float32Array, width: number, row: number, column: number): number {
  const up = row - (row | 0);
  const across = column - (column | 0);
  const near = (row | 0) * width + (column | 0);
  const far = up > 0 ? near + width : near;
  const next = across > 0 ? 1 : 0;
  const nearDb = valuesDb[near] + across * (valuesDb[near + next] - valuesDb[near]);
  const farDb = valuesDb[far] + across * (valuesDb[far + next] - valuesDb[far]);
  return nearDb + up * (farDb - nearDb);
}
