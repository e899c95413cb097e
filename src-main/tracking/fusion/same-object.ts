import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import { overlapOf } from '@main/domain/camera/overlap';
import { offsetOn, outlineOf } from '@main/domain/labels/footprint';
import { fromGround } from '@main/domain/place';
import { max, mean } from 'd3-array';
import { centreOf, radialMpsOf, speedOf } from './body';
import type { Step } from './branches';
import { isSameFamily } from './link-boxes';
import type { Footage } from './looks';
import type { FusedTrack } from './refine';
import { drivenM } from './roadside';

const SAME_PLACE = { sizeShare: 0.5, leastM: 0.3, rangeShare: 0.02, mps: 0.7, speedShare: 0.15 };

/** Whether two steps of one frame are where and as fast as each other. */
export function coincide(one: Step, other: Step): boolean {
  const [centre, otherCentre] = [one, other].map(({ estimate }) => centreOf(estimate.mean));
  const { rangeM, azimuthDeg } = fromGround(centre);
  const [acrossM, alongM] = offsetOn(centre, azimuthDeg, otherCentre).map(Math.abs);
  const { sizeShare, leastM, rangeShare, mps, speedShare } = SAME_PLACE;
  const outlines = [outlineOf(centre, one.footprint), outlineOf(otherCentre, other.footprint)];
  const depthM = max(outlines, ({ nearM, farM }) => farM - nearM) ?? 0;
  const widthM = (rangeM * (max(outlines, ({ leftDeg, rightDeg }) => rightDeg - leftDeg) ?? 0)) / DEGREES_PER_RADIAN;
  // Outside the picture there is only the radar's azimuth to go by.
  const slackM = one.box && other.box ? 0 : leastM + rangeShare * rangeM;
  const [speedMps, otherMps] = [one, other].map(({ estimate }) => radialMpsOf(estimate.mean, azimuthDeg, 0));
  return (
    alongM <= sizeShare * depthM + leastM + rangeShare * rangeM &&
    acrossM <= sizeShare * widthM + slackM &&
    Math.abs(speedMps - otherMps) <= mps + speedShare * Math.abs(speedMps)
  );
}

export function stepAt({ steps }: FusedTrack, frame: number): Step | undefined {
  return steps[frame - steps[0].look.frame];
}

function sharedSteps(one: FusedTrack, other: FusedTrack): [Step, Step][] {
  return one.steps.flatMap((step): [Step, Step][] => {
    const twin = stepAt(other, step.look.frame);
    return twin ? [[step, twin]] : [];
  });
}

const MOSTLY = 0.6;
/** A detector's two boxes on one object overlap by this much. */
const DOUBLE_OVERLAP = 0.55;
/** No walker keeps up with a vehicle that is faster. */
const RIDING_MPS = 2.5;

/** A pillion rider, or a driver or passenger whom the camera sees through the windows. */
export function ridesIn(person: FusedTrack, vehicle: FusedTrack): boolean {
  if (person.className !== 'pedestrian' || vehicle.className === 'pedestrian') return false;
  const aboard = sharedSteps(person, vehicle).filter(
    ([own, other]) => speedOf(other.estimate.mean) > RIDING_MPS && coincide(own, other),
  );
  return aboard.length > MOSTLY * person.steps.length;
}

/** Under 1 if two tracks are one object; the less, the surer. `earlier` starts no later than `later`. */
export function distanceBetween(footage: Footage, earlier: FusedTrack, later: FusedTrack): number {
  if (!isSameFamily(earlier.className, later.className)) return Infinity;
  const shared = sharedSteps(later, earlier);
  if (shared.length === 0) return gapDistance(footage, earlier.steps[earlier.steps.length - 1], later.steps[0]);
  const overlaps = shared.flatMap(([one, other]) => (one.box && other.box ? overlapOf(one.box, other.box) : []));
  // Two boxes in one picture are two objects, unless they lie on each other.
  if (overlaps.length > 1 && (mean(overlaps) ?? 0) < DOUBLE_OVERLAP) return Infinity;
  const share = shared.filter(([one, other]) => coincide(one, other)).length / shared.length;
  return (1 - share) / (1 - MOSTLY);
}

const GAP = { longestS: 5, standingS: 30, standingMps: 0.5, leastM: 0.8, rangeShare: 0.03, pathShare: 0.2 };
const SPEED_CHANGE = { leastMps: 1.5, mps2: 2 };

/** By how far the object would have to have strayed from an even change of speed. */
function gapDistance(footage: Footage, end: Step, start: Step): number {
  const [from, to, gapS] = [end.estimate.mean, start.estimate.mean, start.look.timeS - end.look.timeS];
  const fastestMps = Math.max(speedOf(from), speedOf(to));
  const isStanding = fastestMps < GAP.standingMps;
  const changeMps = Math.hypot(to[2] - from[2], to[3] - from[3]);
  // What has left the radar's range is not told from whatever comes next on that bearing.
  if (Math.hypot(from[0], from[1]) > footage.farthestM) return Infinity;
  if (gapS > (isStanding ? GAP.standingS : GAP.longestS)) return Infinity;
  if (changeMps > SPEED_CHANGE.leastMps + SPEED_CHANGE.mps2 * gapS) return Infinity;
  const movingS = isStanding ? 0 : gapS;
  const missM = Math.hypot(
    to[0] - from[0] - (movingS * (from[2] + to[2])) / 2,
    to[1] - from[1] - (movingS * (from[3] + to[3])) / 2 + drivenM(footage, end.look.frame, start.look.frame),
  );
  const slackM = GAP.leastM + GAP.rangeShare * Math.hypot(to[0], to[1]) + end.footprint.lengthM / 4;
  return missM / (slackM + GAP.pathShare * fastestMps * movingS);
}
