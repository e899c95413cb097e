import { augmenter, MIRRORS_ONLY } from '@main/datasets/classical';
import { seededRandom } from '@main/signal/random';
import { mean } from 'd3-array';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

const shape = { planes: 2, rows: 64, columns: 64 };
const CELLS = 64 * 64;
const peakOf = (plane) => plane.indexOf(Math.max(...plane));

function pointAt(row, column) {
  const valuesDb = new Float32Array(2 * CELLS).fill(-100);
  valuesDb[row * 64 + column] = valuesDb[CELLS + row * 64 + column] = -40;
  return valuesDb;
}

test('both planes keep one range and one gain, and the object stays near the centre', async () => {
  const augment = augmenter(shape);
  await fc.assert(
    fc.property(fc.nat(), (seed) => {
      const changed = augment(pointAt(32, 32), seededRandom(seed));
      const [first, second] = [peakOf(changed.subarray(0, CELLS)), peakOf(changed.subarray(CELLS))];
      expect(first >> 6).toBe(second >> 6);
      expect(Math.abs((first >> 6) - 32)).toBeLessThanOrEqual(1);
      expect(Math.abs((first % 64) - 32)).toBeLessThanOrEqual(2);
      expect(Math.abs(changed[first] - changed[CELLS + second])).toBeLessThan(0.1);
      expect(Math.abs(changed[first] + 40)).toBeLessThan(3.1);
    }),
  );
});

test('a mirror turns about the centre cell, and never in range', () => {
  const [augment, random] = [augmenter(shape, MIRRORS_ONLY), seededRandom(1)];
  const peaks = Array.from({ length: 20 }, () => peakOf(augment(pointAt(30, 35), random).subarray(0, CELLS)));
  expect(new Set(peaks)).toEqual(new Set([30 * 64 + 35, 30 * 64 + 29]));
});

test('noise adds power: on average half of what the median implies', () => {
  const augment = augmenter({ planes: 1, rows: 32, columns: 8 }, { ...MIRRORS_ONLY, noisyShare: 1 });
  const random = seededRandom(1);
  const crops = Array.from({ length: 5000 }, () => augment(new Float32Array(256), random));
  const meanPower = mean(crops, (crop) => mean(crop, (levelDb) => 10 ** (levelDb / 10)));
  expect(meanPower).toBeCloseTo(1 + 0.5 / Math.LN2, 1);
});
