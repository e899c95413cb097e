import { range } from 'd3-array';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { imageStream } from '@main/formats/camera/images';
import { numbersOfSeries } from '@main/formats/camera/names';
import { pairByTime } from '@main/formats/camera/pairing';
import { folderWith } from './support';

function pair(pictures, frames, timing = {}) {
  const folder = folderWith(Object.fromEntries(pictures.map((name) => [`${name}.jpg`, ''])));
  const warnings = [];
  const stream = imageStream(folder, folder, { frameCount: frames.numbers?.length, ...frames }, timing, warnings);
  return stream?.shots.map((shot) => shot && parseFloat(shot.file)) ?? warnings[0];
}

it('pairs by number, and leaves a gap empty', () => {
  expect(pair([0, 1, 3], { frameCount: 4 })).toEqual([0, 1, null, 3]);
  expect(pair([0, 1, 2, 6], { frameCount: 9 })).toEqual([0, 1, 2, null, null, null, 6, null, null]);
  expect(pair([4, 5, 6], { numbers: [3, 4, 6] })).toEqual([null, 4, 6]);
});

it('sees pictures that count from 1', () => {
  expect(pair([1, 2, 3], { frameCount: 3 })).toEqual([1, 2, 3]);
  expect(pair([1, 2], { frameCount: 3 })).toEqual([null, 1, 2]);
});

it('pairs nothing by number when the rates may differ, until the rate is given', () => {
  expect(pair(range(12), { frameCount: 4 })).toMatch(/rates may differ/);
  expect(pair(range(4), { frameCount: 12 })).toMatch(/rates may differ/);
  expect(pair(range(12), { frameCount: 4, framePeriodS: 0.1 }, { cameraRateHz: 30 })).toEqual([0, 3, 6, 9]);
});

it('shifts the pictures by an offset', () => {
  expect(pair(range(4), { frameCount: 4, framePeriodS: 0.1 }, { cameraOffsetS: 0.2 })).toEqual([null, null, 0, 1]);
  expect(pair(range(4), { frameCount: 4 }, { cameraOffsetS: 0.2 })).toMatch(/framePeriodS/);
});

it('pairs timestamps in any unit', () => {
  const numbers = [0, 100, 200, 300].map((ms) => 1_700_000_000_000 + ms);
  const pictures = ['1700000000.01', '1700000000.05', '1700000000.09', '1700000000.13', '1700000000.31'];
  expect(pair(pictures, { numbers })).toEqual([1700000000.01, 1700000000.09, null, 1700000000.31]);
  expect(pair(pictures, { frameCount: 4, framePeriodS: 0.1 })).toMatch(/Give the camera offset/);
});

it('takes the number that varies, seconds, and dates with times from the names', () => {
  expect(pair(['0_cam1', '1_cam1', '3_cam1'], { frameCount: 4 })).toEqual([0, 1, null, 3]);
  expect(pair(['0.00', '0.10', '0.31'], { frameCount: 4, framePeriodS: 0.1 })).toEqual([0, 0.1, null, 0.31]);
  const eachSecond = range(4).map((second) => `2024-05-01_12-00-0${second}`);
  expect(pair(eachSecond, { frameCount: 4, framePeriodS: 0.1 })).toMatch(/Give the camera offset/);
  const noonS = Date.parse('2024-05-01T12:00:00Z') / 1000;
  expect(numbersOfSeries(['20240501_115959_750.jpg', '20240501_120000_250.jpg'])).toEqual([noonS - 0.25, noonS + 0.25]);
  expect(numbersOfSeries(['20240501_115959_7.jpg', '20240501_120000_8.jpg'])).toEqual([7, 8]);
});

it('gives only the nearest picture, and none over a tenth of a second away', async () => {
  const times = fc
    .uniqueArray(fc.nat(3000), { minLength: 1 })
    .map((ms) => ms.sort((a, b) => a - b).map((t) => t / 1000));
  await fc.assert(
    fc.property(times, times, (frames, pictures) => {
      pairByTime(frames, pictures).forEach((pairing, frame) => {
        const nearestS = Math.min(...pictures.map((timeS) => Math.abs(timeS - frames[frame])));
        if (nearestS === 0) expect(pairing).not.toBeNull();
        if (pairing) expect(Math.abs(pictures[pairing.picture] - frames[frame])).toBe(Math.min(nearestS, 0.1));
      });
    }),
  );
});
