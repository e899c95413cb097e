import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cliOn } from '../support/cli';
import { scratchFolder } from '../support/files';

test('the demo runs every main job on the sample project and leaves its results', { timeout: 400_000 }, () => {
  const demo = cliOn(scratchFolder(onTestFinished)).json('demo', '--steps', 5);
  expect(demo.labels).toBeGreaterThan(300);
  expect(demo.generatedCrops).toBe(400);
  expect(demo.runs.map(({ recording, detector }) => `${recording} ${detector}`)).toEqual([
    'street ca-cfar',
    'pulsed rd-transformer',
    'pulsed ca-cfar',
  ]);
  for (const { targets, missed } of demo.runs) expect(targets).toBeGreaterThan(missed);

  expect(demo.files).toEqual(expect.arrayContaining(['crops.npz', 'pulsed-rd-transformer.html', 'street-ca-cfar.csv']));
  const pictures = demo.files.filter((name) => name.endsWith('.png'));
  expect(pictures).toHaveLength(5);
  for (const name of pictures) expect(readFileSync(join(demo.results, name)).toString('latin1', 1, 4)).toBe('PNG');
});
