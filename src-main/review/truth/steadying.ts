import type { Fix } from '@main/formats/truth/log';
import { bisectLeft, bisectRight, cumsum, median, pairs, range } from 'd3-array';

// ADS-B states speeds well and the times of its positions badly: half a second is 100 m.

/** A stated motion that misses this share of the distance flown has another unit, or a broken course. */
const MOST_MISSED_SHARE = 0.35;
/** Each position is judged by those within this time of it. */
const REACH_S = 8;
/** A slower target may rightly give the same position twice. */
const SLOWEST_MPS = 5;

/** Without the reports that only repeat the last position of a target that is moving. */
export function withoutStale(fixes: Fix[]): Fix[] {
  return fixes.filter(({ position, motionMps = [0] }, index) => {
    const last = fixes[index - 1]?.position;
    const isRepeat = position?.latitudeDeg === last?.latitudeDeg && position?.longitudeDeg === last?.longitudeDeg;
    return !isRepeat || Math.hypot(...motionMps) < SLOWEST_MPS;
  });
}

/** How far the speeds carry a target from its first time to each. */
function reckoned(timesS: number[], speedsMps: number[]): Float64Array {
  return cumsum(timesS, (timeS, index) =>
    index === 0 ? 0 : ((speedsMps[index - 1] + speedsMps[index]) / 2) * (timeS - timesS[index - 1]),
  );
}

/** Whether the stated motion is that of the positions, over the ground. Both are given by axis: east, north and up. */
export function agrees(timesS: number[], placesM: number[][], speedsMps: number[][]): boolean {
  const flown = [0, 1].map((axis) => reckoned(timesS, speedsMps[axis]));
  const marks = range(timesS.length).filter(
    (index) => index === 0 || Math.floor(timesS[index] / REACH_S) > Math.floor(timesS[index - 1] / REACH_S),
  );
  const shares = pairs(marks, (from, to) => {
    const [moved, stated] = [placesM, flown].map((axes) => [0, 1].map((axis) => axes[axis][to] - axes[axis][from]));
    const isMoving = Math.hypot(...moved) > SLOWEST_MPS * (timesS[to] - timesS[from]);
    return isMoving ? Math.hypot(moved[0] - stated[0], moved[1] - stated[1]) / Math.hypot(...moved) : undefined;
  });
  return (median(shares) ?? 0) < MOST_MISSED_SHARE;
}

/** Along one axis: dead reckoning, corrected by the running median of what it misses. That also passes over wild reports. */
export function steadied(timesS: number[], placesM: number[], speedsMps: number[]): number[] {
  const flown = reckoned(timesS, speedsMps);
  const missesM = placesM.map((placeM, index) => placeM - flown[index]);
  return timesS.map((timeS, index) => {
    // As many on either side, so that a steady drift cancels.
    const reach = Math.min(
      index - bisectLeft(timesS, timeS - REACH_S),
      bisectRight(timesS, timeS + REACH_S) - 1 - index,
    );
    return flown[index] + (median(missesM.slice(index - reach, index + reach + 1)) ?? 0);
  });
}
