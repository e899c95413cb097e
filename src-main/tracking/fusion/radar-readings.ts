import { clamp, DEGREES_PER_RADIAN, wrap, wrapAroundZero } from '@main/domain/axis';
import { outlineOf, type Footprint, type Outline } from '@main/domain/labels/footprint';
import { fromGround } from '@main/domain/place';
import { fromDb } from '@main/domain/plane';
import { max, min, range, sum } from 'd3-array';
import type { Estimate, Reading } from '../core/filter';
import { centreOf, radialMpsOf, spreadAlong } from './body';
import type { Blip, Look, Owner, Sensors } from './looks';

// A radar sees a body's near side, and of the rest what it happens to. So an echo's range is that of its nearest peak.

/** The peaks of one rigid body, with its true speed. */
export interface Echo extends Blip {
  /** The array saw another speed than this one, so the azimuth is poor. */
  isMisfolded: boolean;
  /** It may be another object's too, so its azimuth lies between theirs, and its speed may be a limb's. */
  isShared?: boolean;
  /** It is not the roadside's: it moves, or its place is empty at other times. */
  isOwn: boolean;
}

const ERROR = {
  leastM: 0.15,
  depthShare: 0.08,
  leastDeg: 1.5,
  noisyDegAt0Db: 8,
  misfoldedDeg: 6,
  widthShare: 0.3,
  /** A walker's torso speeds up and slows down with every step. */
  gaitMps: 0.25,
  sharedMps: 0.8,
};
const GATE_DEVIATIONS = 3;
const RIGID_MPS = 0.6;
/** Peaks further under a body's strongest may be its sidelobes. */
const OUTLINE_DB = 15;
const MOST_ECHOES = 3;
const FASTEST_MPS = 70;

/** A body as the radar should see it. */
export interface View extends Outline {
  isWalker: boolean;
  mean: number[];
  radarSpeedMps: number;
  gradients: { range: number[]; azimuth: number[]; speed: number[] };
  /** How fast it crosses the line of sight. */
  acrossMps: number;
}

/** A body under this size is mostly limbs, and its echo comes from its middle. */
const WALKER_M = 1;

export function viewOf(mean: number[], footprint: Footprint, radarSpeedMps: number): View {
  const rangeM = Math.max(fromGround(centreOf(mean)).rangeM, ERROR.leastM);
  const [sin, cos, degreesPerM] = [mean[0] / rangeM, mean[1] / rangeM, DEGREES_PER_RADIAN / rangeM];
  const { nearM, farM, leftDeg, rightDeg } = outlineOf(centreOf(mean), footprint);
  return {
    nearM,
    farM,
    leftDeg,
    rightDeg,
    isWalker: Math.max(footprint.lengthM, footprint.widthM) < WALKER_M,
    mean,
    radarSpeedMps,
    gradients: {
      range: [sin, cos, 0, 0, 0],
      azimuth: [cos * degreesPerM, -sin * degreesPerM, 0, 0, 0],
      speed: [0, 0, sin, cos, 0],
    },
    acrossMps: Math.abs(mean[2] * cos - (mean[3] - radarSpeedMps) * sin),
  };
}

function offMiddleDeg({ leftDeg, rightDeg }: Outline, azimuthDeg: number): number {
  return wrapAroundZero(azimuthDeg - (leftDeg + rightDeg) / 2, 360);
}

/** Of the part of the body that lies nearest to this azimuth. */
function expectedMps(view: View, azimuthDeg: number): number {
  const { mean, leftDeg, rightDeg, radarSpeedMps } = view;
  const partDeg = clamp((leftDeg + rightDeg) / 2 + offMiddleDeg(view, azimuthDeg), leftDeg, rightDeg);
  return radialMpsOf(mean, partDeg, radarSpeedMps);
}

function azimuthErrorDeg({ hasAzimuth }: Sensors, snrDb: number, isMisfolded: boolean): number {
  if (!hasAzimuth) return Infinity;
  return Math.hypot(isMisfolded ? ERROR.misfoldedDeg : ERROR.leastDeg, ERROR.noisyDegAt0Db / Math.sqrt(fromDb(snrDb)));
}

function rangeErrorM({ binM }: Sensors, { nearM, farM }: View): number {
  return Math.hypot(binM / 2, ERROR.leastM, ERROR.depthShare * (farM - nearM));
}

function speedErrorMps({ binMps, usesDoppler }: Sensors, { acrossMps, leftDeg, rightDeg }: View): number {
  const aspectRad = (ERROR.leastDeg + (ERROR.widthShare * (rightDeg - leftDeg)) / 2) / DEGREES_PER_RADIAN;
  return usesDoppler ? Math.hypot(ERROR.gaitMps, binMps / 2, acrossMps * aspectRad) : Infinity;
}

function isMisfolded({ turnMps, txCount, usesDoppler }: Sensors, blip: Blip, trueMps: number): boolean {
  return usesDoppler && wrap(Math.round((trueMps - blip.velocityMps) / turnMps), txCount) !== 0;
}

export function echoReadings(sensors: Sensors, view: View, echo: Echo): Reading[] {
  const { gradients, nearM, farM, leftDeg, rightDeg } = view;
  const errorDeg = azimuthErrorDeg(sensors, echo.snrDb, echo.isMisfolded || !!echo.isShared);
  return [
    {
      gradient: gradients.range,
      miss: echo.rangeM - (view.isWalker ? (nearM + farM) / 2 : nearM),
      error: rangeErrorM(sensors, view),
    },
    {
      gradient: gradients.azimuth,
      miss: offMiddleDeg(view, echo.azimuthDeg),
      error: Math.hypot(errorDeg, ERROR.widthShare * (rightDeg - leftDeg)),
    },
    {
      gradient: gradients.speed,
      miss: echo.velocityMps - expectedMps(view, echo.azimuthDeg),
      error: Math.hypot(speedErrorMps(sensors, view), echo.isShared ? ERROR.sharedMps : 0),
    },
  ];
}

/** How far a speed lies from the nearest one that looks like the body's. */
export function speedMissOf({ turnMps, usesDoppler }: Sensors, view: View, blip: Blip): number {
  return usesDoppler ? wrapAroundZero(blip.velocityMps - expectedMps(view, blip.azimuthDeg), turnMps) : 0;
}

/** Whether a peak lies on a body, give or take these margins and its own errors. */
export function liesOn(sensors: Sensors, view: View, blip: Blip, marginM: number, marginDeg: number): boolean {
  if (blip.rangeM < view.nearM - marginM || blip.rangeM > view.farM + marginM) return false;
  const errorDeg = azimuthErrorDeg(sensors, blip.snrDb, isMisfolded(sensors, blip, expectedMps(view, blip.azimuthDeg)));
  return Math.abs(offMiddleDeg(view, blip.azimuthDeg)) <= (view.rightDeg - view.leftDeg) / 2 + marginDeg + 2 * errorDeg;
}

const WHEEL_UNDER_BODY_DB = 12;

/** A wheel has every speed from rest to twice its vehicle's, so it would bear out a wrong guess at the speed. */
function isWheelOf({ turnMps }: Sensors, { radarSpeedMps }: View, body: Blip, blip: Blip): boolean {
  if (blip.snrDb > body.snrDb - WHEEL_UNDER_BODY_DB) return false;
  const [bodyMps, blipMps] = [body, blip].map(
    ({ velocityMps, azimuthDeg }) => velocityMps + radarSpeedMps * Math.cos(azimuthDeg / DEGREES_PER_RADIAN),
  );
  const offMps = Math.abs(wrapAroundZero(blipMps - bodyMps, turnMps));
  return offMps > RIGID_MPS && offMps <= Math.abs(bodyMps) + RIGID_MPS;
}

/** The few strongest echoes that may be the body's, each at every true speed that it may have. */
export function echoesFor(
  sensors: Sensors,
  { blips }: Look,
  estimate: Estimate,
  view: View,
  ownerOf: (still: Blip) => Owner,
): Echo[] {
  const { turnMps, usesDoppler, binM, binMps } = sensors;
  const [gateM, gateDeg, gateMps] = [
    Math.hypot(spreadAlong(estimate, view.gradients.range), rangeErrorM(sensors, view)),
    spreadAlong(estimate, view.gradients.azimuth),
    Math.hypot(spreadAlong(estimate, view.gradients.speed), speedErrorMps(sensors, view)),
  ].map((error) => GATE_DEVIATIONS * error);
  const missOf = (blip: Blip): number => speedMissOf(sensors, view, blip);
  const nearby = blips.filter((blip) => liesOn(sensors, view, blip, gateM, gateDeg));
  const strongest = nearby.find((blip) => blip.isMoving && liesOn(sensors, view, blip, rangeErrorM(sensors, view), 0));
  let left = nearby.filter(
    (blip) =>
      Math.abs(missOf(blip)) <= gateMps &&
      !(strongest && isWheelOf(sensors, view, strongest, blip)) &&
      (blip.isMoving || ownerOf(blip) !== 'roadside'),
  );

  const echoes: Echo[] = [];
  // A street is full of still echoes, which must not crowd out a fainter one that moves.
  for (let count = 0; count < 2 * MOST_ECHOES && left.length > 0; count++) {
    const core = count < MOST_ECHOES ? left[0] : left.find(({ isMoving }) => isMoving);
    if (!core) break;
    const offMps = (blip: Blip): number => wrapAroundZero(missOf(blip) - missOf(core), turnMps);
    const offDeg = (blip: Blip): number => wrapAroundZero(blip.azimuthDeg - core.azimuthDeg, 360);
    const isPart = (blip: Blip): boolean =>
      Math.abs(blip.rangeM - core.rangeM) <= (view.farM - view.nearM) / (view.isWalker ? 2 : 1) + binM &&
      Math.abs(offDeg(blip)) <= view.rightDeg - view.leftDeg + 2 * ERROR.leastDeg &&
      Math.abs(offMps(blip)) <= Math.max(RIGID_MPS, 2 * binMps);
    const parts = left.filter((blip) => isPart(blip) && blip.snrDb >= core.snrDb - OUTLINE_DB);
    left = left.filter((blip) => !isPart(blip));
    const meanOf = (valueOf: (blip: Blip) => number): number =>
      sum(parts, (blip) => valueOf(blip) * fromDb(blip.snrDb)) / sum(parts, ({ snrDb }) => fromDb(snrDb));
    const azimuthDeg = core.azimuthDeg + meanOf(offDeg);
    const seen = {
      ...core,
      rangeM: view.isWalker ? meanOf(({ rangeM }) => rangeM) : (min(parts, ({ rangeM }) => rangeM) ?? core.rangeM),
      azimuthDeg,
      isOwn: core.isMoving || ownerOf(core) === 'own',
    };
    if (!usesDoppler) {
      echoes.push({ ...seen, isMisfolded: false });
      continue;
    }
    const missMps = missOf(core) + meanOf(offMps);
    const folds = Math.ceil(Math.min(gateMps, FASTEST_MPS) / turnMps);
    for (const fold of range(-folds, folds + 1)) {
      if (fold !== 0 && Math.abs(missMps + fold * turnMps) > gateMps) continue;
      const velocityMps = expectedMps(view, azimuthDeg) + missMps + fold * turnMps;
      echoes.push({ ...seen, velocityMps, isMisfolded: isMisfolded(sensors, core, velocityMps) });
    }
  }
  return echoes;
}

/** How far behind its near side the peaks of a body reach, with no gap that would part two vehicles. */
export function depthSeen(sensors: Sensors, { blips }: Look, view: View, echo: Echo): number {
  const widestGapM = (view.farM - view.nearM) / 2;
  const behind = { ...view, nearM: echo.rangeM, farM: Infinity };
  const rangesM = blips
    .filter((blip) => liesOn(sensors, behind, blip, 0, 0) && Math.abs(speedMissOf(sensors, view, blip)) <= RIGID_MPS)
    .map(({ rangeM }) => rangeM)
    .sort((a, b) => a - b);
  return rangesM.reduce((farM, rangeM) => (rangeM - farM <= widestGapM ? rangeM : farM), echo.rangeM) - echo.rangeM;
}

/** The speeds of a wheel or a foot lie between rest and twice the body's, and a foot's a little beyond. */
const LIMB_MPS = 1;

const LIMB_UNDER_BODY_DB = 3;

/** A body, and the strength of its echo. */
export interface Claim extends View {
  snrDb: number;
}

/** Whether a peak may come from the body or, if it is weaker, from its wheels or limbs. */
export function isOwnBlip(sensors: Sensors, claim: Claim, blip: Blip): boolean {
  if (!liesOn(sensors, claim, blip, rangeErrorM(sensors, claim), 0)) return false;
  const groundMps = radialMpsOf(claim.mean, (claim.leftDeg + claim.rightDeg) / 2, 0);
  const mayBeLimb = blip.snrDb <= claim.snrDb - LIMB_UNDER_BODY_DB;
  return Math.abs(speedMissOf(sensors, claim, blip)) <= LIMB_MPS + (mayBeLimb ? Math.abs(groundMps) : 0);
}

/** Further under its body's strongest peak, wheels and limbs do not count towards a label's speeds. */
const LIMB_DB = 25;

/** The full width, around the centre's speed, of the speeds at which a body echoes. */
export function speedExtentOf(sensors: Sensors, { blips }: Look, view: View, echo?: Echo): number {
  const { mean, leftDeg, rightDeg, radarSpeedMps } = view;
  const centreMps = radialMpsOf(mean, fromGround(centreOf(mean)).azimuthDeg, radarSpeedMps);
  const limbs = blips.filter(
    (blip) =>
      echo?.isMoving &&
      blip.isMoving &&
      blip.snrDb >= echo.snrDb - LIMB_DB &&
      isOwnBlip(sensors, { ...view, snrDb: echo.snrDb }, blip),
  );
  const speedsMps = [
    ...[leftDeg, rightDeg].map((azimuthDeg) => radialMpsOf(mean, azimuthDeg, radarSpeedMps)),
    ...limbs.map(({ velocityMps }) => velocityMps),
  ];
  const halfMps = max(speedsMps, (mps) => Math.abs(wrapAroundZero(mps - centreMps, sensors.turnMps))) ?? 0;
  return Math.min(sensors.turnMps, 2 * (halfMps + sensors.binMps));
}
