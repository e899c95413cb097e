import { clamp } from '@main/domain/axis';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Levels } from '@main/plot/colour-map';
import { encode } from 'fast-png';

const WHITE = 255;
// Speckle deeper than this is clipped, so that it does not use up the shades.
const DARKEST_SHARE = 0.02;
const RGB = 3;

/** Levels that span these values. Give it training data only, so that nothing of the test split shapes the pictures. */
export function pictureLevels(samples: Float32Array[]): Levels {
  const pooled = new Float32Array(samples.reduce((total, { length }) => total + length, 0));
  samples.reduce((offset, values) => (pooled.set(values, offset), offset + values.length), 0);
  pooled.sort();
  const lowDb = Math.floor(pooled[Math.floor(pooled.length * DARKEST_SHARE)]);
  return { lowDb, highDb: Math.max(lowDb + 1, Math.ceil(pooled[pooled.length - 1])) };
}

/** An 8-bit PNG with far ranges at the top: grey for one plane, else one plane each in red, green and blue. */
export function pngOf(
  valuesDb: Float32Array,
  { planes, rows, columns }: CropShape,
  levels: Levels[],
  text?: Record<string, string>,
): Uint8Array {
  const channels = planes === 1 ? 1 : RGB;
  const data = new Uint8Array(rows * columns * channels);
  for (let plane = 0; plane < Math.min(planes, channels); plane++) {
    const { lowDb, highDb } = levels[plane];
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const share = (valuesDb[(plane * rows + row) * columns + column] - lowDb) / (highDb - lowDb);
        data[((rows - 1 - row) * columns + column) * channels + plane] = Math.round(WHITE * clamp(share, 0, 1));
      }
    }
  }
  // Speckle hardly compresses, so trying harder only takes longer.
  return encode({ width: columns, height: rows, channels, data, text }, { zlib: { level: 1 } });
}
