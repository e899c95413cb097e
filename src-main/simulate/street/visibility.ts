import { fromGround, type GroundPoint } from '@main/domain/place';
import { type Actor, centreOf, cornersOf, type Moment } from './actor';
import { HOUSE_FRONT_M, LANE_M, SIGHT_M } from './roadside';

/** An actor's box as the sensors see it. */
export interface Outline {
  actor: Actor;
  centre: GroundPoint;
  nearM: number;
  farM: number;
  leftDeg: number;
  rightDeg: number;
}

export interface Sighting extends Outline {
  /** From 0 to 1: how much of it no other road user hides. */
  visibleShare: number;
}

/** Lanes run parallel to the line of sight, so only a lane further in, or something nearer in its own, can hide a thing. */
export function farthestFirst(a: GroundPoint, b: GroundPoint): number {
  const laneOf = ({ rightM }: GroundPoint): number => Math.min(2, Math.round(Math.abs(rightM) / LANE_M));
  return laneOf(b) - laneOf(a) || b.forwardM - a.forwardM;
}

/** Everyone in the street ahead, farthest first. */
export function sightingsAt(actors: Actor[], moment: Moment, sensorHeightM: number): Sighting[] {
  const outlines = actors
    .map((actor) => ({ actor, centre: centreOf(actor, moment) }))
    .filter(
      ({ actor, centre }) =>
        centre.forwardM > -actor.lengthM / 2 && centre.forwardM < SIGHT_M && Math.abs(centre.rightM) < HOUSE_FRONT_M,
    )
    .sort((a, b) => farthestFirst(a.centre, b.centre))
    .map(({ actor, centre }): Outline => {
      const corners = cornersOf(actor, moment).map(fromGround);
      const [ranges, azimuths] = [corners.map(({ rangeM }) => rangeM), corners.map(({ azimuthDeg }) => azimuthDeg)];
      return {
        actor,
        centre,
        nearM: Math.min(...ranges),
        farM: Math.max(...ranges),
        leftDeg: Math.min(...azimuths),
        rightDeg: Math.max(...azimuths),
      };
    });
  return outlines.map((outline, index) => ({
    ...outline,
    visibleShare: visibleShare(outline, outlines.slice(index + 1), sensorHeightM),
  }));
}

const RAYS = [0.1, 0.3, 0.5, 0.7, 0.9];

function visibleShare(own: Outline, nearer: Outline[], sensorHeightM: number): number {
  const slopeTo = (upM: number, { nearM, farM }: Outline): number => (upM - sensorHeightM) / ((nearM + farM) / 2);
  const clearRays = RAYS.flatMap((across) => {
    const azimuthDeg = own.leftDeg + across * (own.rightDeg - own.leftDeg);
    const blockers = nearer.filter(({ leftDeg, rightDeg }) => azimuthDeg > leftDeg && azimuthDeg < rightDeg);
    const skyline = Math.max(...blockers.map((other) => slopeTo(other.actor.heightM, other)));
    return RAYS.filter((up) => slopeTo(up * own.actor.heightM, own) > skyline);
  });
  return clearRays.length / RAYS.length ** 2;
}
