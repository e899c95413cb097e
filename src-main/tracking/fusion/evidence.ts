import { projectBody } from '@main/domain/camera/boxes';
import type { Calibration, CameraBox } from '@main/domain/camera/projection';
import { usualBodyOf } from '@main/domain/labels/bodies';
import { fromGround } from '@main/domain/place';
import { centreOf, LOG_HEIGHT } from './body';
import { middleOf } from './camera-readings';
import { ESTABLISHED_BOXES } from './link-boxes';
import type { Step } from './branches';
import type { Footage } from './looks';
import { tallnessOf, type FusedTrack } from './refine';
import { drivenM } from './roadside';

/** Where fewer pictures than that were looked at this near to an object's first, it needs a box in each. */
const NEARBY_S = 1;
const ENOUGH_BACKED = 3;
const USUAL_HEIGHT_DEVIATIONS = 2;

/** At a wrong range, a box makes its body too tall or too short. */
function isUsuallyTall(steps: Step[], className: string): boolean {
  return Math.abs(tallnessOf(steps, className)) <= USUAL_HEIGHT_DEVIATIONS;
}

/** Two boxes do if the radar bears them out, and the camera had no more chances than that. */
export function isSeenByCamera({ looks, camera }: Footage, steps: Step[]): boolean {
  const boxed = steps.filter(({ box }) => box);
  const isNear = (timeS: number): boolean => Math.abs(timeS - boxed[0].look.timeS) <= NEARBY_S;
  if (
    boxed.length >= Math.min(ESTABLISHED_BOXES, looks.filter(({ picture, timeS }) => picture && isNear(timeS)).length)
  )
    return true;
  if (boxed.length < 2 || steps.filter(({ isBacked }) => isBacked).length < ENOUGH_BACKED) return false;
  if (!boxed.some(({ box }) => box && isUsuallyTall(boxed, box.className))) return false;
  return steps.filter((step) => isOverlooked(camera, step)).length < boxed.length;
}

/** It has no box in a picture whose other boxes leave its middle free. */
function isOverlooked(camera: Calibration, { box, look, estimate: { mean }, footprint }: Step): boolean {
  if (box || !look.picture) return false;
  const expected = projectBody(camera, centreOf(mean), footprint, Math.exp(mean[LOG_HEIGHT]));
  const [xPx, yPx] = [middleOf(expected), (expected.topPx + expected.bottomPx) / 2];
  const covers = (other: CameraBox): boolean =>
    xPx > other.leftPx && xPx < other.rightPx && yPx > other.topPx && yPx < other.bottomPx;
  return xPx > 0 && xPx < camera.widthPx && !look.picture.boxes.some(covers);
}

// A camera sees further than a radar, and guesses distances. A label is a radar's, so it needs the radar's word too.

/** Of the frames in which it is in the radar's view. With fewer, only the camera sees it. */
const ENOUGH_ECHOES = { share: 0.25, count: 10 };
/** Clutter lies on any bearing at some range, so still echoes alone must be steady. */
const STILL_ONLY = { movingShare: 0.1, echoShare: 0.5 };

export function isSeenByRadar(footage: Footage, { steps, className }: FusedTrack): boolean {
  const inView = steps.filter(({ estimate: { mean } }) => footage.isInView(fromGround(centreOf(mean))));
  const echoed = inView.filter(({ echo }) => echo);
  if (echoed.length === 0 || echoed.length < Math.min(ENOUGH_ECHOES.count, ENOUGH_ECHOES.share * inView.length))
    return false;
  if (!footage.usesDoppler) return true;
  if (echoed.filter(({ isBacked }) => isBacked).length >= STILL_ONLY.movingShare * inView.length) return true;
  if (!isUsuallyTall(echoed, className)) return false;
  if (echoed.filter(({ echo }) => echo?.isMoving).length >= ENOUGH_ECHOES.count) return true;
  // Far off, a person echoes less than a post does, and any post within metres fits the box.
  const isFaint = usualBodyOf(className).family === 'person' && inView.every(isBeyondCamera);
  const own = isFaint || strays(footage, steps) ? echoed.filter(({ echo }) => echo?.isOwn) : echoed;
  return own.length >= STILL_ONLY.echoShare * inView.length;
}

/** Whether it plainly leaves its place, as nothing does whose echo stays. Only a radar that stands can tell. */
function strays(footage: Footage, steps: Step[]): boolean {
  const [first, last] = [steps[0], steps[steps.length - 1]];
  if (drivenM(footage, first.look.frame, last.look.frame) !== 0) return false;
  const [from, to] = [first, last].map(({ estimate }) => estimate.mean);
  return Math.hypot(to[0] - from[0], to[1] - from[1]) > first.footprint.widthM;
}

/** What a frame adds to the case for labelling its stretch. So a stretch needs an echo in one frame of four. */
const SUPPORT = { own: 3, doubtful: 1, none: -1 };
/** Up to here a box's height gives the distance to within a body's depth or so. */
const CAMERA_REACH_M = 20;
/** An echo may fade for this long. */
const MARGIN_S = 0.35;

function isBeyondCamera({ estimate }: Step): boolean {
  return fromGround(centreOf(estimate.mean)).rangeM > CAMERA_REACH_M;
}

function supportOf(step: Step): number {
  const { echo } = step;
  if (echo) return echo.isOwn ? SUPPORT.own : SUPPORT.doubtful;
  return isBeyondCamera(step) ? SUPPORT.none : 0;
}

/** Without the distant ends that only the camera sees: the stretch with the most support (Kadane's algorithm). */
export function whereEchoing(track: FusedTrack): FusedTrack {
  const { steps } = track;
  let [run, best] = [
    { first: 0, support: 0 },
    { first: 0, last: 0, support: 0 },
  ];
  steps.forEach((step, index) => {
    if (run.support < 0) run = { first: index, support: 0 };
    run.support += supportOf(step);
    if (run.support >= best.support) best = { ...run, last: index };
  });
  const [fromS, toS] = [steps[best.first].look.timeS - MARGIN_S, steps[best.last].look.timeS + MARGIN_S];
  return { ...track, steps: steps.filter(({ look }) => look.timeS >= fromS && look.timeS <= toS) };
}
