import type { Axis } from './axis';
import { selectRank } from './select';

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
  // The natural logarithm is quicker than `toDb`'s, and as good in single precision.
  for (let cell = 0; cell < power.length; cell++)
    valuesDb[cell] = (10 / Math.LN10) * Math.log(Math.max(power[cell], SMALLEST_POWER));
  return { rows, columns, valuesDb };
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
const SCATTERED = Float64Array.from({ length: 1024 }, (_, pick) => (pick * GOLDEN_RATIO) % 1);
const sample = new Float32Array(SCATTERED.length);

/** The median of a fixed, evenly scattered sample of cells: most of a radar map is noise. */
export function noiseFloorOf(cells: Float32Array): number {
  const count = Math.min(cells.length, sample.length);
  if (count === cells.length) sample.set(cells);
  else for (let pick = 0; pick < count; pick++) sample[pick] = cells[(SCATTERED[pick] * cells.length) | 0];
  return medianOfSample(count);
}

const sampleBits = new Int32Array(sample.buffer);
const bucketCounts = new Uint16Array(4096);

/** A float's first 12 bits, in rising order of its value. */
function bucketOf(bits: number): number {
  return ((bits ^ ((bits >> 31) & 0x7fffffff)) >> 20) + 2048;
}

/** Searches only the bucket that holds the median: detection asks for several medians a frame. */
function medianOfSample(count: number): number {
  bucketCounts.fill(0);
  let bucket = bucketCounts.length;
  for (let pick = 0; pick < count; pick++) {
    const own = bucketOf(sampleBits[pick]);
    bucketCounts[own]++;
    if (own < bucket) bucket = own;
  }
  let rank = count >> 1;
  while (rank >= bucketCounts[bucket]) rank -= bucketCounts[bucket++];
  let kept = 0;
  for (let pick = 0; pick < count; pick++) if (bucketOf(sampleBits[pick]) === bucket) sample[kept++] = sample[pick];
  return selectRank(sample.subarray(0, kept), rank);
}
