// How the networks see an object: a fixed number of slots, strongest first, each with a scatterer's offsets from the
// middle of the view and its level. The slots that it does not fill lie under the faintest level.
import { azimuthDegOf, type Scatterer, sineOf } from '@main/domain/augmentation/scatterers';
import { clamp } from '@main/domain/axis';
import type { Place, RadarBox } from '@main/domain/place';
import { fromDb, toDb } from '@main/domain/plane';
import { beamWidthOf, fmcwAxes } from '@main/signal/fmcw-axes';
import type { Random } from '@main/signal/random';
import { min, quantile } from 'd3-array';
import type { Scenery, Specimen } from './scenery';

/** Offsets in range, in the sine of azimuth and in speed, and the level in dB over the noise of one sample. */
export const SLOT_SIZE = 4;

export interface Coding {
  slots: number;
  faintestDb: number;
  /** Offsets count in full up to these, and by their logarithm beyond: a rigid body's speeds differ by a tenth of a bin. */
  offsetUnits: number[];
  /** The same for each value of `boxValuesOf`. */
  boxUnits: number[];
}

const SLOTS = { fewest: 4, most: 48, filledShare: 0.9 };
const EMPTY_SLOT_DB = { low: -5, high: -1 };
const ANGLE_UNIT_DEG = 10;

const levelDbOf = ({ amplitude }: Scatterer): number => toDb(amplitude ** 2);

export function codingOf({ rigs: [{ radar }], specimens }: Scenery): Coding {
  const { range, velocity } = fmcwAxes(radar);
  const usualCount = quantile(specimens, SLOTS.filledShare, ({ scatterers }) => scatterers.length) ?? 0;
  const [rangeM, speedMps] = [2 * range.step, 4 * velocity.step];
  return {
    slots: clamp(Math.ceil(usualCount), SLOTS.fewest, SLOTS.most),
    faintestDb: min(specimens, ({ scatterers }) => min(scatterers, levelDbOf)) ?? 0,
    offsetUnits: [rangeM, beamWidthOf(radar) / 4, velocity.step / 2],
    boxUnits: [rangeM, ANGLE_UNIT_DEG, speedMps, rangeM, ANGLE_UNIT_DEG, speedMps],
  };
}

const signOf = (value: number): number => (value < 0 ? -1 : 1);

/**
 * A street looks the same in a mirror, and so does a film of it played backwards. The networks therefore see every
 * object on the right and receding.
 */
export function boxValuesOf(view: RadarBox): number[] {
  const { rangeM, azimuthDeg, velocityMps, rangeExtentM, azimuthExtentDeg, velocityExtentMps } = view;
  return [rangeM, azimuthDeg, velocityMps, rangeExtentM, azimuthExtentDeg, velocityExtentMps].map(Math.abs);
}

/** An empty slot lies on one of the scatterers, so that nothing but its level marks it. */
export function slotsOf({ slots, faintestDb }: Coding, { view, scatterers }: Specimen, random: Random): Float32Array {
  const values = new Float32Array(slots * SLOT_SIZE);
  for (let slot = 0; slot < slots; slot++) {
    const own: Scatterer | undefined = scatterers[slot];
    const { rangeM, azimuthDeg, velocityMps }: Place = own ?? scatterers[random.integer(scatterers.length)] ?? view;
    values[slot * SLOT_SIZE] = rangeM - view.rangeM;
    values[slot * SLOT_SIZE + 1] = signOf(view.azimuthDeg) * (sineOf(azimuthDeg) - sineOf(view.azimuthDeg));
    values[slot * SLOT_SIZE + 2] = signOf(view.velocityMps) * (velocityMps - view.velocityMps);
    values[slot * SLOT_SIZE + 3] = own
      ? levelDbOf(own)
      : faintestDb + random.uniform(EMPTY_SLOT_DB.low, EMPTY_SLOT_DB.high);
  }
  return values;
}

/** A part's phase turns with every two millimetres of range, so it is drawn afresh. */
export function scatterersIn({ faintestDb }: Coding, values: Float32Array, view: Place, random: Random): Scatterer[] {
  const scatterers: Scatterer[] = [];
  for (let at = 0; at < values.length; at += SLOT_SIZE) {
    const [offsetM, offsetSine, offsetMps, levelDb] = values.subarray(at, at + SLOT_SIZE);
    if (!(levelDb >= faintestDb)) continue;
    scatterers.push({
      rangeM: view.rangeM + offsetM,
      azimuthDeg: azimuthDegOf(sineOf(view.azimuthDeg) + signOf(view.azimuthDeg) * offsetSine),
      velocityMps: view.velocityMps + signOf(view.velocityMps) * offsetMps,
      amplitude: Math.sqrt(fromDb(levelDb)),
      phaseRad: random.uniform(0, 2 * Math.PI),
    });
  }
  return scatterers;
}
