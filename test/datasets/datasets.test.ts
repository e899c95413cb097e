import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Cancelled } from '@main/domain/errors';
import { expect, test } from 'vitest';
import { addCropSet, toyCrops } from '../support/crops';
import { hasNumpy, runPython } from '../support/files';
import { scratchLibrary } from '../support/library';

async function toyDataset(settings = {}) {
  const scratch = scratchLibrary();
  const crops = toyCrops(300, 1);
  addCropSet(scratch.library, 'toys', crops);
  return {
    ...scratch,
    crops,
    created: await scratch.run('dataset create', { name: 'd', from: ['toys'], ...settings }),
  };
}

test('labels are hidden in the training split only', async () => {
  const { created } = await toyDataset({ labelledPerClass: 5 });
  const each = (count) => ({ car: count, pedestrian: count, truck: count });
  expect(created).toMatchObject({ counts: { train: each(5), val: each(10), test: each(20) }, unlabelled: 195 });
});

test('wrong requests say why, and leave nothing behind', async () => {
  const { library, run } = await toyDataset();
  const large = { planes: 2, rows: 16, columns: 16 };
  addCropSet(library, 'large', toyCrops(3, 2, large), large);
  await expect(run('dataset create', { name: 'd', from: ['toys'] })).rejects.toThrow('already a dataset');
  await expect(run('dataset create', { name: 'e', from: ['toys', 'large'] })).rejects.toThrow('2 x 16 x 16');
  await expect(run('dataset create', { name: 'e', from: [1], testFrom: [1] })).rejects.toThrow('to train on');
  await expect(run('dataset augment', { dataset: 'd' })).rejects.toThrow('--per-class');
  expect((await run('dataset list')).datasets).toHaveLength(1);
});

test('a dataset can take one plane, and outlives its recording', async () => {
  const { library, run } = scratchLibrary();
  const shape = { planes: 2, rows: 4, columns: 4 };
  const [crop] = toyCrops(1, 1, shape);
  addCropSet(library, 'one', [crop], shape);
  await run('dataset create', { name: 'd', from: ['one'], plane: 'range-azimuth' });
  library.db.exec('DELETE FROM recordings');
  const { samples } = await run('dataset samples', { dataset: 'd', perClass: 1 });
  expect(samples).toEqual([{ classId: 0, valuesDb: crop.valuesDb.slice(16) }]);
});

test('balancing fills the smaller classes, counting what is there already', async () => {
  const { library, run } = scratchLibrary();
  addCropSet(
    library,
    'toys',
    toyCrops(300, 1).filter(({ classId }, index) => classId === 0 || index % 2),
  );
  const { counts } = await run('dataset create', { name: 'd', from: ['toys'] });
  const made = await run('dataset augment', { dataset: 'd', balance: true });
  expect(made.counts.truck).toBe(counts.train.car - counts.train.truck);
  expect((await run('dataset augment', { dataset: 'd', balance: true })).generated).toBe(0);
});

test.runIf(hasNumpy())('NumPy reads the export: real values unchanged, synthetic crops in training only', async () => {
  const { folder, run, crops } = await toyDataset();
  await run('dataset augment', { dataset: 'd', perClass: 4 });
  const [first] = (await run('synthetic crops', { dataset: 'd', setId: 1, classId: 0, count: 1 })).crops;
  await run('synthetic reject', { crops: [first.cropId] });
  const out = join(folder, 'toys.npz');
  expect(await run('export', { dataset: 'd', out })).toMatchObject({ path: out, real: 300, synthetic: 11 });
  const read = runPython(
    `d = np.load(sys.argv[1])
print(json.dumps([d['x'].shape, str(d['x'].dtype), d['x'][1].ravel().tolist(), str(d['classes'][d['y'][1]]),
  sorted(set(d['split'][d['synthetic']].tolist()))]))`,
    out,
  );
  expect(read).toEqual([[311, 1, 8, 15], 'float32', [...crops[1].valuesDb], 'pedestrian', ['train']]);
  await expect(run('export', { dataset: 'd', out })).rejects.toThrow('already exists');
});

test('a cancelled export leaves no file', async () => {
  const { folder, run } = await toyDataset();
  const cancelLater = async ({ fraction }) => {
    if (fraction > 0.5) throw new Cancelled();
  };
  await expect(run('export', { dataset: 'd', out: join(folder, 'toys.npz') }, cancelLater)).rejects.toThrow(Cancelled);
  expect(readdirSync(folder)).toEqual(['library']);
});
