import { centreOf, clearestAlias } from '@main/datasets/cut-crop';
import { CROP_SIDE, planeOf, type Crop } from '@main/domain/augmentation/crop';
import { binOf, type Bins, binsWithin, spanAround, unwrappedBinsWithin, wrap } from '@main/domain/axis';
import type { RadarBox } from '@main/domain/place';
import { toDb } from '@main/domain/plane';
import type { RadCube } from '@main/signal/rad-cube';
import { least, range, variance } from 'd3-array';

const MIDDLE = CROP_SIDE / 2;
/** So many cells about the middle of a crop are compared. */
const COMPARED_CELLS = 16;
const AZIMUTH_EXTENTS_DEG = range(0, 180, 0.5);

/** The first of the extents whose bins give the wanted levels, but for a gain. */
function bestExtent(
  extents: number[],
  binsOf: (extent: number) => Bins,
  cells: { wantedDb: number; powerAt(bin: number): number }[],
): number {
  const misfits = new Map<string, number>();
  function misfitOf(extent: number): number {
    const { first, count } = binsOf(extent);
    const gapsDb = ({ wantedDb, powerAt }: (typeof cells)[number]): number => {
      let power = 0;
      for (let bin = first; bin < first + count; bin++) power += powerAt(bin);
      return wantedDb - toDb(power);
    };
    const misfit = misfits.get(`${first} ${count}`) ?? variance(cells, gapsDb) ?? 0;
    misfits.set(`${first} ${count}`, misfit);
    return misfit;
  }
  return least(extents, misfitOf) ?? extents[0];
}

/**
 * The box that a crop was cut by. Its extents decide how much speckle is averaged away, and are not stored, so they are
 * found from the crop's middle row. Where the label's own values fit, they are kept.
 */
export function viewBehind(crop: Crop, cube: RadCube, label: RadarBox): RadarBox {
  const view = { ...label, ...centreOf(crop) };
  const axes = { rangeM: cube.range, azimuthDeg: cube.azimuth, velocityMps: cube.velocity };
  const cellOf = (key: keyof typeof axes, box: RadarBox): number =>
    axes[key].length === 1 ? 0 : Math.round(binOf(axes[key], box[key]));
  for (const key of ['rangeM', 'azimuthDeg', 'velocityMps'] as const)
    if (cellOf(key, label) === cellOf(key, view)) view[key] = label[key];

  const { azimuth, velocity } = cube;
  const trueMps = clearestAlias(cube, view);
  const spectra = range(velocity.length).map((bin) => cube.azimuthSpectrum(cellOf('rangeM', view), bin, trueMps));
  const powerAt = (velocityBin: number, azimuthBin: number): number =>
    spectra[wrap(velocityBin, velocity.length)][azimuthBin];
  const wantedDb = (plane: number, offset: number): number =>
    planeOf(crop, plane).valuesDb[MIDDLE * CROP_SIDE + MIDDLE + offset];
  const offsets = range(-COMPARED_CELLS / 2, COMPARED_CELLS / 2);
  const [velocityBin, azimuthBin] = [cellOf('velocityMps', view), cellOf('azimuthDeg', view)];
  return {
    ...view,
    azimuthExtentDeg: bestExtent(
      [label.azimuthExtentDeg, ...AZIMUTH_EXTENTS_DEG],
      (extent) => binsWithin(azimuth, spanAround(view.azimuthDeg, extent)),
      (velocity.length > 1 ? offsets : []).map((offset) => ({
        wantedDb: wantedDb(0, offset),
        powerAt: (bin) => powerAt(velocityBin + offset, bin),
      })),
    ),
    velocityExtentMps: bestExtent(
      [label.velocityExtentMps, ...range(velocity.length).map((bins) => bins * velocity.step)],
      (extent) => unwrappedBinsWithin(velocity, spanAround(trueMps, extent)),
      // A beam is many cells wide.
      offsets
        .map((offset) => (offset * CROP_SIDE) / COMPARED_CELLS)
        .filter((offset) => azimuthBin + offset >= 0 && azimuthBin + offset < azimuth.length)
        .map((offset) => ({ wantedDb: wantedDb(1, offset), powerAt: (bin) => powerAt(bin, azimuthBin + offset) })),
    ),
  };
}
