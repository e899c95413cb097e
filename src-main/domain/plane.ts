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
