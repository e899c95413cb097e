import { expect, test } from 'vitest';
import { nearestBin } from '@main/domain/axis';
import { seededRandom } from '@main/signal/random';
import { pointTargetFrame, tdmRadar } from '@main/simulate/street/point-targets';
import { detectorOf } from './pulsed-trials';

const NAMES = ['ca-cfar', 'go-cfar', 'so-cfar', 'os-cfar'];
const SHAPES = [{}, { txCount: 1, rxCount: 1, loops: 100, samples: 50 }, { loops: 1 }, { loops: 12, samples: 16 }];

test.each(NAMES.slice(1).flatMap((name) => SHAPES.map((shape) => [name, shape])))(
  '%s holds its Pfa on noise: %j',
  async (name, shape) => {
    const radar = tdmRadar({ loops: 64, ...shape });
    const [detector, random] = [detectorOf(name, radar), seededRandom(1)];
    let [cells, crossed, rare] = [0, 0, 0];
    while (cells < 1e5) {
      const { cellsTested, cellScores } = await detector.detect(pointTargetFrame(radar, [], random), 1e-2);
      cells += cellsTested;
      crossed += cellScores.length;
      rare += cellScores.filter((score) => score >= 3).length;
    }
    for (const ratio of [(1e2 * crossed) / cells, (1e3 * rare) / cells])
      expect(Math.abs(Math.log(ratio))).toBeLessThan(Math.log(1.5));
  },
);

test.each(NAMES)('%s finds a target, which its trace shows over the threshold', async (name) => {
  const radar = tdmRadar({ loops: 64 });
  const frame = pointTargetFrame(
    radar,
    [{ rangeM: 12, velocityMps: 3, azimuthDeg: 20, amplitude: 1 }],
    seededRandom(1),
  );
  const detector = detectorOf(name, radar);
  const { peaks, cellRangesM } = await detector.detect(frame, 1e-7);
  expect(peaks).toMatchObject([
    { rangeM: expect.closeTo(12, 0.5), velocityMps: expect.closeTo(3, 0.5), azimuthDeg: expect.closeTo(20, 0) },
  ]);
  const { range, statisticDb, thresholdDb } = await detector.trace(frame, 1e-7);
  const crossed = [...statisticDb.keys()].filter((row) => statisticDb[row] > thresholdDb[row]);
  expect(crossed).toEqual([...new Set(Array.from(cellRangesM, (rangeM) => nearestBin(range, rangeM)))]);
});
