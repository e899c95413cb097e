import { fromBinary } from '@bufbuild/protobuf';
import { loadModel } from '@main/learning';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ModelProtoSchema } from 'onnx-buf';
import { expect, test } from 'vitest';
import { addCropSet, toyCrops } from '../support/crops';
import { scratchLibrary } from '../support/library';

async function toyDataset() {
  const scratch = scratchLibrary();
  addCropSet(scratch.library, 'toys', toyCrops(60, 1));
  await scratch.run('dataset create', { name: 'toys', from: ['toys'] });
  return scratch;
}

test("a sweep trains every mix, keeps its samples, and knows the paper's figure for the paper's trials", async () => {
  const { run } = await toyDataset();
  const grid = { grid: 'table-3', presets: ['cgan'], dropouts: [0.75], flipFactors: [0.1, 0.2] };
  const { sweep, results } = await run('sweep run', { dataset: 'toys', ...grid, epochs: 2, width: 2 });
  expect(results.map(({ flipFactor, paperScore }) => [flipFactor, paperScore])).toEqual([
    [0.1, 0.8728],
    [0.2, undefined],
  ]);
  for (const { generator, discriminator, combined, kid } of results) {
    expect(combined).toBeCloseTo(1 - 2 * Math.max(Math.abs(generator - 0.5), Math.abs(discriminator - 0.5)));
    expect(kid).toBeGreaterThan(0);
  }
  expect((await run('sweep samples', { sweep, trial: 1 })).samples[0]).toHaveLength(8 * 15);
  expect((await run('sweep list', { dataset: 'toys' })).sweeps).toMatchObject([{ id: sweep, trialCount: 2 }]);
});

test("a GAN's generator and classifier export as ONNX files that run and name their classes", async () => {
  const { folder, run } = await toyDataset();
  const { model } = await run('gan train', { dataset: 'toys', steps: 2, width: 2 });
  for (const classifier of [false, true]) {
    const { path, classes } = await run('model export', { model, classifier, out: join(folder, `${classifier}.onnx`) });
    const { graph, metadataProps } = fromBinary(ModelProtoSchema, readFileSync(path));
    expect(graph.output.map(({ name }) => name)).toContain(classifier ? 'probabilities' : 'cropsDb');
    expect(JSON.parse(metadataProps.find(({ key }) => key === 'classes').value)).toEqual(classes);
    expect(classes[0]).toEqual({ id: 0, name: 'car' });
    await (await loadModel(readFileSync(path))).dispose();
  }
});
