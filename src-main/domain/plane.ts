import { quickselect } from 'd3-array';
import type { Axis } from './axis';

/** A map in dB, row after row. Row 0 is the start of `rows`, and is drawn at the bottom. */
export interface Plane {
  rows: Axis;
  columns: Axis;
  valuesDb: Float32Array;
}

// Keeps an empty cell finite without touching any power that float32 data can hold.
const SMALLEST_POWER = 1e-38;

export function toDb(power: number): number {
  return 10 * Math.log10(Math.max(power, SMALLEST_POWER));
}

export function fromDb(levelDb: number): number {
  return 10 ** (levelDb / 10);
}

/** A map in linear power, laid out like a `Plane`. */
export interface PowerMap {
  rows: Axis;
  columns: Axis;
  power: Float32Array;
}

export function toPlane({ rows, columns, power }: PowerMap): Plane {
  const valuesDb = new Float32Array(power.length);
  for (let cell = 0; cell < power.length; cell++) valuesDb[cell] = toDb(power[cell]);
  return { rows, columns, valuesDb };
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
const SCATTERED = Float64Array.from({ length: 1024 }, (_, pick) => (pick * GOLDEN_RATIO) % 1);
const sample = new Float32Array(SCATTERED.length);

/** The median of a fixed, evenly scattered sample of cells: most of a radar map is noise. */
export function noiseFloorOf(cells: Float32Array): number {
  const count = Math.min(cells.length, sample.length);
  for (let pick = 0; pick < count; pick++)
    sample[pick] = cells[count < cells.length ? Math.floor(SCATTERED[pick] * cells.length) : pick];
  return count > 0 ? quickselect(sample, count >> 1, 0, count - 1)[count >> 1] : NaN;
}
