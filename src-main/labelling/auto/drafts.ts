import { wrapAroundZero } from '@main/domain/axis';
import { projectBody } from '@main/domain/camera/boxes';
import type { CameraBox } from '@main/domain/camera/projection';
import type { LabelDetails } from '@main/domain/labels/fields';
import type { Footprint } from '@main/domain/labels/footprint';
import { fromGround, type Place } from '@main/domain/place';
import { centreOf, LOG_HEIGHT, radialMpsOf } from '@main/tracking/fusion/body';
import type { Step } from '@main/tracking/fusion/branches';
import { heightOf, widthOf } from '@main/tracking/fusion/camera-readings';
import type { Footage } from '@main/tracking/fusion/looks';
import { speedExtentOf, viewOf } from '@main/tracking/fusion/radar-readings';
import type { FusedTrack } from '@main/tracking/fusion/refine';
import { stepAt } from '@main/tracking/fusion/same-object';
import { mean } from 'd3-array';

export type FoundBox = LabelDetails & Place & Footprint & { frame: number };

/** An object that both sensors saw, as it is to be labelled. */
export interface FoundObject {
  className: string;
  /** From 0 to 1: the detector's belief in the class, less what the radar failed to see. */
  confidence: number;
  boxes: FoundBox[];
}

/** A still echo may be the roadside's. */
const STILL_ECHO_TRUST = 0.5;

export function objectOf(footage: Footage, track: FusedTrack, all: FusedTrack[]): FoundObject {
  const { className, isParked } = track;
  const steps = track.steps.filter(({ estimate }) => footage.isInView(fromGround(centreOf(estimate.mean))));
  const boxes = steps.map((step): FoundBox => {
    const { look, estimate, footprint, box, echo } = step;
    const place = fromGround(centreOf(estimate.mean));
    const view = viewOf(estimate.mean, footprint, look.radarSpeedMps);
    const others = all.flatMap((other) => (other !== track && stepAt(other, look.frame)) || []);
    return {
      frame: look.frame,
      ...place,
      ...footprint,
      headingDeg: wrapAroundZero(footprint.headingDeg, 360),
      velocityMps: footage.usesDoppler
        ? radialMpsOf(estimate.mean, place.azimuthDeg, look.radarSpeedMps)
        : (echo?.velocityMps ?? 0),
      velocityExtentMps: speedExtentOf(footage, look, view, echo),
      cameraBox: box && { leftPx: box.leftPx, topPx: box.topPx, rightPx: box.rightPx, bottomPx: box.bottomPx },
      isParked,
      isOccluded: others.some((other) => hides(footage, other, step)),
    };
  });
  const belief = mean(track.steps, ({ box }) => box && (box.className === className ? box.score : 0)) ?? 0;
  return {
    className,
    confidence: belief * (mean(steps, ({ echo }) => (echo ? (echo.isMoving ? 1 : STILL_ECHO_TRUST) : 0)) ?? 0),
    boxes,
  };
}

const HIDDEN_SHARE = 0.5;

function hides({ camera }: Footage, front: Step, back: Step): boolean {
  const [frontM, backM] = [front, back].map(({ estimate }) => fromGround(centreOf(estimate.mean)).rangeM);
  if (frontM >= backM) return false;
  const [one, other] = [front, back].map(({ estimate: { mean: state }, footprint }): CameraBox =>
    projectBody(camera, centreOf(state), footprint, Math.exp(state[LOG_HEIGHT])),
  );
  const acrossPx = Math.min(one.rightPx, other.rightPx) - Math.max(one.leftPx, other.leftPx);
  const downPx = Math.min(one.bottomPx, other.bottomPx) - Math.max(one.topPx, other.topPx);
  return acrossPx > 0 && acrossPx * downPx > HIDDEN_SHARE * widthOf(other) * heightOf(other);
}
