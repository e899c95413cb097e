import { LRUCache } from 'lru-cache';
import { wrap } from '@main/domain/axis';
import type { PowerMap } from '@main/domain/plane';
import { hann } from '@main/signal/windows';
import {
  cfarFactor,
  type CfarNoise,
  cfarScore,
  independentCells,
  type Reach,
  windowCorrelation,
} from './cfar-threshold';
import type { Cell } from './map-cells';

/** In resolution cells, either side of the tested cell. The guard covers the Hann window's main lobe. */
const GUARD_CELLS = 2;
const TRAINING_CELLS = 8;

/** How a map was made: by Hann-windowed FFTs of so many samples, with so many powers summed in each cell. */
export interface MapNoise {
  looks: number;
  rowSamples: number;
  /** Absent for columns that are not Doppler: training then runs along range alone. */
  columnSamples?: number;
}

export interface Crossing extends Cell {
  /** Worked out on request, since most crossings are only the flanks of a peak. */
  score(): number;
}

export interface MapVerdict {
  crossings: Crossing[];
  cellsTested: number;
  /** The power that a cell must exceed; NaN where it is not tested. */
  thresholdAt(row: number, column: number): number;
}

export type MapCfar = (map: PowerMap, noise: MapNoise, pfa: number) => MapVerdict;

interface RowTest {
  outer: Reach;
  guard: Reach;
  cells: number;
  noise: CfarNoise;
  factor: number;
}

interface Plan {
  outerColumns: number;
  guardColumns: number;
  /** Absent for a row with nothing to train on. */
  rows: (RowTest | undefined)[];
}

const plans = new LRUCache<string, Plan>({ max: 64 });

/** Cell-averaging CFAR. Columns wrap; at the first and last rows the window is cut short and its factor rises to suit. */
export function mapCfar(map: PowerMap, noise: MapNoise, pfa: number): MapVerdict {
  const [height, width] = [map.rows.length, map.columns.length];
  const key = JSON.stringify([height, width, noise, pfa]);
  const plan = plans.get(key) ?? makePlan(height, width, noise, pfa);
  plans.set(key, plan);
  const { outerColumns, guardColumns } = plan;
  const stride = width + 2 * outerColumns + 1;
  const sums = summedArea(map, outerColumns);
  const boxSum = (rows: Reach, left: number, right: number): number => {
    const below = rows[0] * stride;
    const above = (rows[1] + 1) * stride;
    return sums[above + right + 1] - sums[above + left] - sums[below + right + 1] + sums[below + left];
  };

  const trainingSum = ({ outer, guard }: RowTest, column: number): number => {
    const centre = column + outerColumns;
    return boxSum(outer, column, centre + outerColumns) - boxSum(guard, centre - guardColumns, centre + guardColumns);
  };

  const crossings: Crossing[] = [];
  plan.rows.forEach((test, row) => {
    if (!test) return;
    for (let column = 0; column < width; column++) {
      const training = trainingSum(test, column);
      const scaled = map.power[row * width + column] * test.cells;
      if (scaled > training * test.factor && training > 0)
        crossings.push(crossing(row, column, scaled / training, test));
    }
  });
  const thresholdAt = (row: number, column: number): number => {
    const test = plan.rows[row];
    return test ? (trainingSum(test, column) * test.factor) / test.cells : NaN;
  };
  return { crossings, cellsTested: width * plan.rows.filter(Boolean).length, thresholdAt };
}

function crossing(row: number, column: number, ratio: number, { noise }: RowTest): Crossing {
  return { row, column, score: () => cfarScore(ratio, noise) };
}

function makePlan(height: number, width: number, { looks, rowSamples, columnSamples }: MapNoise, pfa: number): Plan {
  const rowBins = (cells: number): number => Math.round((cells * height) / rowSamples);
  const columnBins = (cells: number): number =>
    columnSamples ? Math.min(Math.round((cells * width) / columnSamples), (width - 1) >> 1) : 0;
  const [outerColumns, guardColumns] = [columnBins(GUARD_CELLS + TRAINING_CELLS), columnBins(GUARD_CELLS)];
  const alongRows = windowCorrelation(hann(rowSamples), height);
  const alongColumns = windowCorrelation(hann(columnSamples ?? 1), width);
  const factors = new Map<number, number>();
  const rows = Array.from({ length: height }, (_, row) => {
    const reach = (cells: number): Reach => [
      Math.max(0, row - rowBins(cells)),
      Math.min(height - 1, row + rowBins(cells)),
    ];
    const [outer, guard] = [reach(GUARD_CELLS + TRAINING_CELLS), reach(GUARD_CELLS)];
    const cells =
      (outer[1] - outer[0] + 1) * (2 * outerColumns + 1) - (guard[1] - guard[0] + 1) * (2 * guardColumns + 1);
    if (cells === 0) return undefined;
    const trainingCells = independentCells([
      { outer, guard, correlation: alongRows },
      { outer: [-outerColumns, outerColumns], guard: [-guardColumns, guardColumns], correlation: alongColumns },
    ]);
    const noise = { looks, trainingCells };
    const factor = factors.get(trainingCells) ?? cfarFactor(pfa, noise);
    factors.set(trainingCells, factor);
    return { outer, guard, cells, noise, factor };
  });
  return { outerColumns, guardColumns, rows };
}

/** The summed-area table of the map, widened by `margin` wrapped columns on either side. */
function summedArea({ rows, columns, power }: PowerMap, margin: number): Float64Array {
  const sources = new Int32Array(columns.length + 2 * margin).map((_, column) => wrap(column - margin, columns.length));
  const stride = sources.length + 1;
  const sums = new Float64Array((rows.length + 1) * stride);
  for (let row = 0; row < rows.length; row++) {
    let rowSum = 0;
    for (let column = 0, at = row * stride + 1; column < sources.length; column++, at++) {
      // One NaN would otherwise blank everything after it.
      rowSum += power[row * columns.length + sources[column]] || 0;
      sums[at + stride] = sums[at] + rowSum;
    }
  }
  return sums;
}
