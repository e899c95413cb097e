import { augmentFrames } from '@main/datasets/frames/augment';
import { cutScatterers } from '@main/datasets/frames/cut-scatterers';
import { drawCourse } from '@main/datasets/frames/insert';
import { augmentedFrames } from '@main/datasets/frames/list';
import { changedObject, movedScatterers, overlaps } from '@main/datasets/frames/move';
import { augmentedRawCube } from '@main/datasets/frames/raw-frames';
import { frameSourceOf } from '@main/datasets/frames/read';
import { addPatch, withReadyChanges } from '@main/datasets/frames/ready-frames';
import { findFmcwPeaks } from '@main/detect/fmcw/peaks';
import { isInserted } from '@main/domain/augmentation/frames';
import { toDb } from '@main/domain/plane';
import { reportNothing } from '@main/domain/progress';
import { findDataset } from '@main/library/datasets/datasets';
import { denseCube } from '@main/signal/dense-cube';
import { cubeAxes, radCube } from '@main/signal/rad-cube';
import { seededRandom } from '@main/signal/random';
import { pointTargetFrame } from '@main/simulate/street/point-targets';
import { greatest, max, pairs } from 'd3-array';
import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { frameDataset, SMALL_RADAR } from '../support/frame-datasets';

const UNCHANGED = { isMirrored: false, isReversed: false, shiftMps: 0, noiseDb: 0, scatterers: [], patches: [] };
const EXTENTS = { rangeExtentM: 2, azimuthExtentDeg: 10, velocityExtentMps: 2 };
const near = (value, within) => expect.toSatisfy((found) => Math.abs(found - value) <= within, `near ${value}`);
const placeNear = ({ rangeM, azimuthDeg, velocityMps }) => ({
  rangeM: near(rangeM, 0.3),
  azimuthDeg: near(azimuthDeg, 3),
  velocityMps: near(velocityMps, 0.3),
});
const peaksOf = (cube) => findFmcwPeaks(cube, 1e-7).peaks;

test.each([3, -11])(
  "cutting finds the points of a box at %d m/s, and not a stronger neighbour's sidelobes",
  (velocityMps) => {
    const points = [
      { rangeM: 10.1, azimuthDeg: 20, velocityMps, amplitude: 4 },
      { rangeM: 11.7, azimuthDeg: 24, velocityMps: velocityMps + 0.9, amplitude: 2 },
    ];
    const neighbour = { rangeM: 11, azimuthDeg: -40, velocityMps: velocityMps - 1.4, amplitude: 8 };
    const cube = radCube(SMALL_RADAR, pointTargetFrame(SMALL_RADAR, [...points, neighbour], seededRandom(1)));
    const cut = cutScatterers(cube, { ...EXTENTS, rangeM: 11, azimuthDeg: 22, velocityMps });
    expect(cut.slice(0, 2)).toMatchObject(
      points.map((one) => ({ ...placeNear(one), amplitude: near(one.amplitude, 0.3) })),
    );
    expect(max(cut.slice(2), ({ amplitude }) => amplitude) ?? 0).toBeLessThan(0.6);
  },
);

test('a moved object keeps its size in metres, and loses 12 dB at twice the range and 6 more at 60 degrees', () => {
  const from = { rangeM: 10, azimuthDeg: 0, velocityMps: 2 };
  const part = { rangeM: 11, azimuthDeg: 4, velocityMps: 3, amplitude: 8, phaseRad: 0 };
  const to = { rangeM: 20, azimuthDeg: 60, velocityMps: -4 };
  expect(movedScatterers([part], { from, to, side: -1, pace: -2 })).toMatchObject([
    { rangeM: 21, azimuthDeg: near(58, 0.01), velocityMps: -6, amplitude: expect.closeTo(1) },
  ]);
});

test('what stands still on the ground has the speed of the ground at its new place, whatever the two radars do', async () => {
  const speed = fc.double({ min: 0, max: 30, noNaN: true });
  await fc.assert(
    fc.property(speed, speed, fc.nat(), (donorMps, hostMps, seed) => {
      const object = { ...EXTENTS, rangeM: 10, azimuthDeg: 60, velocityMps: -donorMps / 2 };
      const view = { cube: { raw: {}, ...cubeAxes(SMALL_RADAR) }, radarSpeedMps: hostMps };
      const [{ move }] = drawCourse(
        [{ object, radarSpeedMps: donorMps }],
        [view],
        { bearingDeg: 20, periodS: 0.1 },
        seededRandom(seed),
      );
      expect(move.to.velocityMps).toBeCloseTo(-hostMps * Math.cos((move.to.azimuthDeg * Math.PI) / 180));
    }),
  );
});

const CHANGES = [{ isMirrored: true }, { isReversed: true }, { isMirrored: true, shiftMps: -1, noiseDb: 3 }];

test.each(CHANGES)('echoes follow their boxes under %o, in samples and in ready cubes', (changes) => {
  const [real, inserted] = [
    { rangeM: 10, azimuthDeg: 25, velocityMps: 5, amplitude: 2 },
    { rangeM: 20, azimuthDeg: -10, velocityMps: -3, amplitude: 0.5, phaseRad: 0 },
  ];
  const frame = pointTargetFrame(SMALL_RADAR, [real], seededRandom(1));
  const recipe = { ...UNCHANGED, ...changes };
  const raw = augmentedRawCube(SMALL_RADAR, frame.iq, { ...recipe, scatterers: [inserted] }, seededRandom(2));

  const axes = cubeAxes(SMALL_RADAR);
  const [host, donor] = [0, 1].map(() => ({
    axes,
    frame: { kind: 'cube', power: denseCube(radCube(SMALL_RADAR, frame)) },
  }));
  addPatch(host, donor, { from: { ...real, ...EXTENTS, azimuthExtentDeg: 15 }, to: inserted, gainDb: -12 });
  const ready = radCube({ kind: 'processed', ...axes }, withReadyChanges(host, recipe, seededRandom(2)).frame);

  const floorDbOf = (cube) => toDb(cube.rangeDoppler().power.toSorted()[500]);
  for (const cube of [raw, ready]) {
    const peaks = peaksOf(cube);
    const found = [real, inserted].map(({ rangeM }) =>
      greatest(
        peaks.filter((peak) => Math.abs(peak.rangeM - rangeM) < 1),
        (peak) => peak.snrDb,
      ),
    );
    expect(found).toMatchObject([real, inserted].map((one) => placeNear(changedObject(one, recipe))));
    expect(found[0].snrDb - found[1].snrDb).toEqual(near(12, 2));
    expect(floorDbOf(cube) - floorDbOf(radCube(SMALL_RADAR, frame))).toEqual(near(recipe.noiseDb, 0.7));
  }
});

test('every box of an augmented frame has its echo and room of its own, and nothing comes from the test recording', async () => {
  const { library, run, train } = await frameDataset();
  const { frames, inserted } = await run('dataset augment', { dataset: 'd', frames: 12 });
  const dataset = findDataset(library, 'd');
  const [all, source] = [augmentedFrames(library, dataset), frameSourceOf(library, dataset.id)];
  expect([frames, all.length]).toEqual([12, 12]);
  const tracks = all.flatMap(({ objects }) => objects.filter(isInserted).map(({ trackId }) => trackId));
  expect(new Set([1, 2, 3, ...tracks]).size).toBe(inserted + 3);
  expect(inserted).toBeGreaterThan(24);
  for (const frame of all) {
    expect(frame).toMatchObject({ split: 'train', recordingId: train });
    const peaks = peaksOf(await source.cubeOf(frame));
    // The test recording's echo has 59 dB.
    expect(max(peaks, ({ snrDb }) => snrDb)).toBeLessThan(42);
    for (const object of frame.objects) {
      expect(peaks).toContainEqual(
        expect.objectContaining({ rangeM: near(object.rangeM, 0.4), velocityMps: near(object.velocityMps, 0.4) }),
      );
      expect(frame.objects.filter((other) => overlaps(object, other))).toEqual([object]);
    }
  }
});

test('in a clip each inserted object keeps its track, and its range follows its speed', async () => {
  const { library, run } = await frameDataset({ frames: 5 });
  await run('dataset augment', { dataset: 'd', frames: 16, clip: 4 });
  const all = augmentedFrames(library, findDataset(library, 'd'));
  const steps = pairs(all).filter(([before, after]) => before.augmented.clip === after.augmented.clip);
  expect(steps).toHaveLength(12);
  for (const [before, after] of steps) {
    const expected = before.objects.map(({ trackId, rangeM, velocityMps }) => ({
      trackId,
      rangeM: near(rangeM + velocityMps / 10, 0.01),
    }));
    expect(after.objects).toMatchObject(expected);
  }
  await expect(run('dataset augment', { dataset: 'd', frames: 16, clip: 6 })).rejects.toThrow('Ask for shorter clips');
});

test('a set is the same for the same seed, outlives its labels, and goes when it is removed', async () => {
  const { library, run } = await frameDataset();
  const first = await run('dataset augment', { dataset: 'd', frames: 2, seed: 5 });
  await run('label remove', { labels: (await run('label list')).labels.map(({ id }) => id) });
  expect((await run('dataset augment', { dataset: 'd', frames: 2, seed: 5 })).warnings[0]).toContain('same seed');
  const [one, other] = await Promise.all([0, 2].map((position) => run('synthetic frame', { dataset: 'd', position })));
  expect(other.preview.planes).toEqual(one.preview.planes);
  await run('synthetic remove', { set: first.set });
  expect(await run('dataset show', { dataset: 'd' })).toMatchObject({ syntheticSets: [], frameSets: [{ frames: 2 }] });
  expect(library.db.prepare('SELECT count(*) FROM syntheticFrames').pluck().get()).toBe(2);
  await expect(run('dataset augment', { dataset: 'd', frames: 2, perClass: 2 })).rejects.toThrow('Give either');
});

const pointMaker = {
  id: 1,
  name: 'points',
  source: {
    draw: async (wishes) =>
      wishes.map(({ classId, ...place }) => ({
        classId,
        box: { ...place, ...EXTENTS },
        scatterers: [{ ...place, amplitude: 1, phaseRad: 0 }],
      })),
  },
};
const withGenerator = (library) =>
  augmentFrames(library, findDataset(library, 'd'), { frames: 4, clip: 1, generator: pointMaker }, reportNothing);

test("a generator's objects are inserted beside real ones", async () => {
  const { library, exportAs } = await frameDataset();
  await withGenerator(library);
  const objects = augmentedFrames(library, findDataset(library, 'd')).flatMap((frame) => frame.objects);
  expect(new Set(objects.map(({ origin }) => origin))).toEqual(new Set(['imported', 'cut', 'gan']));
  const card = readFileSync(join((await exportAs('points')).path, 'README.md'), 'utf8');
  expect(card).toContain('| gan |');
  expect(card).not.toContain('Crops of origin');
});

test('a generator draws no class of which it may have learnt an object of a held-out frame', async () => {
  const { library } = await frameDataset();
  // As when a recording is divided, and a frame is left out that shares its car with a held-out one.
  library.db.exec(
    `DELETE FROM datasetFrames WHERE frame = 2; DELETE FROM datasetCrops WHERE frame = 2 AND classId != 0`,
  );
  expect((await withGenerator(library)).warnings[0]).toContain('learnt from a car that');
  const objects = augmentedFrames(library, findDataset(library, 'd')).flatMap((frame) => frame.objects);
  expect(new Set(objects.filter(({ origin }) => origin === 'gan').map(({ classId }) => classId))).toEqual(new Set([2]));
});
