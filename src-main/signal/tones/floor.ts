import type { Bins } from '@main/domain/axis';
import { USUAL_WINDOWS } from '../cube-views';
import { newRoom } from '@main/domain/room';
import { fmcwAxes } from '../fmcw-axes';
import { spectrumPlan } from '../fmcw-spectrum';
import { type Random, seededRandom } from '../random';
import * as slotLayout from '../slots';
import type { Grid } from './grid';

const { SLOT_Q, powerInSlot } = slotLayout;

/** A cell's noise power is the product of these. Filters and phase noise shape it by range, and dense clutter by speed. */
export interface Floor {
  rowPowers: Float32Array;
  columnShares: Float32Array;
  channelShares: Float32Array;
}

/** Of a spectrum's values once their tones are out. */
export function floorOf(grid: Grid, values: Float32Array): Floor {
  const { channels, channelSize, seriesSize, slots } = grid;
  const [rows, columns] = [grid.range.length, grid.velocity.length];
  const [rowPowers, columnShares, channelShares] = [rows, columns, channels].map((count) => new Float32Array(count));
  for (let row = 0; row < rows; row++) {
    let total = 0;
    for (let series = row * seriesSize; series < values.length; series += channelSize)
      for (let column = 0; column < columns; column++) total += powerInSlot(values, series + slots[column]);
    rowPowers[row] = total / (channels * columns);
    // Every range counts alike, however strong its noise.
    for (let channel = 0; channel < channels && total > 0; channel++) {
      for (let column = 0; column < columns; column++) {
        const share = powerInSlot(values, channel * channelSize + row * seriesSize + slots[column]) / (total * rows);
        columnShares[column] += share * columns;
        channelShares[channel] += share * channels;
      }
    }
  }
  return { rowPowers, columnShares, channelShares };
}

const STOCK_CHANNELS = 32;
const stocks = new WeakMap<Grid, Float32Array>();

/** White noise that went through the radar's own windows and FFTs, over the whole turn of both axes. */
function stockOf(grid: Grid): Float32Array {
  const radar = { ...grid.radar, isHalfSpectrum: false, txCount: 1, rxCount: STOCK_CHANNELS };
  const noise = (): Float32Array =>
    seededRandom(0).fillNormal(new Float32Array(2 * STOCK_CHANNELS * radar.loops * radar.samples), Math.SQRT1_2);
  const stock =
    stocks.get(grid) ?? spectrumPlan(radar, fmcwAxes(radar)).transform(noise(), USUAL_WINDOWS, newRoom).values;
  stocks.set(grid, stock);
  return stock;
}

/**
 * Writes noise into some rows. Turning a spectrum along its axes only multiplies the samples by a tone, so each channel
 * takes a stock spectrum at a turn of its own. The draws do not depend on the rows.
 */
export function writeNoise(grid: Grid, values: Float32Array, floor: Floor, rows: Bins, random: Random): void {
  const { channels, channelSize, seriesSize, slots, rangeLobe } = grid;
  const [stock, columnGains] = [stockOf(grid), floor.columnShares.map(Math.sqrt)];
  for (let channel = 0; channel < channels; channel++) {
    const [source, rowTurn, columnTurn] = [STOCK_CHANNELS, rangeLobe.bins, slots.length].map(random.integer);
    const sources = slots.map((_, column) => slots[(column + columnTurn) % slots.length]);
    for (let row = rows.first; row < rows.first + rows.count; row++) {
      const from = (source * rangeLobe.bins + ((row + rowTurn) % rangeLobe.bins)) * seriesSize;
      const to = channel * channelSize + row * seriesSize;
      const gain = Math.sqrt(floor.rowPowers[row] * floor.channelShares[channel]);
      for (let column = 0; column < slots.length; column++) {
        values[to + slots[column]] = stock[from + sources[column]] * gain * columnGains[column];
        values[to + slots[column] + SLOT_Q] = stock[from + sources[column] + SLOT_Q] * gain * columnGains[column];
      }
    }
  }
}
