// Everything is stored, typed and exported in SI. These units are only for reading maps and measurements.
import type { Axis } from './axis';

/** Metres a second in each. */
export const SPEED_UNITS = { 'm/s': 1, 'km/h': 1 / 3.6, mph: 0.44704, kn: 1852 / 3600 };
/** Metres in each. */
export const LONG_RANGE_UNITS = { km: 1000, NM: 1852, mi: 1609.344 };
/** From here on, ranges read better in a longer unit than the metre. */
export const LONG_RANGE_M = 2000;

export interface Units {
  speed: keyof typeof SPEED_UNITS;
  longRange: keyof typeof LONG_RANGE_UNITS;
}

export const METRIC: Units = { speed: 'm/s', longRange: 'km' };

/** The unit in which to show SI values of about this `size`, and the factor that takes them there. */
export function shownUnit(unit: string, size: number, { speed, longRange } = METRIC): { unit: string; scale: number } {
  if (unit === 'm/s') return { unit: speed, scale: 1 / SPEED_UNITS[speed] };
  if (unit === 'm' && Math.abs(size) >= LONG_RANGE_M)
    return { unit: longRange, scale: 1 / LONG_RANGE_UNITS[longRange] };
  return { unit, scale: 1 };
}

/** How an axis is shown: its title, and the factor from its values to those in the title's unit. */
export function shownAxis(axis: Axis, units?: Units): { title: string; scale: number } {
  const { unit, scale } = shownUnit(axis.unit, axis.start + axis.length * axis.step, units);
  return { title: unit ? `${axis.name} (${unit})` : axis.name, scale };
}
