import { fromGround } from '@main/domain/place';
import { centreOf } from './body';
import type { Step } from './branches';
import type { Footage } from './looks';
import { tallnessOf, type FusedTrack } from './refine';
import { drivenM } from './roadside';

// A camera sees further than a radar, and guesses distances. A label is a radar's, so it needs the radar's word too.

/** Of the frames in which it is in the radar's view. With fewer, only the camera sees it. */
const ENOUGH_ECHOES = { share: 0.25, count: 10 };
/** Clutter lies on any bearing at some range, so still echoes alone must be steady, and about where the camera expects them. */
const STILL_ONLY = { movingShare: 0.1, echoShare: 0.5, deviations: 2 };

export function isSeenByRadar(footage: Footage, { steps, className }: FusedTrack): boolean {
  const inView = steps.filter(({ estimate: { mean } }) => footage.isInView(fromGround(centreOf(mean))));
  const echoed = inView.filter(({ echo }) => echo);
  if (echoed.length === 0 || echoed.length < Math.min(ENOUGH_ECHOES.count, ENOUGH_ECHOES.share * inView.length))
    return false;
  const isMover =
    echoed.filter(({ echo }) => echo?.isMoving).length >= ENOUGH_ECHOES.count ||
    echoed.filter(({ isBacked }) => isBacked).length >= STILL_ONLY.movingShare * inView.length;
  if (isMover || !footage.usesDoppler) return true;
  const own = strays(footage, steps) ? echoed.filter(({ echo }) => echo?.isOwn) : echoed;
  return (
    own.length >= STILL_ONLY.echoShare * inView.length &&
    Math.abs(tallnessOf(echoed, className)) <= STILL_ONLY.deviations
  );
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

function supportOf({ echo, estimate }: Step): number {
  if (echo) return echo.isOwn ? SUPPORT.own : SUPPORT.doubtful;
  return fromGround(centreOf(estimate.mean)).rangeM > CAMERA_REACH_M ? SUPPORT.none : 0;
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
