import { expect, test } from 'vitest';
import { clusterPeaks } from '@main/detect/cluster';
import { findFmcwPeaks } from '@main/detect/fmcw-peaks';
import { tdmRadar } from '@main/simulate/street/point-targets';
import { cubeOfPoints } from '../support/point-scenes';

const radar = tdmRadar({ loops: 128 });
const point = (rangeM, velocityMps, azimuthDeg, snrDb = 30) => ({ rangeM, velocityMps, azimuthDeg, snrDb });

function objectsOf(points, { radarSpeedMps = 0, seed = 1 } = {}) {
  const cube = cubeOfPoints(radar, points, seed);
  return clusterPeaks(cube, findFmcwPeaks(cube, 1e-4).peaks, radarSpeedMps);
}

test('noise gives peaks in most frames, but an object in about one of a hundred', () => {
  expect(Array.from({ length: 100 }, (_, seed) => objectsOf([], { seed })).flat().length).toBeLessThanOrEqual(4);
});

test("a car's reflectors and wheels are one object, and the walker beside it another", () => {
  const car = [point(15, -6, -10, 35), point(17, -6.1, -9), point(19, -6.1, -10), point(15.5, -2, -11, 18)];
  const walker = [point(15, 1.2, 8, 25), point(15.1, 3, 8, 15)];
  const objects = objectsOf([...car, ...walker]);
  expect(objects.map(({ peaks }) => peaks.length)).toEqual([4, 2]);
  expect(objects[0].rangeM + objects[0].rangeExtentM / 2).toBeGreaterThan(19);
  expect(objects[1].velocityMps).toBeCloseTo(1.36, 1);
});

test('an object across the Doppler limit stays whole', () => {
  const [object, ...others] = objectsOf([point(15, 8.0, 5), point(16.5, 8.3, 5, 27)]);
  expect(others).toEqual([]);
  expect(object.velocityExtentMps).toBeLessThan(1);
});

test('what moves is judged against the ground', () => {
  const post = (radarSpeedMps) => point(10, -radarSpeedMps * Math.cos(Math.PI / 6), 30, 35);
  for (const radarSpeedMps of [0, 5.5, 14]) {
    const objects = objectsOf([post(radarSpeedMps), point(20, 3 - radarSpeedMps, 0)], { radarSpeedMps });
    expect(objects.map(({ isMoving }) => isMoving)).toEqual([false, true]);
  }
});

test('a car whose speed folds onto zero still moves', () => {
  expect(objectsOf([point(12, 16.22, 10)]).map(({ isMoving }) => isMoving)).toEqual([true]);
});
