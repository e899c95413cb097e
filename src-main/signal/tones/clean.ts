// CLEAN (Högbom 1974): take the highest peak for one tone, subtract its lobe, and go on down to the noise. Each channel's
// amplitude is free, so a tone also holds the array's errors, elevation and anything else that shares its cell.
import { wrap } from '@main/domain/axis';
import { noiseFloorOf } from '@main/domain/plane';
import { maxIndex } from 'd3-array';
import { interpolatePeak } from '../interpolate-peak';
import * as slotLayout from '../slots';
import { igami } from '../special-functions';
import { addTone, cellPowerOf, type Grid, overLobe, powerMapOf, type Tone } from './grid';

const { SLOT_Q } = slotLayout;

/** How often noise alone passes for a tone in one cell. */
const FALSE_TONE_SHARE = 1e-4;
const MOST_TONES_A_ROW = 8;
/** What no lobe fits, as where the radar's leak was cut out, would otherwise be tried for ever. */
const MOST_TONES_A_CELL = 4;
/** A tone is fitted where its lobe has over this share of the top's power. */
const MAIN_LOBE_SHARE = 0.01;
/** A range bin's floor needs so many cells of its own. With fewer, the whole map gives it. */
const FEWEST_FOR_A_FLOOR = 16;
/** Where there is no noise, rounding errors lie so far under the strongest cell. */
const ROUNDING_SHARE = 1e-10;

/** The least-squares amplitude of one lobe in each channel. */
function signatureAt(grid: Grid, values: Float32Array, centre: Pick<Tone, 'row' | 'column'>): Float32Array {
  const { channels, seriesSize, channelSize, slots } = grid;
  const signature = new Float32Array(2 * channels);
  let energy = 0;
  overLobe(grid, centre, MAIN_LOBE_SHARE, (row, column, real, imaginary) => {
    energy += real * real + imaginary * imaginary;
    for (let part = 0, at = row * seriesSize + slots[column]; part < signature.length; part += 2, at += channelSize) {
      signature[part] += values[at] * real + values[at + SLOT_Q] * imaginary;
      signature[part + 1] += values[at + SLOT_Q] * real - values[at] * imaginary;
    }
  });
  return signature.map((part) => part / energy);
}

/** Takes the tones out of a spectrum's values, strongest first, and leaves the rest there. */
export function cleanTones(grid: Grid, values: Float32Array): Tone[] {
  const [rows, columns] = [grid.range.length, grid.velocity.length];
  const power = powerMapOf(grid, values);
  const lines = Array.from({ length: rows }, (_, row) => power.subarray(row * columns, (row + 1) * columns));
  const least = ROUNDING_SHARE * power[maxIndex(power)];
  const floors = lines.map((line) => Math.max(least, noiseFloorOf(columns < FEWEST_FOR_A_FLOOR ? power : line)));
  const threshold = igami(grid.channels, FALSE_TONE_SHARE) / igami(grid.channels, 0.5);
  const tries = new Uint8Array(power.length);
  const [tops, topColumns] = [new Float32Array(rows), new Int32Array(rows)];
  function findTop(row: number): void {
    let top = 0;
    for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
      if (power[cell] <= top || tries[cell] >= MOST_TONES_A_CELL) continue;
      top = power[cell];
      topColumns[row] = column;
    }
    tops[row] = top > threshold * floors[row] ? top : 0;
  }
  for (let row = 0; row < rows; row++) findTop(row);
  const powerAt = (row: number, column: number): number => lines[wrap(row, rows)][wrap(column, columns)];

  const tones: Tone[] = [];
  for (let row = maxIndex(tops); tops[row] > 0 && tones.length < MOST_TONES_A_ROW * rows; row = maxIndex(tops)) {
    const [top, column] = [tops[row], topColumns[row]];
    const centre = {
      row: row + interpolatePeak(powerAt(row - 1, column), top, powerAt(row + 1, column)).offset,
      column: column + interpolatePeak(powerAt(row, column - 1), top, powerAt(row, column + 1)).offset,
    };
    const tone = { ...centre, signature: signatureAt(grid, values, centre) };
    const changed = new Set([row]);
    addTone(grid, values, tone, floors[row], {
      sign: -1,
      onCell(ownRow, ownColumn) {
        lines[ownRow][ownColumn] = cellPowerOf(grid, values, ownRow, ownColumn);
        changed.add(ownRow);
      },
    });
    tries[row * columns + column]++;
    changed.forEach(findTop);
    tones.push(tone);
  }
  return tones;
}
