import { balancedAccuracyOf, confusionOf } from '@main/classify/accuracy';
import { BATCH_SIZE, batchesOf } from '@main/classify/batches';
import { classifyOnce } from '@main/classify/classifier';
import { COMMITTEE, PLAIN } from '@main/classify/network';
import { trainClassifier } from '@main/classify/train';
import { unstack } from '@main/datasets/batches';
import { expect, test } from 'vitest';
import { TOY_SHAPE, toyCrops } from '../support/crops';

test.each([
  ['one network', PLAIN],
  ['a committee', COMMITTEE],
])('%s learns classes by their library ids, and repeats from its seed', async (_, members) => {
  const train = () => trainClassifier(toyCrops(60, 1), { shape: TOY_SHAPE, seed: 1, steps: 120, members });
  const trained = await train();
  const unseen = toyCrops(150, 2);
  const guesses = await classifyOnce(trained, unseen);
  expect(trained.classIds).toEqual([0, 2, 3]);
  expect(balancedAccuracyOf(confusionOf(trained.classIds, unseen, guesses))).toBeGreaterThan(0.95);
  expect(guesses[0].probabilities.reduce((a, b) => a + b)).toBeCloseTo(1, 5);
  expect(await classifyOnce(await train(), unseen)).toEqual(guesses);
});

test('taught crops keep their levels, leave half of a batch to the real ones, and need not have every class', async () => {
  const cells = TOY_SHAPE.rows * TOY_SHAPE.columns;
  const taught = Array(2000).fill({ classId: 0, valuesDb: new Float32Array(cells).fill(7) });
  const diet = { examples: toyCrops(9, 1), taught, augment: true };
  const batches = await Array.fromAsync(batchesOf(diet, { shape: TOY_SHAPE, seed: 1, steps: 50 }));
  const crops = batches.flatMap(({ cropsDb }) => unstack(cropsDb, BATCH_SIZE));
  const drawnTaught = crops.filter((crop) => crop[0] > 0);
  expect(drawnTaught.every((crop) => crop.every((levelDb) => levelDb === 7))).toBe(true);
  expect(drawnTaught.length / crops.length).toBeCloseTo(1 / 2 / 3, 1);
  expect(batches.flatMap(({ classIds }) => classIds).filter((id) => id === 0).length / crops.length).toBeCloseTo(
    1 / 3,
    1,
  );
});

test('balanced accuracy weighs classes equally and skips those without crops', () => {
  const of = (ids) => ids.map((classId) => ({ classId }));
  const confusion = confusionOf([0, 2, 3], of([0, 0, 0, 0, 2, 2]), of([0, 0, 0, 0, 2, 3]));
  expect(confusion).toEqual([
    [4, 0, 0],
    [0, 1, 1],
    [0, 0, 0],
  ]);
  expect(balancedAccuracyOf(confusion)).toBe(0.75);
});
