import { listMembers } from '@main/library/datasets/datasets';
import { seededRandom } from '@main/signal/random';
import { pointTargetFrame, tdmRadar } from '@main/simulate/street/point-targets';
import { pseudoLabelsOf } from '@main/gan/teacher';
import { trainClassifier } from '@main/classify/train';
import { rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { TOY_SHAPE, toyCrops } from '../support/crops';
import { scratchLibrary } from '../support/library';
import { writeFrames } from '../support/recordings';

const SOURCE_IS_TRUSTED_MS = 1100;
const WALKER = { rangeM: 6, azimuthDeg: 10, velocityMps: 1.5, amplitude: 1 };
const STRANGER = { rangeM: 15, azimuthDeg: -20, velocityMps: -3, amplitude: 1 };

async function labelledRecording({ run, folder }, seed) {
  const [radar, random] = [tdmRadar(), seededRandom(seed)];
  const path = await writeFrames(
    folder,
    radar,
    [0, 1, 2].map(() => pointTargetFrame(radar, [WALKER, STRANGER], random)),
  );
  const { recording } = await run('import', { path });
  for (const frame of [0, 1]) await run('label add', { recording, frame, class: 'pedestrian', ...WALKER });
  return { recording, path };
}

test('objects that nobody labelled join the training split, but never from a test recording', async () => {
  const scratch = scratchLibrary();
  const [training, testing] = [await labelledRecording(scratch, 1), await labelledRecording(scratch, 2)];
  const request = { from: [training.recording], testFrom: [testing.recording] };
  const { dataset } = await scratch.run('dataset create', { name: 'd', ...request });
  const detected = listMembers(scratch.library, dataset).filter(({ origin }) => origin === 'detected');
  expect(detected).toMatchObject(Array(4).fill({ recordingId: training.recording, split: 'train', classId: null }));
});

test('labels make a dataset even when their source is gone', async () => {
  const scratch = scratchLibrary();
  const { recording, path } = await labelledRecording(scratch, 1);
  rmSync(path, { recursive: true });
  await setTimeout(SOURCE_IS_TRUSTED_MS);
  const { counts, warnings } = await scratch.run('dataset create', { name: 'd', from: [recording] });
  expect(counts.train).toEqual({ pedestrian: 2 });
  expect(warnings.at(-1)).toContain('not searched');
});

test('detections of a class that nobody labelled are not forced into another', async () => {
  const labelled = toyCrops(90, 1).filter(({ classId }) => classId !== 3);
  const teacher = await trainClassifier(labelled, { shape: TOY_SHAPE, seed: 1, steps: 100 });
  const adoptedOf = async (wanted) => {
    const unlabelled = toyCrops(90, 2).flatMap((crop) =>
      crop.classId === wanted ? { ...crop, isDetected: true } : [],
    );
    return (await pseudoLabelsOf({ labelled, unlabelled }, teacher)).length;
  };
  expect(await adoptedOf(2)).toBeGreaterThan(15);
  expect(await adoptedOf(3)).toBeLessThan(3);
});
