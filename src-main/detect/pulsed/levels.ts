// Levels of the powers in reference cells, which take little notice of the targets among them.
import { selectRank } from '@main/domain/select';
import { mean } from 'd3-array';

/** By length, where `levelsOf` reorders its copy. */
const copies: Float32Array[] = [];
const LONGEST_KEPT_COPY = 512;

export function levelsOf(values: ArrayLike<number>): { quartile: number; median: number; highest: number } {
  const { length } = values;
  const copy = length > LONGEST_KEPT_COPY ? new Float32Array(length) : (copies[length] ??= new Float32Array(length));
  for (let at = 0; at < length; at++) copy[at] = values[at];
  const middle = length >> 1;
  const upper = selectRank(copy, middle);
  const lower = length % 2 === 1 ? upper : highestIn(copy, 0, middle);
  const highest = highestIn(copy, middle, length);
  return { quartile: selectRank(copy, length >> 2, middle + 1), median: (lower + upper) / 2, highest };
}

function highestIn(values: Float32Array, from: number, end: number): number {
  let highest = values[from];
  for (let at = from + 1; at < end; at++) if (values[at] > highest) highest = values[at];
  return highest;
}

export function medianOf(values: ArrayLike<number>): number {
  return levelsOf(values).median;
}

/** The mean that exponential powers with this median would have. */
export function levelByMedian(powers: ArrayLike<number>): number {
  return medianOf(powers) / Math.LN2;
}

/** One exponential power in 3,000 is this many times their mean. */
const OUTLIER = 8;
/** With more, they are clutter and no targets. */
const MOST_OUTLIERS = 2;
/** Two halves that differ by this much lie on either side of an edge of clutter. */
const EDGE = 4;

/** The mean without a target or two; in clutter or at an edge of it, that of the greater half. */
export function guardedMean(powers: number[], isInClutter: boolean): number {
  const sorted = Float32Array.from(powers).sort();
  const limit = Math.max(OUTLIER * levelByMedian(sorted), sorted[sorted.length - 1 - MOST_OUTLIERS] ?? 0);
  const meanOf = (some: number[]): number => mean(some.filter((power) => Math.fround(power) <= limit)) ?? 0;
  const [near, far] = [meanOf(powers.slice(0, powers.length / 2)), meanOf(powers.slice(powers.length / 2))];
  return isInClutter || Math.max(near, far) > EDGE * Math.min(near, far) ? Math.max(near, far) : meanOf(powers);
}
