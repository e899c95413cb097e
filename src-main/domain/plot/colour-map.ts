import { interpolateGreys, interpolateInferno, interpolateTurbo, interpolateViridis } from 'd3-scale-chromatic';
import { rgb } from 'd3-color';
import { clamp } from '../axis';
import type { Plane } from '../plane';

export const COLOUR_MAPS = {
  viridis: interpolateViridis,
  inferno: interpolateInferno,
  turbo: interpolateTurbo,
  grey: (fraction: number): string => interpolateGreys(1 - fraction),
};

export type ColourMapName = keyof typeof COLOUR_MAPS;

/** The levels at the two ends of the colour map. */
export interface Levels {
  lowDb: number;
  highDb: number;
}

const SHADES = 256;
const LEVEL_SAMPLES = 4001;
const SMALLEST_SPAN_DB = 15;
const tables = new Map<ColourMapName, Uint32Array>();

function tableOf(name: ColourMapName): Uint32Array {
  const known = tables.get(name);
  if (known) return known;
  const bytes = Array.from({ length: SHADES }, (_, shade) => rgb(COLOUR_MAPS[name](shade / (SHADES - 1))));
  const table = new Uint32Array(Uint8Array.from(bytes.flatMap(({ r, g, b }) => [r, g, b, 255])).buffer);
  tables.set(name, table);
  return table;
}

/** From just under the median, which is the noise floor in most radar maps, up to the peak. */
export function autoLevels(valuesDb: Float32Array): Levels {
  let highDb = -Infinity;
  for (let cell = 0; cell < valuesDb.length; cell++) if (valuesDb[cell] > highDb) highDb = valuesDb[cell];
  const count = Math.min(LEVEL_SAMPLES, valuesDb.length);
  const sample = Float32Array.from(
    { length: count },
    (_, index) => valuesDb[Math.floor((index * valuesDb.length) / count)],
  )
    .filter(Number.isFinite)
    .sort();
  if (sample.length === 0) return { lowDb: 0, highDb: SMALLEST_SPAN_DB };
  const lowDb = Math.floor(sample[Math.floor(sample.length * 0.3)]);
  return { lowDb, highDb: Math.max(Math.ceil(highDb), lowDb + SMALLEST_SPAN_DB) };
}

/** RGBA pixels with row 0 of the plane at the bottom; NaN is transparent. */
export function colourise(
  plane: Plane,
  levels: Levels,
  name: ColourMapName = 'viridis',
): Uint8ClampedArray<ArrayBuffer> {
  const table = tableOf(name);
  const [rows, columns] = [plane.rows.length, plane.columns.length];
  const shadesPerDb = (SHADES - 1) / (levels.highDb - levels.lowDb);
  const pixels = new Uint32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    const firstPixel = (rows - 1 - row) * columns;
    for (let column = 0; column < columns; column++) {
      const shade = (plane.valuesDb[row * columns + column] - levels.lowDb) * shadesPerDb;
      if (!Number.isNaN(shade)) pixels[firstPixel + column] = table[Math.round(clamp(shade, 0, SHADES - 1))];
    }
  }
  return new Uint8ClampedArray(pixels.buffer);
}
