import { clamp } from '@main/domain/axis';
import { bearingAt, projectBody, projectShownPart } from '@main/domain/camera/boxes';
import type { Calibration, CameraBox } from '@main/domain/camera/projection';
import { usualBodyOf } from '@main/domain/labels/bodies';
import type { Footprint } from '@main/domain/labels/footprint';
import { toGround } from '@main/domain/place';
import { correct, independent, type Estimate, type Reading } from '../core/filter';
import { centreOf, LOG_HEIGHT } from './body';
import type { Look, SeenBox } from './looks';

// A box gives a bearing by its middle and a distance by its height. Its foot only tells likely guesses from unlikely
// ones: a slope of one degree moves it by a third of the distance at 25 m.

/** A side this near to the picture's edge, as a share of the box, was probably cut by it. */
const AT_EDGE = { share: 0.06, leastPx: 2 };

export interface Cuts {
  isLeftCut: boolean;
  isRightCut: boolean;
  isHeightCut: boolean;
}

export function cutsOf({ widthPx, heightPx }: Calibration, { leftPx, topPx, rightPx, bottomPx }: CameraBox): Cuts {
  const [acrossPx, downPx] = [rightPx - leftPx, bottomPx - topPx].map((px) => AT_EDGE.leastPx + AT_EDGE.share * px);
  return {
    isLeftCut: leftPx < acrossPx,
    isRightCut: rightPx > widthPx - acrossPx,
    isHeightCut: topPx < downPx / 2 || bottomPx > heightPx - downPx / 2,
  };
}

export const middleOf = ({ leftPx, rightPx }: CameraBox): number => (leftPx + rightPx) / 2;
export const heightOf = ({ topPx, bottomPx }: CameraBox): number => Math.max(1, bottomPx - topPx);
export const widthOf = ({ leftPx, rightPx }: CameraBox): number => Math.max(1, rightPx - leftPx);

/** As shares of the box. One side alone also depends on the body's size and heading, which are known less well. */
const BOX_ERROR = { middle: 0.05, oneSide: 0.15, height: 0.05, cutHeight: 0.2, px: 1.5, slopeRad: 0.012 };
const NUDGE = 0.01;
const NUDGES = [
  [0, 0, 0],
  [NUDGE, 0, 0],
  [0, NUDGE, 0],
  [0, 0, NUDGE],
];

/** Gives a function from a box in this look's picture to its readings: the bearing's, the height's and the foot's. */
export function boxReader(
  camera: Calibration,
  { picture, radarSpeedMps }: Look,
  mean: number[],
  footprint: Footprint,
): (box: CameraBox) => { readings: Reading[]; foot: Reading } {
  const lagS = picture?.lagS ?? 0;
  const [rightM, forwardM] = [mean[0] + lagS * mean[2], mean[1] + lagS * (mean[3] - radarSpeedMps)];
  const projected = (project: typeof projectBody): CameraBox[] =>
    NUDGES.map(([right, forward, up]) =>
      project(camera, centreOf([rightM + right, forwardM + forward]), footprint, Math.exp(mean[LOG_HEIGHT] + up)),
    );
  const whole = projected(projectBody);

  function readingOf(valueOf: (box: CameraBox) => number, box: CameraBox, error: number, boxes = whole): Reading {
    const [expected, ...nudged] = boxes.map(valueOf);
    const [right, forward, up] = nudged.map((moved) => (moved - expected) / NUDGE);
    return { gradient: [right, forward, lagS * right, lagS * forward, up], miss: valueOf(box) - expected, error };
  }

  return (box) => {
    const { isLeftCut, isRightCut, isHeightCut } = cutsOf(camera, box);
    const isSideCut = isLeftCut || isRightCut;
    const sideOf = (one: CameraBox): number => (isLeftCut ? one.rightPx : one.leftPx);
    const bearing = isSideCut
      ? readingOf(
          sideOf,
          box,
          isLeftCut && isRightCut
            ? Infinity
            : BOX_ERROR.oneSide * Math.min(2 * widthOf(whole[0]), Math.max(widthOf(box), heightOf(box))),
        )
      : readingOf(middleOf, box, Math.hypot(BOX_ERROR.px, BOX_ERROR.middle * widthOf(box)));
    // What is left of a body that is cut at the side may be a bonnet, which is lower.
    const depthShare = isSideCut ? footprint.lengthM / Math.hypot(rightM, forwardM) : 0;
    const share = clamp(isHeightCut ? Infinity : depthShare, BOX_ERROR.height, BOX_ERROR.cutHeight);
    const height = readingOf(
      (one) => Math.log(heightOf(one)),
      box,
      Math.hypot(share, BOX_ERROR.px / heightOf(box)),
      isSideCut ? projected(projectShownPart) : whole,
    );
    // A cut box says only that the body is no smaller.
    const readings = [bearing, isHeightCut && height.miss < 0 ? { ...height, error: Infinity } : height];
    const footErrorPx = Math.hypot(BOX_ERROR.slopeRad * camera.focalYPx, BOX_ERROR.height * heightOf(box));
    const isFootKnown = !camera.isRough && !isSideCut && !isHeightCut;
    return { readings, foot: readingOf(({ bottomPx }) => bottomPx, box, isFootKnown ? footErrorPx : Infinity) };
  };
}

/** To the near side of a body of its class's usual height. */
export function distanceOf(camera: Calibration, box: SeenBox): number {
  const slant = Math.hypot(1, (middleOf(box) - camera.centreXPx) / camera.focalXPx);
  return (slant * camera.focalYPx * usualBodyOf(box.className).heightM) / heightOf(box);
}

/** The spread of the speeds that a first box does not show. */
const UNSEEN_MPS = { walking: 2.5, across: 7, along: 12 };
const RELINEARISINGS = 3;

/** Where one box puts a body of its class's usual height. */
export function firstEstimate(camera: Calibration, look: Look, box: SeenBox, footprint: Footprint): Estimate {
  const { heightM, heightSpread } = usualBodyOf(box.className);
  const azimuthDeg = bearingAt(camera, middleOf(box));
  const rangeM = distanceOf(camera, box) + footprint.lengthM / 2;
  const { rightM, forwardM } = toGround({ rangeM, azimuthDeg });
  const { walking, across, along } = UNSEEN_MPS;
  const speedsMps = box.className === 'pedestrian' ? [walking, walking] : [across, along];
  let estimate = independent([camera.rightM + rightM, camera.forwardM + forwardM], []);
  for (let pass = 0; pass < RELINEARISINGS; pass++) {
    const mean = [estimate.mean[0], estimate.mean[1], 0, 0, Math.log(heightM)];
    const prior = independent(mean, [rangeM / 2, rangeM / 2, ...speedsMps, heightSpread]);
    estimate = correct(prior, boxReader(camera, look, mean, footprint)(box).readings).estimate;
  }
  return estimate;
}
