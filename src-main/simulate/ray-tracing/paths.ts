import { Vector3 } from 'three';
import type { Body } from './body';
import { type Scattering, type Sightline, traceBounces, type Tracing } from './bounces';
import type { Pose } from './flight';
import { type Material, reflectionOf } from './materials';

export interface Site {
  radarHeightM: number;
  /** A flat mirror at height 0. Without one, the body is in free space. */
  ground?: Material;
}

/** The antenna or its image in the ground, as the body sees it. */
interface Leg extends Sightline {
  lengthM: number;
  rateMps: number;
  reflection: number;
}

/** The body's origin as the radar measures it, and every path beside the direct one to that origin. */
export interface Paths {
  rangeM: number;
  velocityMps: number;
  paths: Scattering[];
}

/** Over ground a wave may go either way and come back either way, which makes four sets of paths. */
export function tracePaths(body: Body, pose: Pose, { radarHeightM, ground }: Site, tracing: Tracing): Paths {
  const direct = legOf(pose, radarHeightM);
  const legs = ground ? [direct, legOf(pose, -radarHeightM, ground)] : [direct];
  const paths = legs.flatMap((out) =>
    traceBounces(body, out, legs, tracing).flatMap((scatterings, index) => {
      const back = legs[index];
      const gain = (out.reflection * back.reflection * direct.lengthM ** 2) / (out.lengthM * back.lengthM);
      return scatterings.map(({ extraLengthM, extraRateMps, amplitudeM }) => ({
        extraLengthM: extraLengthM + out.lengthM + back.lengthM - 2 * direct.lengthM,
        extraRateMps: extraRateMps + out.rateMps + back.rateMps - 2 * direct.rateMps,
        amplitudeM: amplitudeM * gain,
      }));
    }),
  );
  return { rangeM: direct.lengthM, velocityMps: direct.rateMps, paths };
}

function legOf({ position, velocity, attitude, spin }: Pose, antennaHeightM: number, ground?: Material): Leg {
  const toward = new Vector3(0, 0, antennaHeightM).sub(position);
  const lengthM = toward.length();
  toward.divideScalar(lengthM);
  const reflection = ground ? reflectionOf(ground, Math.abs(toward.z)) : 1;
  const rateMps = -velocity.dot(toward);
  const drift = velocity.clone().projectOnPlane(toward).divideScalar(-lengthM).sub(spin.clone().cross(toward));
  const toBody = attitude.clone().invert();
  return { toward: toward.applyQuaternion(toBody), drift: drift.applyQuaternion(toBody), lengthM, rateMps, reflection };
}
