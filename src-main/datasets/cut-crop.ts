import { type Axis, binOf, nearestBin, sliceAxis, spanAround, valueAt, wrap } from '@main/domain/axis';
import { type Crop, CROP_SIDE } from '@main/domain/augmentation/crop';
import type { Place, RadarBox } from '@main/domain/place';
import { noiseFloorOf, type PowerMap, toDb } from '@main/domain/plane';
import type { RadCube } from '@main/signal/rad-cube';

const CENTRE = CROP_SIDE / 2;

/**
 * Range-Doppler over the box's azimuths and range-azimuth over its speeds, with its centre at row and column 32.
 * Doppler wraps; whatever else lies past the map's edge is the noise floor.
 */
export function cutCrop(cube: RadCube, box: RadarBox): Crop {
  const rows = windowAround(cube.range, box.rangeM);
  const ranges = { low: valueAt(rows, 0), high: valueAt(rows, CROP_SIDE - 1) };
  const unwrappedMps = clearestAlias(cube, box);
  const rangeDoppler = cube.rangeDoppler({
    ranges,
    azimuths: spanAround(box.azimuthDeg, box.azimuthExtentDeg),
    unwrappedMps,
  });
  const rangeAzimuth = cube.rangeAzimuth({ ranges, speeds: spanAround(unwrappedMps, box.velocityExtentMps) });
  const planes = [
    { rows, columns: windowAround(cube.velocity, box.velocityMps) },
    { rows, columns: windowAround(cube.azimuth, box.azimuthDeg) },
  ];
  const valuesDb = new Float32Array(2 * CROP_SIDE ** 2);
  valuesDb.set(cutPlane(rangeDoppler, planes[0], { wraps: true }));
  valuesDb.set(cutPlane(rangeAzimuth, planes[1], { wraps: false }), CROP_SIDE ** 2);
  return { planes, valuesDb };
}

/** From the crop and not from its label, which may have been moved or deleted since. */
export function centreOf({ planes: [rangeDoppler, rangeAzimuth] }: Crop): Place {
  const axes = [rangeDoppler.rows, rangeAzimuth.columns, rangeDoppler.columns];
  const [rangeM, azimuthDeg, velocityMps] = axes.map((axis) => valueAt(axis, axis.length / 2));
  return { rangeM, azimuthDeg, velocityMps };
}

function windowAround(axis: Axis, value: number): Axis {
  const centreBin = axis.length === 1 ? 0 : Math.round(binOf(axis, value));
  return sliceAxis(axis, centreBin - CENTRE, CROP_SIDE);
}

/** A label's speed may be folded by the Doppler limit; only the right alias focuses a TDM array on the object. */
export function clearestAlias({ raw, range, azimuth, velocity, azimuthSpectrum }: RadCube, box: Place): number {
  if (!raw || velocity.length === 1) return box.velocityMps;
  const velocityBin = Math.round(binOf(velocity, box.velocityMps));
  const aliases = Array.from(
    { length: raw.radar.txCount },
    (_, turns) => box.velocityMps + turns * velocity.length * velocity.step,
  );
  const powers = aliases.map(
    (aliasMps) =>
      azimuthSpectrum(nearestBin(range, box.rangeM), velocityBin, aliasMps)[nearestBin(azimuth, box.azimuthDeg)],
  );
  return aliases[Math.max(0, powers.indexOf(Math.max(...powers)))];
}

function cutPlane(
  map: PowerMap,
  { rows, columns }: Crop['planes'][number],
  { wraps }: { wraps: boolean },
): Float32Array {
  const valuesDb = new Float32Array(CROP_SIDE ** 2).fill(toDb(noiseFloorOf(map.power)));
  const firstRow = Math.round((rows.start - map.rows.start) / rows.step);
  const firstColumn = Math.round((columns.start - map.columns.start) / columns.step);
  const width = map.columns.length;
  for (let column = 0; column < CROP_SIDE; column++) {
    // One turn only: a short Doppler axis must not show the object twice.
    const isWithinTurn = 2 * (column - CENTRE) >= -width && 2 * (column - CENTRE) < width;
    const mapColumn = wraps ? wrap(firstColumn + column, width) : firstColumn + column;
    if (mapColumn < 0 || mapColumn >= width || (wraps && !isWithinTurn)) continue;
    for (let row = Math.max(0, -firstRow); row < Math.min(CROP_SIDE, map.rows.length - firstRow); row++) {
      valuesDb[row * CROP_SIDE + column] = toDb(map.power[(firstRow + row) * width + mapColumn]);
    }
  }
  return valuesDb;
}
