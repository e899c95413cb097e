import { clamp } from '@main/domain/axis';

const MOST_NEPERS = 18;
/** Brings the usual logarithm to about unit size. */
const NEPERS_A_UNIT = 3;
/** A test's result counts in full up to this, and then ever less. */
const FULL_NEPERS = 30;

/** A ratio of powers as the network takes it, so that neither a recording's scale nor its radar's units matter. */
export function figure(power: number, over: number): number {
  const nepers = Math.log(power / over);
  return Number.isNaN(nepers) ? 0 : clamp(nepers, -MOST_NEPERS, MOST_NEPERS) / NEPERS_A_UNIT;
}

/** -ln of the chance that an exponential power is so many times the mean of some others. */
export function surprise(ratio: number, cells: number): number {
  const nepers = ratio > 0 ? cells * Math.log1p(Math.min(ratio, 1e12) / cells) : 0;
  return Math.min(nepers, FULL_NEPERS) + 5 * Math.log1p(Math.max(0, nepers - FULL_NEPERS) / 5);
}
