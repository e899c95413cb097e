import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import type { PulsedRadar } from '@main/domain/radar';
import { wavelengthM } from '@main/signal/pulse-axes';
import type { Random } from '@main/signal/random';
import type { PointTarget, Signature } from '../pulsed/point-target';
import { echoSnrDb, PAPER_TRANSCEIVER, type Transceiver } from '../pulsed/radar-equation';
import { type Body, bodyOf } from './body';
import { type Flight, poseAt } from './flight';
import { type Site, tracePaths } from './paths';
import { centred, SHAPES } from './shapes';
import { signatureOf } from './signature';

export interface TracedScene extends Site {
  body: Body;
  flight: Flight;
  transceiver?: Transceiver;
  bounces?: number;
  mostRays?: number;
}

/** A body at one moment of its flight, as a target for `simulateCpi`. Its SNR comes from the radar equation. */
export function tracedTarget(
  radar: PulsedRadar,
  scene: TracedScene,
  timeS: number,
): PointTarget & { signature: Signature; rcsM2: number } {
  const { body, flight, transceiver = PAPER_TRANSCEIVER, bounces = 3, mostRays = 100_000 } = scene;
  const pose = poseAt(flight, timeS);
  const { rangeM, velocityMps, paths } = tracePaths(body, pose, scene, {
    wavelengthM: wavelengthM(radar),
    bounces,
    mostRays,
  });
  const { signature, rcsM2 } = signatureOf(radar, paths);
  const { position, velocity, spin } = pose;
  const outward = position
    .clone()
    .setZ(position.z - scene.radarHeightM)
    .normalize();
  return {
    rangeM,
    velocityMps,
    accelerationMps2: spin.clone().cross(velocity).dot(outward) + (velocity.lengthSq() - velocityMps ** 2) / rangeM,
    azimuthDeg: Math.asin(outward.x) * DEGREES_PER_RADIAN,
    snrDb: echoSnrDb(radar, transceiver, rcsM2, rangeM),
    signature,
    rcsM2,
  };
}

const TRAINING_RAYS = 3000;

/** Built-in aircraft and drones of many sizes, aspects and turns, half of them over ground: for training. */
export function trainingSignatures(radar: PulsedRadar, count: number, random: Random): Signature[] {
  const bodies = [SHAPES.aircraft, SHAPES.drone].flatMap((shape, kind) =>
    (kind === 0 ? [8, 15, 35, 70] : [0.6, 2]).map((sizeM) => bodyOf(centred(shape('metal'), sizeM))),
  );
  return Array.from({ length: count }, () => {
    const flight = {
      distanceM: random.uniform(5000, 15_000),
      azimuthDeg: 0,
      heightM: random.uniform(50, 3000),
      speedMps: random.uniform(10, 500),
      headingDeg: random.uniform(0, 360),
      turnDegPerS: random.uniform(-10, 10),
    };
    const site: Site = { radarHeightM: random.uniform(5, 50), ground: random.integer(2) ? 'land' : undefined };
    const body = bodies[random.integer(bodies.length)];
    return tracedTarget(radar, { ...site, body, flight, mostRays: TRAINING_RAYS }, 0).signature;
  });
}
