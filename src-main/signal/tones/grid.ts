// Every echo is a tone along a chirp and from loop to loop, so a frame's spectrum is a sum of window lobes. Working on
// the few cells of each lobe is a hundred times quicker than working on the samples.
import { wrap } from '@main/domain/axis';
import type { FmcwRadar } from '@main/domain/radar';
import { type CubeAxes, USUAL_WINDOWS } from '../cube-views';
import { fftLength } from '../fft';
import { fmcwAxes } from '../fmcw-axes';
import { spectrumPlan } from '../fmcw-spectrum';
import { energyOf } from '../pulse-shape';
import * as slotLayout from '../slots';
import { type Lobe, lobeOf, reachOf, stepOf } from './lobe';

const { SLOT_Q, powerInSlot } = slotLayout;

/** One lobe of a spectrum, at fractional bins of the range and velocity axes. */
export interface Tone {
  row: number;
  column: number;
  /** I and Q of its top in each recorded channel. */
  signature: Float32Array;
}

/** The layout of a radar's `Spectrum` values, and the lobes of its usual windows. */
export interface Grid extends CubeAxes {
  radar: FmcwRadar;
  channels: number;
  seriesSize: number;
  channelSize: number;
  slots: Int32Array;
  rangeLobe: Lobe;
  dopplerLobe: Lobe;
}

/** Sidelobes under this share of the noise's power are left out. */
const UNSEEN_SHARE = 0.01;

const grids = new WeakMap<FmcwRadar, Grid>();

function makeGrid(radar: FmcwRadar): Grid {
  const axes = fmcwAxes(radar);
  const { seriesSize, slots } = spectrumPlan(radar, axes);
  return {
    ...axes,
    radar,
    channels: radar.txCount * radar.rxCount,
    seriesSize,
    channelSize: axes.range.length * seriesSize,
    slots,
    rangeLobe: lobeOf(USUAL_WINDOWS.rangeWindow, radar.samples, fftLength(radar.samples)),
    dopplerLobe: lobeOf(USUAL_WINDOWS.dopplerWindow, radar.loops, axes.velocity.length, radar.dopplerSign),
  };
}

export function gridOf(radar: FmcwRadar): Grid {
  const grid = grids.get(radar) ?? makeGrid(radar);
  grids.set(radar, grid);
  return grid;
}

/** At its top, as the mean over the channels. */
export function powerOf({ signature }: Tone): number {
  return (2 * energyOf(signature)) / signature.length;
}

/** Under this share of its top's power, a tone is lost in the noise. */
export function unseenShareOf(tone: Tone, noisePower: number): number {
  return (UNSEEN_SHARE * noisePower) / powerOf(tone);
}

type Visit = (row: number, column: number, real: number, imaginary: number) => void;

/** Visits the cells in which a lobe holds over `share` of its top's power, with its value there. */
export function overLobe(grid: Grid, centre: Pick<Tone, 'row' | 'column'>, share: number, visit: Visit): void {
  const { rangeLobe, dopplerLobe, range } = grid;
  const rows = reachOf(rangeLobe, centre.row, share);
  for (let bin = rows.first; bin < rows.end; bin++) {
    const row = wrap(bin, rangeLobe.bins);
    if (row >= range.length) continue;
    const rowStep = stepOf(rangeLobe, bin, centre.row);
    const rowI = rangeLobe.shape[rowStep];
    const rowQ = rangeLobe.shape[rowStep + 1];
    const columns = reachOf(dopplerLobe, centre.column, share / (rowI * rowI + rowQ * rowQ));
    for (let column = columns.first; column < columns.end; column++) {
      const step = stepOf(dopplerLobe, column, centre.column);
      const columnI = dopplerLobe.shape[step];
      const columnQ = dopplerLobe.shape[step + 1];
      visit(row, wrap(column, dopplerLobe.bins), rowI * columnI - rowQ * columnQ, rowI * columnQ + rowQ * columnI);
    }
  }
}

/** Adds a tone, or with a `sign` of -1 takes it out, as far as it shows over the noise. Tells of each changed cell. */
export function addTone(
  grid: Grid,
  values: Float32Array,
  tone: Tone,
  noisePower: number,
  { sign = 1, onCell }: { sign?: number; onCell?: (row: number, column: number) => void } = {},
): void {
  const { seriesSize, channelSize, slots } = grid;
  const { signature } = tone;
  overLobe(grid, tone, unseenShareOf(tone, noisePower), (row, column, real, imaginary) => {
    for (let part = 0, at = row * seriesSize + slots[column]; part < signature.length; part += 2, at += channelSize) {
      values[at] += sign * (signature[part] * real - signature[part + 1] * imaginary);
      values[at + SLOT_Q] += sign * (signature[part] * imaginary + signature[part + 1] * real);
    }
    onCell?.(row, column);
  });
}

/** The mean over the channels. */
export function cellPowerOf(grid: Grid, values: Float32Array, row: number, column: number): number {
  let total = 0;
  for (let at = row * grid.seriesSize + grid.slots[column]; at < values.length; at += grid.channelSize)
    total += powerInSlot(values, at);
  return total / grid.channels;
}

/** The same for every cell, as [range, velocity]. */
export function powerMapOf(grid: Grid, values: Float32Array): Float32Array {
  const columns = grid.velocity.length;
  const power = new Float32Array(grid.range.length * columns);
  for (let row = 0, cell = 0; row < grid.range.length; row++)
    for (let column = 0; column < columns; column++) power[cell++] = cellPowerOf(grid, values, row, column);
  return power;
}
