import { DEGREES_PER_RADIAN, wrapAroundZero } from '@main/domain/axis';
import { fromDb } from '@main/domain/plane';
import { fftLength } from '@main/signal/fft';
import type { RadCube } from '@main/signal/rad-cube';
import { mainLobeCells } from '@main/signal/windows';
import { energyOf } from '@main/signal/pulse-shape';
import { arrayPlanOf, NEAREST_BEAMS } from './arrivals';
import type { FmcwPeak } from './peak';
import type { Cell } from './map-cells';
import { energyApartFrom } from './plane-waves';

// An object a bin or two from a stronger one makes no peak of its own on the summed map, only a shoulder. The array
// still tells them apart.

/** Per channel. Below this, noise alone makes neighbouring cells differ. */
const FAINTEST_SNR_DB = 6;
const FAINTEST_SNR = fromDb(FAINTEST_SNR_DB);
const SMALLEST_SHARE = 0.1;
/** In resolution cells: how far a lesser echo's place may be off. */
const PLACE_ERROR_CELLS = 0.5;

/** Tests whether a cell holds an echo from some direction that the stronger cell beside it does not. */
export function shoulderTest({ raw, azimuth }: RadCube): (cell: Cell, uphill: Cell, noisePower: number) => boolean {
  if (!raw || azimuth.length === 1) return () => false;
  const [own, other] = [raw.snapshot(0, 0), raw.snapshot(0, 0)];
  return (cell, uphill, noisePower) => {
    const noiseEnergy = (noisePower * own.length) / 2;
    const energy = energyOf(raw.snapshot(cell.row, cell.column, own));
    const least = Math.max(SMALLEST_SHARE * energy, FAINTEST_SNR * noiseEnergy);
    return energy > least && energyApartFrom(own, raw.snapshot(uphill.row, uphill.column, other)) > least;
  };
}

/** The lesser echoes that lie in no peak's main lobe, nor in that of a stronger one of their own. */
export function unexplained({ raw, range, velocity }: RadCube, shoulders: FmcwPeak[], summits: FmcwPeak[]): FmcwPeak[] {
  if (!raw) return shoulders;
  const { beamWidth } = arrayPlanOf(raw.radar);
  const [down, across] = [raw.windows.rangeWindow, raw.windows.dopplerWindow].map(
    (name) => mainLobeCells(name) + PLACE_ERROR_CELLS,
  );
  const lobeM = (down * range.step * fftLength(raw.radar.samples)) / raw.radar.samples;
  const turnMps = velocity.length * velocity.step;
  const sineOf = ({ azimuthDeg }: FmcwPeak): number => Math.sin(azimuthDeg / DEGREES_PER_RADIAN);
  const shareLobe = (a: FmcwPeak, b: FmcwPeak): boolean =>
    Math.abs(a.rangeM - b.rangeM) <= lobeM &&
    Math.abs(wrapAroundZero(a.velocityMps - b.velocityMps, turnMps)) <= (across * turnMps) / raw.radar.loops &&
    Math.abs(wrapAroundZero(sineOf(a) - sineOf(b), 2)) < NEAREST_BEAMS * beamWidth;
  const known = [...summits];
  for (const shoulder of shoulders.toSorted((a, b) => b.snrDb - a.snrDb)) {
    if (shoulder.snrDb >= FAINTEST_SNR_DB && !known.some((peak) => shareLobe(peak, shoulder))) known.push(shoulder);
  }
  return known.slice(summits.length);
}
