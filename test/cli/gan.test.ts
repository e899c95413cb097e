import { cropReader, digestOf } from '@main/library/crops';
import { listSyntheticCrops } from '@main/library/datasets/synthetic';
import { groups } from 'd3-array';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cliOn } from '../support/cli';
import { addCropSet, toyCrops } from '../support/crops';
import { hasNumpy, hasRealData, radDarFolder, runPython, scratchFolder } from '../support/files';
import { scratchLibrary } from '../support/library';

test.runIf(hasRealData() && hasNumpy())('RAD-DAR goes from a folder to a dataset, a GAN and an .npz', () => {
  const folder = scratchFolder(onTestFinished);
  const { json, raw } = cliOn(join(folder, 'library'));
  const { recording } = json('import', radDarFolder());
  const { dataset, counts } = json('dataset', 'create', 'few', '--from', recording, '--labelled-per-class', 50);
  expect(Object.values(counts.train)).toEqual([50, 50, 50]);
  expect(Math.min(...Object.values(counts.val), ...Object.values(counts.test))).toBeGreaterThan(300);

  expect(raw('gan', 'train', 'few', '--minutes', 1, '--epochs', 1).status).toBe(2);
  const { model, steps } = json('gan', 'train', 'few', '--minutes', 0.1);
  expect(steps).toBeGreaterThan(0);
  expect(json('gan', 'generate', model, '--per-class', 20).generated).toBe(60);

  const out = join(folder, 'few.npz');
  const { real, synthetic } = json('export', dataset, '--format', 'npz', '--out', out);
  const read = runPython(
    `d = np.load(sys.argv[1])
takes = [set(d['group'][d['split'] == split]) for split in ('train', 'val', 'test')]
print(json.dumps([d['x'].shape, bool(np.isfinite(d['x']).all()), sum(map(len, takes)) - len(set(d['group'])),
  d['split'][d['synthetic']].tolist()]))`,
    out,
  );
  expect(read).toEqual([[real + synthetic, 1, 11, 61], true, 0, Array(60).fill('train')]);
});

test('crops that several threads generate are those that one does', async () => {
  const { folder, library, run } = scratchLibrary();
  addCropSet(library, 'toys', toyCrops(150, 1));
  await run('dataset create', { name: 'toys', from: ['toys'] });
  const { model } = await run('gan train', { dataset: 'toys', width: 2, steps: 60 });
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const threads of ['1', '2']) {
    vi.stubEnv('RADARDESK_THREADS', threads);
    cliOn(join(folder, 'library')).json('gan', 'generate', model, '--per-class', 700, '--seed', 1);
  }
  const readCrop = cropReader(library);
  const [alone, together] = groups(listSyntheticCrops(library, 1), ({ setId }) => setId).map(([, crops]) =>
    crops.map(({ cropId }) => digestOf(readCrop(cropId))),
  );
  expect(new Set(alone).size).toBe(2100);
  expect(together).toEqual(alone);
});

test('classifiers that train side by side score as those that train one after the other', async () => {
  const { folder, library, run } = scratchLibrary();
  addCropSet(library, 'toys', toyCrops(150, 1));
  await run('dataset create', { name: 'toys', from: ['toys'] });
  const { model } = await run('gan train', { dataset: 'toys', width: 2, steps: 10 });
  onTestFinished(() => void vi.unstubAllEnvs());
  const [alone, together] = ['1', '2'].map((threads) => {
    vi.stubEnv('RADARDESK_THREADS', threads);
    return cliOn(join(folder, 'library')).json(
      'gan',
      'evaluate',
      model,
      '--seeds',
      2,
      '--steps',
      100,
      '--per-class',
      20,
    );
  });
  expect(together).toEqual(alone);
  expect(together.balancedAccuracy.real).toBeGreaterThan(0.9);
});
