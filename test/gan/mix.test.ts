import { findGan } from '@main/gan/models';
import { adviceFrom, bestMix } from '@main/gan/mix';
import { listMembers } from '@main/library/datasets/datasets';
import { updateModel } from '@main/library/models';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addCropSet, toyCrops } from '../support/crops';
import { scratchLibrary } from '../support/library';

const armsOf = (scores) => Object.entries(scores).map(([name, validation]) => ({ name, validation }));

const HARMED = armsOf({
  real: [0.8, 0.81, 0.79],
  classical: [0.9, 0.91, 0.89],
  gan: [0.86, 0.88, 0.84],
  both: [0.879, 0.89, 0.871],
  pseudoLabels: [0.99, 0.99, 0.99],
});

test('the best mix is one that can be exported, the leanest of equals, and none without validation', () => {
  expect(bestMix(HARMED)).toBe('classical');
  expect(bestMix(armsOf({ real: [0.9, 0.9], classical: [1, 1], gan: [1, 1], both: [1, 1] }))).toBe('classical');
  expect(bestMix([{ name: 'real' }, { name: 'both' }])).toBeUndefined();
});

test.each([
  [['gan', 'classical'], true, "2.0 points better without the GAN's crops"],
  [['gan', 'gan'], false, 'Real + classical did best, by 4.0 points'],
  [['classical'], false, 'holds the mix that did best'],
  [[], false, 'Real + classical did best, by 10.0 points'],
])('an export of %j does harm: %s', (origins, isHarmful, words) => {
  expect(adviceFrom(HARMED, origins)).toEqual({ isHarmful, text: expect.stringContaining(words) });
});

test('a loss that the seeds disagree on is not called harm', () => {
  const arms = armsOf({ real: [0.8, 0.8], classical: [0.9, 0.86], gan: [0.8, 0.8], both: [0.85, 0.88] });
  expect(adviceFrom(arms, ['classical', 'gan']).isHarmful).toBe(false);
});

test('the advice follows the attached sets, and owes nothing to the test crops', async () => {
  const { folder, library, run } = scratchLibrary();
  addCropSet(library, 'toys', toyCrops(150, 1));
  const { dataset } = await run('dataset create', { name: 'toys', from: ['toys'] });
  const advice = async () => (await run('dataset advice', { dataset })).advice;
  expect(await advice()).toBeUndefined();
  const { model } = await run('gan train', { dataset, width: 2, steps: 2 });
  await run('gan generate', { model, perClass: 2 });
  expect((await advice()).text).toContain('No evaluation');

  async function validated() {
    const { arms, recommended } = await run('gan evaluate', { model, seeds: 2, steps: 10, perClass: 10 });
    expect(recommended).toBe(bestMix(arms));
    return arms.map(({ validation }) => validation);
  }
  const before = await validated();
  for (const { cropId } of listMembers(library, dataset).filter(({ split }) => split === 'test'))
    library.db.prepare('UPDATE crops SET valuesDb = zeroblob(length(valuesDb)) WHERE id = ?').run(cropId);
  expect(await validated()).toEqual(before);

  updateModel(library, model, { ...findGan(library, model).details, evaluation: { arms: HARMED } });
  await run('dataset augment', { dataset, perClass: 2 });
  expect((await advice()).isHarmful).toBe(true);
  expect(await run('export', { dataset, out: join(folder, 'crops.npz') })).toMatchObject({
    synthetic: 12,
    warnings: [(await advice()).text],
  });
  await run('synthetic remove', { set: 1 });
  expect((await advice()).isHarmful).toBe(false);
});
