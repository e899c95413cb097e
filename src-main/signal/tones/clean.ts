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
  const topOf = (row: number): number => {
    let top = 0;
    for (let column = 0, line = lines[row]; column < columns; column++) if (line[column] > top) top = line[column];
    return top > threshold * floors[row] ? top : 0;
  };
  const tops = Float32Array.from(lines, (_, row) => topOf(row));
  const powerAt = (row: number, column: number): number => lines[wrap(row, rows)][wrap(column, columns)];

  const tones: Tone[] = [];
  for (let row = maxIndex(tops); tops[row] > 0 && tones.length < MOST_TONES_A_ROW * rows; row = maxIndex(tops)) {
    const [top, column] = [tops[row], lines[row].indexOf(tops[row])];
    const centre = {
      row: row + interpolatePeak(powerAt(row - 1, column), top, powerAt(row + 1, column)).offset,
      column: column + interpolatePeak(powerAt(row, column - 1), top, powerAt(row, column + 1)).offset,
    };
    const tone = { ...centre, signature: signatureAt(grid, values, centre) };
    const changed = new Set<number>();
    addTone(grid, values, tone, floors[row], {
      sign: -1,
      onCell(ownRow, ownColumn) {
        lines[ownRow][ownColumn] = cellPowerOf(grid, values, ownRow, ownColumn);
        changed.add(ownRow);
      },
    });
    // A peak that no lobe fits would be tried for ever.
    if (lines[row][column] > top / 2) lines[row][column] = floors[row];
    for (const ownRow of changed) tops[ownRow] = topOf(ownRow);
    tones.push(tone);
  }
  return tones;
}
