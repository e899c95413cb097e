import { cutCrop } from '@main/datasets/cut-crop';
import { trainingDataOf } from '@main/datasets/examples';
import { cubesOf } from '@main/datasets/export/cubes';
import { augmentedFrames } from '@main/datasets/frames/list';
import { settingsOf } from '@main/domain/augmentation/gan';
import { reportNothing } from '@main/domain/progress';
import { loadGenerator } from '@main/gan/generator';
import { findGan } from '@main/gan/models';
import { objectSourceOf } from '@main/gan/objects/source';
import { survey } from '@main/gan/objects/survey';
import { createObjectTrainer } from '@main/gan/objects/trainer';
import { viewBehind } from '@main/gan/objects/view';
import { findDataset } from '@main/library/datasets/datasets';
import { listSyntheticCrops } from '@main/library/datasets/synthetic';
import { findRecording } from '@main/library/recordings/recordings';
import { fmcwCube } from '@main/signal/fmcw-cube';
import { seededRandom } from '@main/signal/random';
import { pointTargetFrame, tdmRadar } from '@main/simulate/street/point-targets';
import { max, maxIndex, median, range, sum } from 'd3-array';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importScene, sceneFrames, sceneTable } from '../support/labelled-scene';
import { scratchLibrary } from '../support/library';

/** A car of amplitude 2, and a pedestrian of 0.5. */
const movers = [
  { rangeM: 8, velocityMps: 3, azimuthDeg: -20, amplitude: 2, index: 0 },
  { rangeM: 16, velocityMps: -1, azimuthDeg: 25, amplitude: 0.5, index: 1 },
];
const SMALL = { dataset: 'd', width: 4, batchSize: 8 };

async function withDataset(changes = {}) {
  const [scratch, radar] = [scratchLibrary(), tdmRadar({ loops: 32, samples: 64, ...changes })];
  const [frames, table] = [sceneFrames(8, { movers, radar }), sceneTable(range(8), { movers })];
  const recording = await importScene(scratch, frames, table, { radar });
  await scratch.run('dataset create', { name: 'd', from: [recording], detected: 0 });
  return {
    ...scratch,
    removeFiles: () => rmSync(findRecording(scratch.library, recording).source.root, { recursive: true }),
  };
}

test('objects keep their strength, obey the radar equation, and show in both planes and the cube alike', async () => {
  const { library, run, removeFiles } = await withDataset();
  const { model, makesObjects } = await run('gan train', { ...SMALL, steps: 240, learningRate: 0.004 });
  expect(makesObjects).toBe(true);
  const frames = await run('dataset augment', { dataset: 'd', frames: 8, model });
  const objects = augmentedFrames(library, findDataset(library, 'd')).flatMap((frame) => frame.objects);
  const [made, cut] = ['gan', 'cut'].map((kind) => objects.filter(({ origin }) => origin === kind).length);
  expect(frames).toMatchObject({ inserted: made + cut, generated: made });
  expect(Math.min(made, cut)).toBeGreaterThan(2);
  removeFiles();

  const source = await objectSourceOf(library, findGan(library, model));
  async function amplitudeOf(wish) {
    const drawn = await source.draw(Array(40).fill(wish), seededRandom(1));
    expect(drawn[0].box).toMatchObject({ rangeM: wish.rangeM });
    return median(drawn, ({ scatterers }) => Math.sqrt(sum(scatterers, ({ amplitude }) => amplitude ** 2)));
  }
  const gapDb = async (wish, expected) => Math.abs(20 * Math.log10((await amplitudeOf(wish)) / expected));
  expect(await gapDb({ classId: 0, rangeM: 9 }, 2)).toBeLessThan(4);
  expect(await gapDb({ classId: 2, rangeM: 16 }, 0.5)).toBeLessThan(4);
  expect(await gapDb({ classId: 0, rangeM: 26 }, (await amplitudeOf({ classId: 0, rangeM: 13 })) / 4)).toBeLessThan(1);

  await expect(run('gan generate', { model, perClass: 1, rangeM: [5, 500] })).rejects.toThrow('This radar sees from');
  const aim = { rangeM: [12, 12], velocityMps: [-20, -20] };
  const { generated, warnings } = await run('gan generate', { model, perClass: 4, ...aim });
  expect(generated).toBe(8);
  expect(warnings.join()).toContain('car have speeds of 3 to 3 m/s');
  const { crops } = await run('synthetic crops', { dataset: 'd', setId: 2, classId: 0, count: 4 });
  await run('gan remove', { model, yes: true });
  const renderedIds = listSyntheticCrops(library, 1).map(({ cropId }) => cropId);
  const cubes = cubesOf(library, findDataset(library, 'd'), { members: [], renderedIds }, 8, reportNothing);
  const pieces = await Array.fromAsync(cubes.values());
  crops.forEach(({ valuesDb }, index) => {
    const peaks = [0, 1].map((plane) => maxIndex(valuesDb.subarray(4096 * plane + 28 * 64, 4096 * plane + 36 * 64)));
    const top = maxIndex(pieces[index]);
    expect([top >> 6, top % 8]).toEqual([peaks[0] >> 6, (peaks[0] % 64) - 28]);
    expect(Math.abs((peaks[1] % 64) - 32)).toBeLessThanOrEqual(3);
    expect(max(pieces[index]) - max(valuesDb.subarray(28 * 64, 36 * 64))).toBeLessThan(4);
  });
});

test.each([{ loops: 1 }, { txCount: 1, rxCount: 1 }])('a radar with %o gives its one plane', async (changes) => {
  const { library } = await withDataset(changes);
  const dataset = findDataset(library, 'd');
  const data = trainingDataOf(library, dataset);
  const scenery = await survey(
    library,
    dataset,
    { examples: async () => data.labelled, mostSamples: 0 },
    reportNothing,
  );
  const carAmplitudes = scenery.specimens.flatMap(({ classId, scatterers }) =>
    classId === 0 ? scatterers[0].amplitude : [],
  );
  expect(median(carAmplitudes) / 2).toBeCloseTo(1, 0);
  const trainer = await createObjectTrainer(
    { ...data, scenery },
    settingsOf({ preset: 'recommended', seed: 1, width: 2 }),
  );
  await trainer.step();
  const [{ valuesDb }] = await (await loadGenerator(await trainer.generator())).draw([0], seededRandom(1));
  expect(valuesDb.filter(Number.isFinite)).toHaveLength(4096);
});

test('without its files, a dataset trains a GAN of pictures, which takes no range', async () => {
  const { run, removeFiles } = await withDataset();
  removeFiles();
  await run('recording remove', { recording: 1, yes: true });
  const { model, makesObjects, warnings } = await run('gan train', { ...SMALL, steps: 1 });
  expect([makesObjects, warnings[0]]).toEqual([false, expect.stringContaining('could not read the samples')]);
  await expect(run('gan generate', { model, perClass: 1, rangeM: [5, 6] })).rejects.toThrow('draws pictures');
});

test('the box that a crop was cut by is found from the crop, whatever its label says', () => {
  const radar = tdmRadar({ loops: 32, samples: 64 });
  const cube = fmcwCube(radar, pointTargetFrame(radar, movers, seededRandom(1)).iq);
  const box = { ...movers[0], rangeExtentM: 1, azimuthExtentDeg: 31, velocityExtentMps: 3.2 };
  const crop = cutCrop(cube, box);
  const view = viewBehind(crop, cube, { ...box, rangeM: 10, azimuthExtentDeg: 8, velocityExtentMps: 1 });
  expect(max(cutCrop(cube, view).valuesDb, (level, at) => Math.abs(level - crop.valuesDb[at]))).toBeLessThan(1e-3);
});
