import { Euler, Quaternion, Vector3 } from 'three';
import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import { toGround } from '@main/domain/place';
import { sinc } from '@main/signal/pulse-shape';

/** Level flight in a steady turn, as it starts. The radar stands over the origin; x is right, y ahead and z up. */
export interface Flight {
  /** Along the ground. */
  distanceM: number;
  azimuthDeg: number;
  heightM: number;
  speedMps: number;
  /** 0 heads along y, 90 to the right. */
  headingDeg: number;
  turnDegPerS: number;
}

export interface Pose {
  position: Vector3;
  velocity: Vector3;
  /** From the body's axes to the world's. */
  attitude: Quaternion;
  /** In radians a second, about the world's axes. */
  spin: Vector3;
}

const GRAVITY_MPS2 = 9.80665;

export function poseAt(flight: Flight, timeS: number): Pose {
  const { distanceM, azimuthDeg, heightM, speedMps } = flight;
  const turnRate = flight.turnDegPerS / DEGREES_PER_RADIAN;
  const headingAt = (atS: number): number => flight.headingDeg / DEGREES_PER_RADIAN + turnRate * atS;
  const along = (heading: number, length: number): Vector3 =>
    new Vector3(Math.sin(heading), Math.cos(heading), 0).multiplyScalar(length);
  const { rightM, forwardM } = toGround({ rangeM: distanceM, azimuthDeg });
  const chord = along(headingAt(timeS / 2), speedMps * timeS * sinc((turnRate * timeS) / (2 * Math.PI)));
  // It banks into the turn, as far as keeps its lift in line with its load.
  const bank = Math.atan((speedMps * turnRate) / GRAVITY_MPS2);
  return {
    position: chord.add(new Vector3(rightM, forwardM, heightM)),
    velocity: along(headingAt(timeS), speedMps),
    attitude: new Quaternion().setFromEuler(new Euler(0, bank, -headingAt(timeS), 'ZYX')),
    spin: new Vector3(0, 0, -turnRate),
  };
}
