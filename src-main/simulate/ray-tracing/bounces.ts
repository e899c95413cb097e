import { type Box3, Matrix4, Vector3 } from 'three';
import { sinc } from '@main/signal/pulse-shape';
import type { Body, Hit } from './body';
import { reflectionOf } from './materials';

/** A distant antenna, seen from the body's origin in the body's axes. */
export interface Sightline {
  toward: Vector3;
  /** How `toward` changes in a second, as the body turns and travels. */
  drift: Vector3;
}

/** What one tube of rays sends to one receiver from one bounce, beside a point at the body's origin. */
export interface Scattering {
  /** There and back. */
  extraLengthM: number;
  extraRateMps: number;
  /** Signed. Paths that add up in phase give the root of the cross-section in square metres. */
  amplitudeM: number;
}

export interface Tracing {
  wavelengthM: number;
  bounces: number;
  mostRays: number;
}

const RAYS_PER_WAVELENGTH = 8;
/** A body of few wavelengths still needs its outline drawn. */
const FEWEST_ACROSS = 48;
/** A tube that only grazes a facet would cover far more of it than there is. */
const LEAST_COSINE = 0.02;
const WEAKEST_REFLECTION = 1e-3;

/** The rays that start from one cell of the launch grid. */
interface Tube {
  from: Vector3;
  direction: Vector3;
  sides: Vector3[];
}

/**
 * Shooting and bouncing rays (Ling, Chou and Lee): tubes reflect like light, and each lit patch radiates to each
 * receiver that can see it, by scalar physical optics.
 */
export function traceBounces(
  body: Body,
  transmitter: Sightline,
  receivers: Sightline[],
  tracing: Tracing,
): Scattering[][] {
  const paths = receivers.map((): Scattering[] => []);
  for (const tube of launchGrid(body.bounds, transmitter.toward, tracing)) {
    let lengthM = -tube.from.dot(transmitter.toward);
    let [reflection, rateMps] = [1, 0];
    for (let bounce = 0; bounce < tracing.bounces && Math.abs(reflection) > WEAKEST_REFLECTION; bounce++) {
      const hit = body.hit(tube.from, tube.direction);
      const cosine = hit ? -hit.normal.dot(tube.direction) : 0;
      if (!hit || cosine < LEAST_COSINE) break;
      lengthM += hit.distanceM;
      reflection *= reflectionOf(hit.material, cosine);
      // Within a rigid body a path keeps its length: only its two ends move against the antennas.
      if (bounce === 0) rateMps = -transmitter.drift.dot(hit.point);
      receivers.forEach(({ toward, drift }, receiver) => {
        const isWayBack = bounce === 0 && toward.equals(transmitter.toward);
        if (hit.normal.dot(toward) <= 0 || (!isWayBack && body.hit(hit.point, toward))) return;
        paths[receiver].push({
          extraLengthM: lengthM - toward.dot(hit.point),
          extraRateMps: rateMps - drift.dot(hit.point),
          amplitudeM: reflection * patchAmplitude(tube, hit, toward, tracing.wavelengthM),
        });
      });
      tube.from = hit.point;
      for (const vector of [tube.direction, ...tube.sides]) vector.reflect(hit.normal);
    }
  }
  return paths;
}

/** The radiation integral over the tube's footprint, a parallelogram across which the phase runs evenly. */
function patchAmplitude({ direction, sides }: Tube, { normal }: Hit, toward: Vector3, wavelengthM: number): number {
  const cosine = -normal.dot(direction);
  const turn = direction.clone().sub(toward);
  let amplitudeM = (Math.sqrt(Math.PI) * (cosine + normal.dot(toward))) / cosine / wavelengthM;
  for (const side of sides) {
    const acrossM = turn.dot(side) + (turn.dot(direction) * side.dot(normal)) / cosine;
    amplitudeM *= side.length() * sinc(acrossM / wavelengthM);
  }
  return amplitudeM;
}

/** Parallel tubes that tile the bounding box's outline. */
function* launchGrid(bounds: Box3, toward: Vector3, { wavelengthM, mostRays }: Tracing): Generator<Tube> {
  const toBody = new Matrix4().lookAt(toward, new Vector3(), new Vector3(0, 0, 1));
  const { min, max } = bounds.clone().applyMatrix4(toBody.clone().transpose());
  const [widthM, heightM] = [max.x - min.x, max.y - min.y];
  const spacingM = Math.max(wavelengthM / RAYS_PER_WAVELENGTH, Math.sqrt((widthM * heightM) / mostRays));
  const [columns, rows] = [widthM, heightM].map((extentM) =>
    Math.min(mostRays, Math.max(FEWEST_ACROSS, Math.ceil(extentM / spacingM))),
  );
  const startM = max.z + bounds.min.distanceTo(bounds.max);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const from = new Vector3(
        min.x + (widthM * (column + 0.5)) / columns,
        min.y + (heightM * (row + 0.5)) / rows,
        startM,
      );
      const sides = [new Vector3(widthM / columns, 0, 0), new Vector3(0, heightM / rows, 0)];
      for (const vector of [from, ...sides]) vector.applyMatrix4(toBody);
      yield { from, direction: toward.clone().negate(), sides };
    }
  }
}
