import type { FrameObject, Patch } from '@main/domain/augmentation/frames';
import type { Scatterer, ScatteringObject } from '@main/domain/augmentation/scatterers';
import { binOf, DEGREES_PER_RADIAN, valueAt, wholeSpan, wrapAroundZero } from '@main/domain/axis';
import { boxOf } from '@main/domain/labels/label';
import type { Place, RadarBox } from '@main/domain/place';
import { toDb } from '@main/domain/plane';
import type { CubeAxes } from '@main/signal/rad-cube';
import type { Random } from '@main/signal/random';
import { max } from 'd3-array';
import { coherentGainOf, type RawCube } from './cut-scatterers';
import { cosineOf, movedBox, movedScatterers, powerGainOf, type Move } from './move';
import type { Donor } from './stock';
import type { Cutting, View } from './survey';

/** An object in one frame. */
export interface Insertion {
  object: FrameObject;
  /** Of its echo, over the noise floor. */
  peak: number;
  scatterers: Scatterer[];
  patches: Patch[];
}

export type CutDonor = Donor & Cutting;

/** Nearer than this share of its range, an object would lack the parts that the noise hid. */
const RANGE_FACTORS = { least: 0.7, most: 2 };
const FASTEST_PACE = 1.3;
/** From a bearing on which its class was seen, or that bearing's mirror image. */
const STRAY_DEG = 15;
/** Farther out, no array has a beam worth the name. */
const WIDEST_DEG = 70;
/** A receiver's filters weaken the last of its ranges. */
const USABLE_RANGE_SHARE = 0.9;

const either = (random: Random): number => (random.integer(2) === 0 ? 1 : -1);
const logUniform = (random: Random, least: number, most: number): number =>
  Math.exp(random.uniform(Math.log(least), Math.log(most)));

/** A scanning radar sees all round. */
const isTurning = ({ azimuth }: CubeAxes): boolean => !azimuth.isSine && azimuth.length * azimuth.step > 180;

/**
 * A course through a clip, like the donor's own but at another place and pace. Speeds are those over the ground, less
 * what this radar's own motion takes off at the new bearing. Powers alone can be shifted, but not mirrored or paced.
 */
export function drawCourse(
  donors: CutDonor[],
  views: View[],
  { bearingDeg, periodS }: { bearingDeg: number; periodS: number },
  random: Random,
): { donor: CutDonor; move: Move }[] {
  const { cube } = views[0];
  const [side, pace] = cube.raw
    ? [either(random), either(random) * logUniform(random, 1 / FASTEST_PACE, FASTEST_PACE)]
    : [1, 1];
  const played = pace < 0 ? donors.toReversed() : donors;
  const start = played[0].object;
  const startM = start.rangeM * logUniform(random, RANGE_FACTORS.least, RANGE_FACTORS.most);
  const startDeg = cube.azimuth.length > 1 ? either(random) * bearingDeg + random.uniform(-STRAY_DEG, STRAY_DEG) : 0;
  return played.map((donor, step) => {
    const from = donor.object;
    const sweptDeg =
      (side * Math.abs(pace) * wrapAroundZero(from.azimuthDeg - start.azimuthDeg, 360) * start.rangeM) / startM;
    const azimuthDeg = wrapAroundZero(startDeg + sweptDeg, 360);
    const driftMps =
      pace * donor.radarSpeedMps * cosineOf(from) -
      views[step].radarSpeedMps * Math.cos(azimuthDeg / DEGREES_PER_RADIAN);
    const rangeM = startM + Math.abs(pace) * (from.rangeM - start.rangeM) + driftMps * step * periodS;
    return {
      donor,
      move: { from, to: { rangeM, azimuthDeg, velocityMps: pace * from.velocityMps + driftMps }, side, pace },
    };
  });
}

export function isInView(axes: CubeAxes, { rangeM, rangeExtentM, azimuthDeg }: RadarBox): boolean {
  const [ranges, azimuths] = [wholeSpan(axes.range), wholeSpan(axes.azimuth)];
  const widestDeg = Math.min(isTurning(axes) ? Infinity : WIDEST_DEG, Math.abs(azimuths.low), Math.abs(azimuths.high));
  return (
    rangeM - rangeExtentM / 2 > Math.max(0, ranges.low) &&
    rangeM + rangeExtentM / 2 < USABLE_RANGE_SHARE * ranges.high &&
    Math.abs(azimuthDeg) <= widestDeg
  );
}

/** Points that were measured apart meet in new phases, as those of a real object do from frame to frame. */
const withNewPhases = (scatterers: Scatterer[], random: Random): Scatterer[] =>
  scatterers.map((one) => ({ ...one, phaseRad: random.uniform(0, 2 * Math.PI) }));

/** A patch keeps its width in bins, which on a sine axis is more degrees to the side. */
function shiftedBox({ azimuth }: CubeAxes, box: RadarBox, move: Move): RadarBox {
  const shift = binOf(azimuth, move.to.azimuthDeg) - binOf(azimuth, box.azimuthDeg);
  const [leftDeg, rightDeg] = [-1, 1].map((way) =>
    valueAt(azimuth, binOf(azimuth, box.azimuthDeg + (way * box.azimuthExtentDeg) / 2) + shift),
  );
  return { ...movedBox(box, move), ...move.to, azimuthExtentDeg: Math.abs(rightDeg - leftDeg) };
}

export function cutInsertion(axes: CubeAxes, donor: CutDonor, move: Move, random: Random): Insertion {
  const { recordingId, frame, object, scatterers } = donor;
  const gain = powerGainOf(move, isTurning(axes));
  const box = scatterers ? movedBox(object, move) : shiftedBox(axes, object, move);
  return {
    object: { ...box, classId: object.classId, origin: 'cut' },
    peak: donor.peak * gain,
    scatterers: withNewPhases(movedScatterers(scatterers ?? [], move), random),
    patches: scatterers ? [] : [{ recordingId, frame, from: boxOf(object), to: move.to, gainDb: toDb(gain) }],
  };
}

/** It was drawn for the clip's first frame, and keeps its phases there. */
export function generatedInsertion(cube: RawCube, drawn: ScatteringObject, to: Place, random?: Random): Insertion {
  const move = { from: drawn.box, to, side: 1, pace: 1 };
  const scatterers = movedScatterers(drawn.scatterers, move);
  return {
    object: { ...movedBox(drawn.box, move), classId: drawn.classId, origin: 'gan' },
    peak: coherentGainOf(cube) * (max(scatterers, ({ amplitude }) => amplitude) ?? 0) ** 2,
    scatterers: random ? withNewPhases(scatterers, random) : scatterers,
    patches: [],
  };
}
