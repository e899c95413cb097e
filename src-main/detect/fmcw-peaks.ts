import { valueAt, wrap } from '@main/domain/axis';
import type { Place } from '@main/domain/place';
import { type PowerMap, toDb } from '@main/domain/plane';
import { interpolatePeak } from '@main/signal/interpolate-peak';
import type { RadCube } from '@main/signal/rad-cube';
import { arrivalFinder, WEAKEST_LOBE } from './arrivals';
import { type Crossing, mapCfar } from './map-cfar';
import { mapNoiseOf, noisePowerByRow } from './map-noise';

/** Its speed is the one on the map, within the Doppler limit. */
export interface FmcwPeak extends Place {
  /** Per channel, over the noise floor at that range. */
  snrDb: number;
  /** -log10 of the cell's false-alarm probability: the peak passes any Pfa above 10^-score. */
  score: number;
  /** Not 0 where the array shows that the true speed lies beyond the Doppler limit; see `Arrival`. */
  folds: number;
}

export interface FmcwPeaks {
  /** Strongest first. */
  peaks: FmcwPeak[];
  cellsTested: number;
  cellsOverThreshold: number;
}

/** CA-CFAR at `pfa` per cell on the range-Doppler map; on range-azimuth for ready maps that have no Doppler. */
export function findFmcwPeaks(cube: RadCube, pfa: number): FmcwPeaks {
  const isAzimuthMap = !cube.raw && cube.velocity.length === 1;
  const map = isAzimuthMap ? cube.rangeAzimuth() : cube.rangeDoppler();
  const noise = mapNoiseOf(cube, map);
  const { crossings, cellsTested } = mapCfar(map, noise, pfa);
  const noisePowerAt = noisePowerByRow(map, noise.looks);
  const arrivalsAt = arrivalFinder(cube);
  const rangesWrap = cube.raw?.radar.isHalfSpectrum === false;

  const peaks = crossings
    .filter((cell) => isLocalMaximum(map, cell) && !(map.columns.isSine && isSidelobe(map, cell)))
    .filter((cell) => !(rangesWrap && leaksRoundTheEnd(map, cell, noise.rowSamples)))
    .flatMap((cell): FmcwPeak[] => {
      const { rangeM, across, power } = summitOf(map, cell);
      const noisePower = noisePowerAt(cell.row);
      const snrDb = toDb(power) - toDb(noisePower);
      const score = cell.score();
      if (isAzimuthMap)
        return [{ rangeM, velocityMps: valueAt(cube.velocity, 0), azimuthDeg: across, snrDb, score, folds: 0 }];
      return arrivalsAt(cell.row, cell.column, noisePower).map(({ azimuthDeg, share, folds }) => ({
        rangeM,
        velocityMps: across,
        azimuthDeg,
        snrDb: snrDb + toDb(share),
        score,
        folds,
      }));
    });
  return { peaks: peaks.sort((a, b) => b.snrDb - a.snrDb), cellsTested, cellsOverThreshold: crossings.length };
}

/** Columns wrap; past the first and last row there is nothing. */
function powerAt({ columns, power }: PowerMap, row: number, column: number): number {
  return power[row * columns.length + wrap(column, columns.length)] ?? 0;
}

function isLocalMaximum(map: PowerMap, { row, column }: Crossing): boolean {
  const own = powerAt(map, row, column);
  const reach = map.columns.length > 1 ? 1 : 0;
  for (let up = -1; up <= 1; up++) {
    for (let right = -reach; right <= reach; right++) {
      const other = powerAt(map, row + up, column + right);
      // Of two equal neighbours, the first is the peak.
      if (other > own || (other === own && 3 * up + right < 0)) return false;
    }
  }
  return true;
}

function isSidelobe(map: PowerMap, { row, column }: Crossing): boolean {
  const width = map.columns.length;
  return powerAt(map, row, column) < WEAKEST_LOBE * Math.max(...map.power.subarray(row * width, (row + 1) * width));
}

const LEAKAGE_ROWS = 16;

/**
 * The range FFT is circular, so an echo at one end of the axis leaks into the other, where it is in no training window.
 * The Hann window's skirt falls as 1 / (pi d (d^2 - 1)) at d resolution cells.
 */
function leaksRoundTheEnd(map: PowerMap, { row, column }: Crossing, samples: number): boolean {
  const height = map.rows.length;
  for (let other = row - LEAKAGE_ROWS; other <= row + LEAKAGE_ROWS; other++) {
    if (other >= 0 && other < height) continue;
    // The source may lie up to a bin nearer than its row, and noise adds to the leak.
    const cells = Math.max(1, ((Math.abs(other - row) - 1) * samples) / height);
    const skirt = Math.min(1, 2 / (Math.PI * cells * (cells * cells - 1)));
    if (powerAt(map, wrap(other, height), column) * skirt * skirt > powerAt(map, row, column)) return true;
  }
  return false;
}

function summitOf(map: PowerMap, { row, column }: Crossing): { rangeM: number; across: number; power: number } {
  const own = powerAt(map, row, column);
  const down = interpolatePeak(powerAt(map, row - 1, column), own, powerAt(map, row + 1, column));
  const along = interpolatePeak(powerAt(map, row, column - 1), own, powerAt(map, row, column + 1));
  return {
    rangeM: valueAt(map.rows, row + down.offset),
    across: valueAt(map.columns, column + along.offset),
    power: own * down.gain * along.gain,
  };
}
