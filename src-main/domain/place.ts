import { DEGREES_PER_RADIAN } from './axis';

/** A point as the radar measures it. Positive azimuth is to the right; positive velocity recedes. */
export interface Place {
  rangeM: number;
  azimuthDeg: number;
  velocityMps: number;
}

/** A place with the full size of the object around it. */
export interface RadarBox extends Place {
  rangeExtentM: number;
  azimuthExtentDeg: number;
  velocityExtentMps: number;
}

/** A point seen from above, with the radar at the origin. */
export interface GroundPoint {
  rightM: number;
  forwardM: number;
}

export function toGround({ rangeM, azimuthDeg }: Omit<Place, 'velocityMps'>): GroundPoint {
  const azimuthRad = azimuthDeg / DEGREES_PER_RADIAN;
  return { rightM: rangeM * Math.sin(azimuthRad), forwardM: rangeM * Math.cos(azimuthRad) };
}

export function fromGround({ rightM, forwardM }: GroundPoint): Omit<Place, 'velocityMps'> {
  return { rangeM: Math.hypot(rightM, forwardM), azimuthDeg: Math.atan2(rightM, forwardM) * DEGREES_PER_RADIAN };
}
