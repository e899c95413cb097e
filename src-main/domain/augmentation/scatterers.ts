import { clamp, DEGREES_PER_RADIAN, type Span } from '../axis';
import type { Place, RadarBox } from '../place';

/** A point that reflects. Its speed is the true one, which may lie past the Doppler limit. */
export interface Scatterer extends Place {
  /** Of each complex sample, in units of the noise's. */
  amplitude: number;
  phaseRad: number;
}

/** An object as a radar sees it in one frame. */
export interface ScatteringObject {
  classId: number;
  box: RadarBox;
  scatterers: Scatterer[];
}

/** What is left out of the place is drawn as the training data has it. */
export interface Wish extends Partial<Place> {
  classId: number;
}

/** The ranges and speeds to spread generated objects over. A negative speed approaches. */
export interface Aim {
  rangeM?: Span;
  velocityMps?: Span;
}

export const sineOf = (azimuthDeg: number): number => Math.sin(azimuthDeg / DEGREES_PER_RADIAN);
export const azimuthDegOf = (sine: number): number => Math.asin(clamp(sine, -1, 1)) * DEGREES_PER_RADIAN;

/** Where a part of a body lies once the body has gone from one place to another. It keeps its size in metres. */
export function carried<Part extends Place>(part: Part, from: Place, to: Place): Part {
  const across = ((sineOf(part.azimuthDeg) - sineOf(from.azimuthDeg)) * from.rangeM) / to.rangeM;
  return {
    ...part,
    rangeM: part.rangeM + to.rangeM - from.rangeM,
    azimuthDeg: azimuthDegOf(sineOf(to.azimuthDeg) + across),
    velocityMps: part.velocityMps + to.velocityMps - from.velocityMps,
  };
}

export function carriedBox(box: RadarBox, from: Place, to: Place): RadarBox {
  return {
    ...carried(box, from, to),
    azimuthExtentDeg: Math.min(180, (box.azimuthExtentDeg * from.rangeM) / to.rangeM),
  };
}

/** The same with the radar equation: power falls with the fourth power of range. */
export function carriedScatterers(scatterers: Scatterer[], from: Place, to: Place): Scatterer[] {
  const gain = (from.rangeM / to.rangeM) ** 2;
  return scatterers.map((one) => ({ ...carried(one, from, to), amplitude: one.amplitude * gain }));
}
