import { realismVerdict } from '@main/domain/augmentation/realism';
import { reportNothing } from '@main/domain/progress';
import { aucOf, realismOf } from '@main/gan/two-sample';
import { seededRandom } from '@main/signal/random';
import { expect, test } from 'vitest';
import { TOY_SHAPE, toyCrops } from '../support/crops';

const against = (generated) =>
  realismOf({ shape: TOY_SHAPE, real: toyCrops(450, 1), generated, steps: 40 }, seededRandom(1), reportNothing);

test('the AUC counts the pairs that are in order, and ties as half', () => {
  expect(aucOf([10, 2, 3], [3, 11])).toBe(4.5 / 6);
});

test('crops of the same kind pass, smoothed ones do not, and a few say nothing', async () => {
  const others = toyCrops(450, 2);
  expect(realismVerdict(await against(others)).headline).toContain('pass for real');
  const smoothed = await against(
    others.map(({ classId, valuesDb }) => ({
      classId,
      valuesDb: valuesDb.map((level, at) => (level + (valuesDb[at - 1] ?? level)) / 2),
    })),
  );
  expect(smoothed.auc).toBeGreaterThan(0.9);
  expect(Math.abs(smoothed.floorAuc - 0.5)).toBeLessThan(0.12);
  expect(smoothed.figure.name).toContain('roughness');
  expect(await against(others.slice(0, 30))).toBeUndefined();
});
