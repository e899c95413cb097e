import type { FrameChanges, FrameObject } from '@main/domain/augmentation/frames';
import { carriedBox, carriedScatterers, type Scatterer } from '@main/domain/augmentation/scatterers';
import { DEGREES_PER_RADIAN, wrapAroundZero } from '@main/domain/axis';
import { footprintOf } from '@main/domain/labels/footprint';
import { boxOf } from '@main/domain/labels/label';
import type { Place, RadarBox } from '@main/domain/place';

/** How an object goes from one place to another. It turns with its line of sight, and so shows the radar the same side. */
export interface Move {
  from: Place;
  to: Place;
  /** -1 mirrors it about that line. */
  side: number;
  /** Its film runs this much faster, limbs and wheels included; below 0, backwards. */
  pace: number;
}

/** Bodies keep this far apart. */
const CLEARANCE_M = 0.5;

export const cosineOf = ({ azimuthDeg }: Place): number => Math.cos(azimuthDeg / DEGREES_PER_RADIAN);

/** Each way, an antenna's area shrinks with the cosine of the bearing. One that turns has no such loss. */
function patternOf({ from, to }: Move, isTurning: boolean): number {
  return isTurning ? 1 : cosineOf(to) / cosineOf(from);
}

/** By the radar equation. */
export function powerGainOf(move: Move, isTurning: boolean): number {
  return (move.from.rangeM / move.to.rangeM) ** 4 * patternOf(move, isTurning) ** 2;
}

export function movedScatterers(scatterers: Scatterer[], move: Move): Scatterer[] {
  const { from, to, side, pace } = move;
  const mirrored = (place: Place): Place => ({ ...place, azimuthDeg: side * place.azimuthDeg });
  const played = scatterers.map((one) => ({
    ...one,
    ...mirrored(one),
    velocityMps: from.velocityMps + pace * (one.velocityMps - from.velocityMps),
    amplitude: one.amplitude * patternOf(move, false),
  }));
  // Carried along its line of sight and then turned, since a turn keeps angles and not their sines.
  const ahead = (place: Place): Place => ({ ...place, azimuthDeg: 0 });
  const turned = (byDeg: number) => (one: Scatterer) => ({ ...one, azimuthDeg: one.azimuthDeg + byDeg });
  return carriedScatterers(played.map(turned(-side * from.azimuthDeg)), ahead(from), ahead(to)).map(
    turned(to.azimuthDeg),
  );
}

export function movedBox(box: RadarBox & Partial<FrameObject>, { from, to, side, pace }: Move): RadarBox {
  const footprint = footprintOf(box);
  const turnDeg = to.azimuthDeg + (pace < 0 ? 180 : 0);
  return {
    ...carriedBox(boxOf(box), from, to),
    velocityExtentMps: box.velocityExtentMps * Math.abs(pace),
    ...(footprint && {
      ...footprint,
      headingDeg: wrapAroundZero(side * (footprint.headingDeg - from.azimuthDeg) + turnDeg, 360),
    }),
  };
}

export function changedObject(object: FrameObject, { isMirrored, isReversed, shiftMps }: FrameChanges): FrameObject {
  const [side, way] = [isMirrored ? -1 : 1, isReversed ? -1 : 1];
  const { headingDeg } = object;
  return {
    ...object,
    azimuthDeg: side * object.azimuthDeg,
    velocityMps: way * (object.velocityMps + shiftMps),
    headingDeg: headingDeg === undefined ? undefined : wrapAroundZero(side * headingDeg + (isReversed ? 180 : 0), 360),
  };
}

/** Whether two bodies take the same room; or, `bySpeed`, whether their echoes do. */
export function overlaps(first: RadarBox, second: RadarBox, { bySpeed = false } = {}): boolean {
  const clearanceM = bySpeed ? 0 : CLEARANCE_M;
  const clearanceDeg = (clearanceM / Math.min(first.rangeM, second.rangeM)) * DEGREES_PER_RADIAN;
  const meet = (gap: number, one: number, other: number, clearance = 0): boolean =>
    Math.abs(gap) <= (one + other) / 2 + clearance;
  return (
    meet(first.rangeM - second.rangeM, first.rangeExtentM, second.rangeExtentM, clearanceM) &&
    meet(
      wrapAroundZero(first.azimuthDeg - second.azimuthDeg, 360),
      first.azimuthExtentDeg,
      second.azimuthExtentDeg,
      clearanceDeg,
    ) &&
    (!bySpeed || meet(first.velocityMps - second.velocityMps, first.velocityExtentMps, second.velocityExtentMps))
  );
}
