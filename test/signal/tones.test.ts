import { cutCrop } from '@main/datasets/cut-crop';
import { renderScene, tonesOf } from '@main/datasets/scenes/scene';
import { binOf } from '@main/domain/axis';
import { newRoom } from '@main/domain/room';
import { fmcwCube } from '@main/signal/fmcw-cube';
import { seededRandom } from '@main/signal/random';
import { cleanTones } from '@main/signal/tones/clean';
import { floorOf } from '@main/signal/tones/floor';
import { addTone, gridOf, powerMapOf, powerOf } from '@main/signal/tones/grid';
import { pointTargetFrame, tdmRadar } from '@main/simulate/street/point-targets';
import { deviation, max, mean } from 'd3-array';
import { expect, test } from 'vitest';

const POINTS = [
  { rangeM: 9.3, azimuthDeg: 24, velocityMps: 11, amplitude: 3, phaseRad: 1 },
  { rangeM: 5.1, azimuthDeg: -40, velocityMps: -1.3, amplitude: 0.5, phaseRad: 4 },
];
const RADARS = [
  { loops: 32, samples: 64 },
  { loops: 20, samples: 100, txCount: 3, dopplerSign: -1, azimuthSign: -1, isHalfSpectrum: true },
  { loops: 1, samples: 64 },
].map(tdmRadar);
const spectrumOf = (radar, points, noise?) => fmcwCube(radar, pointTargetFrame(radar, points, noise).iq).raw.values;

test.each(RADARS)('lobes add up to the FFTs of the samples, with $loops loops of $samples', (radar) => {
  const expected = spectrumOf(radar, POINTS);
  const values = new Float32Array(expected.length);
  for (const tone of tonesOf(radar, POINTS, 1)) addTone(gridOf(radar), values, tone, 1e-6);
  // A tone lies on a 64th of a bin, which turns its phase a little.
  expect(max(values, (part, at) => Math.abs(part - expected[at]))).toBeLessThan(0.05 * max(expected));
});

test.each(RADARS.slice(0, 2))('CLEAN finds the points and leaves the noise, with $loops loops of $samples', (radar) => {
  const [grid, values] = [gridOf(radar), spectrumOf(radar, POINTS, seededRandom(1))];
  const tones = cleanTones(grid, values);
  tonesOf(radar, POINTS, 1).forEach((expected, index) => {
    expect(Math.abs(tones[index].row - binOf(grid.range, POINTS[index].rangeM))).toBeLessThan(0.1);
    expect(powerOf(tones[index]) / powerOf(expected)).toBeCloseTo(1, 1);
  });
  expect(tones.length).toBeLessThan(8);
  expect(mean(powerMapOf(grid, values))).toBeCloseTo(1, 1);
});

test('rendered noise has the level and grain of recorded noise in both planes of a crop', () => {
  const radar = tdmRadar({ loops: 64 });
  const view = {
    rangeM: 14,
    azimuthDeg: 0,
    velocityMps: 1,
    rangeExtentM: 1,
    azimuthExtentDeg: 30,
    velocityExtentMps: 2,
  };
  const seeds = [1, 2, 3, 4, 5, 6];
  const recorded = seeds.map((seed) => fmcwCube(radar, pointTargetFrame(radar, [], seededRandom(seed)).iq));
  const stage = { radar, tones: [], floor: floorOf(gridOf(radar), recorded[0].raw.values), noisePower: 1 };
  const rendered = seeds.map((noiseSeed) => renderScene(stage, { view, added: [], removed: [], noiseSeed }, newRoom));
  const figuresOf = (cubes, plane) => {
    const levels = cubes.flatMap((cube) => [
      ...cutCrop(cube, view).valuesDb.subarray(4096 * plane, 4096 * (plane + 1)),
    ]);
    const stepDb = (stride) => mean(levels.slice(stride), (level, at) => Math.abs(level - levels[at]));
    return [mean(levels), deviation(levels), stepDb(1), stepDb(64)];
  };
  for (const plane of [0, 1]) {
    const expected = figuresOf(recorded, plane);
    expect(max(figuresOf(rendered, plane), (figure, at) => Math.abs(figure - expected[at]))).toBeLessThan(0.2);
  }
});
