import type { Unit } from '@main/domain/axis';
import type { Place, RadarBox } from '@main/domain/place';
import type { Plane } from '@main/domain/plane';

/** One direction in which a box has a centre and a size. */
export interface Dimension {
  name: string;
  unit: Unit;
  centre: keyof Place;
  extent: Exclude<keyof RadarBox, keyof Place>;
}

/** Those that the radar behind this range-Doppler map measures. */
export function dimensionsOf({ rows: range, columns: velocity }: Plane): Dimension[] {
  const all: Dimension[] = [
    { name: 'Range', unit: range.unit, centre: 'rangeM', extent: 'rangeExtentM' },
    { name: 'Azimuth', unit: '°', centre: 'azimuthDeg', extent: 'azimuthExtentDeg' },
    { name: 'Velocity', unit: velocity.unit, centre: 'velocityMps', extent: 'velocityExtentMps' },
  ];
  return velocity.length > 1 ? all : all.slice(0, -1);
}
