import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import type { Footprint } from '@main/domain/labels/footprint';
import { fromGround, type GroundPoint } from '@main/domain/place';
import { dot, steadyStep, times, type Estimate, type Motion, type Reading } from '../core/filter';

// A body's state is its centre relative to the radar (right, forward), its speeds over the ground, and the logarithm
// of its height. The height is what turns a size in the picture into a distance, and the radar's ranges settle it.

export const LOG_HEIGHT = 4;

export function centreOf(mean: number[]): GroundPoint {
  return { rightM: mean[0], forwardM: mean[1] };
}

export function speedOf(mean: number[]): number {
  return Math.hypot(mean[2], mean[3]);
}

/** How fast the range changes of a part that lies at this azimuth. */
export function radialMpsOf(mean: number[], azimuthDeg: number, radarSpeedMps: number): number {
  const azimuthRad = azimuthDeg / DEGREES_PER_RADIAN;
  return mean[2] * Math.sin(azimuthRad) + (mean[3] - radarSpeedMps) * Math.cos(azimuthRad);
}

export function spreadAlong({ covariance }: Estimate, gradient: number[]): number {
  return Math.sqrt(Math.max(0, dot(gradient, times(covariance, gradient))));
}

/** How far speed drifts in a second: enough for a start from rest, and for a turn at speed. */
const DRIFT_MPS = { least: 0.7, perMps: 0.15, most: 2.5 };
/** A body is no box, so the height that it shows changes with the aspect. In a second. */
const HEIGHT_DRIFT = 0.007;

/** `agility` is the share of the usual drift. */
export function bodyMotion(stepS: number, radarSpeedMps: number, agility = 1): Motion {
  return (mean) => {
    const drift = (agility * Math.min(DRIFT_MPS.most, DRIFT_MPS.least + DRIFT_MPS.perMps * speedOf(mean))) ** 2;
    const step = steadyStep(mean, stepS, [drift, drift]);
    step.mean[1] -= stepS * radarSpeedMps;
    step.noise[LOG_HEIGHT * (mean.length + 1)] = HEIGHT_DRIFT ** 2 * Math.abs(stepS);
    return step;
  };
}

/** A heading counts once the speed is this many times its error across the path, and a share of a length a second. */
const PLAIN_COURSE = { deviations: 3, leastMps: 0.5, lengthsPerS: 0.3, mostMps: 2 };

/** Nothing while the body is too slow, or too little known, to show which way it goes. */
export function courseOf(estimate: Estimate, { lengthM }: Pick<Footprint, 'lengthM'>): number | undefined {
  const [, , rightM, forwardM] = estimate.mean;
  const { rangeM: speedMps, azimuthDeg } = fromGround({ rightM, forwardM });
  const { deviations, leastMps, lengthsPerS, mostMps } = PLAIN_COURSE;
  if (speedMps < Math.min(mostMps, leastMps + lengthsPerS * lengthM)) return undefined;
  const errorMps = spreadAlong(estimate, [0, 0, forwardM / speedMps, -rightM / speedMps, 0]);
  return speedMps > deviations * errorMps ? azimuthDeg : undefined;
}

const OUTLIER_DEVIATIONS = 2;

/** The square of a miss in deviations, but growing only by its logarithm once the miss is an outlier. */
export function robustSquare(deviations: number): number {
  const excess = (deviations / OUTLIER_DEVIATIONS) ** 2;
  return excess <= 1 ? deviations ** 2 : OUTLIER_DEVIATIONS ** 2 * (1 + Math.log(excess));
}

export interface Weighed {
  /** With the errors of outliers widened (Huber, 1964), so that a half-hidden box or a stray peak pulls no harder. */
  readings: Reading[];
  misfit: number;
  /** What the estimate's own uncertainty adds to twice the negative log likelihood. */
  vagueness: number;
}

export function weigh(estimate: Estimate, readings: Reading[]): Weighed {
  const weighed: Weighed = { readings: [], misfit: 0, vagueness: 0 };
  for (const reading of readings) {
    if (reading.error === Infinity) continue;
    const own = spreadAlong(estimate, reading.gradient) ** 2;
    const variance = own + reading.error ** 2;
    const deviations = Math.abs(reading.miss) / Math.sqrt(variance);
    weighed.misfit += robustSquare(deviations);
    weighed.vagueness += Math.log(variance / reading.error ** 2);
    weighed.readings.push({
      ...reading,
      error: Math.sqrt(variance * Math.max(1, deviations / OUTLIER_DEVIATIONS) - own),
    });
  }
  return weighed;
}
