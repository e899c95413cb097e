import { clamp, wrap } from '@main/domain/axis';
import { noiseFloorOf, type PowerMap } from '@main/domain/plane';
import type { Room } from '@main/domain/room';
import { selectRank } from '@main/domain/select';
import type { Cell } from './map-cells';

// Excision (after Goldman, IEE Proceedings F 137, 1990) keeps a strong echo in the training cells from raising its
// neighbours' thresholds. The bar is set by the cells around it, so a field of clutter stays in. A cell over the bar
// still counts as the bar, so that a wide body goes on covering its own faint multipath.

/** Noise passes so many times its median power in one cell of a million. */
const STRONG_OVER_MEDIAN = 20;
/** The cells of a square tile share one median, of a lattice that reaches this many steps either way. */
const [TILE_BINS, LATTICE_STEPS] = [8, 3];

/** A training window's reach to either side, in bins. */
export interface Window {
  rows: number;
  columns: number;
}

/** The map with each strong cell cut down to the bar; the map itself where it has none. */
export function withoutStrongCells(map: PowerMap, window: Window, room: Room): PowerMap {
  const [height, width, { power }] = [map.rows.length, map.columns.length, map];
  const tileWidth = window.columns > 0 ? TILE_BINS : 1;
  const tilesAcross = Math.ceil(width / tileWidth);
  const medians = room('medians', Float32Array, Math.ceil(height / TILE_BINS) * tilesAcross).fill(0);
  const medianAround = medianFinder(map, window);
  const least = STRONG_OVER_MEDIAN * noiseFloorOf(power);
  const excised = room('excised', Float32Array, power.length);
  excised.set(power);
  let isCut = false;
  for (let cell = 0; cell < power.length; cell++) {
    if (!(power[cell] > least)) continue;
    const down = Math.floor(cell / width / TILE_BINS);
    const across = Math.floor((cell % width) / tileWidth);
    const median = (medians[down * tilesAcross + across] ||= medianAround({
      row: down * TILE_BINS + (TILE_BINS >> 1),
      column: across * tileWidth + (tileWidth >> 1),
    }));
    if (!(median > 0 && power[cell] > STRONG_OVER_MEDIAN * median)) continue;
    excised[cell] = STRONG_OVER_MEDIAN * median;
    isCut = true;
  }
  return isCut ? { ...map, power: excised } : map;
}

function medianFinder({ rows, columns, power }: PowerMap, window: Window): (centre: Cell) => number {
  // Without columns to train on, range alone must give enough cells.
  const [rowSteps, columnSteps] = window.columns > 0 ? [LATTICE_STEPS, LATTICE_STEPS] : [4 * LATTICE_STEPS, 0];
  const reach = Math.min(Math.max(window.rows, rowSteps), (rows.length - 1) >> 1);
  const sample = new Float32Array((2 * rowSteps + 1) * (2 * columnSteps + 1));
  return ({ row, column }) => {
    const middle = clamp(row, reach, rows.length - 1 - reach);
    for (let down = -rowSteps, at = 0; down <= rowSteps; down++) {
      const start = (middle + Math.round((down * reach) / rowSteps)) * columns.length;
      for (let across = -columnSteps; across <= columnSteps; across++)
        sample[at++] =
          power[start + wrap(column + Math.round((across * window.columns) / LATTICE_STEPS), columns.length)];
    }
    return selectRank(sample);
  };
}

/** An echo of its own stands this far over most of the cells in line with it. */
const OVER_RIDGE = 4;

/** Sidelobes, phase noise and the stationary world make ridges along range or speed. Excision must not bare them. */
export function isOnRidge(
  { rows, columns, power }: PowerMap,
  { row, column }: Cell,
  outer: Window,
  guard: Window,
): boolean {
  const width = columns.length;
  const least = power[row * width + column] / OVER_RIDGE;
  let along = 0;
  for (let other = Math.max(0, row - outer.rows); other <= Math.min(rows.length - 1, row + outer.rows); other++)
    if (Math.abs(other - row) > guard.rows) along += power[other * width + column] > least ? 1 : -1;
  if (along > 0) return true;
  let across = 0;
  for (let offset = guard.columns + 1; offset <= outer.columns; offset++) {
    across += power[row * width + wrap(column - offset, width)] > least ? 1 : -1;
    across += power[row * width + wrap(column + offset, width)] > least ? 1 : -1;
  }
  return across > 0;
}
