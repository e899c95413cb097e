// How much of a training goes on making its samples. It prints the table of docs/measurements/speed.md.
import { runInProcess } from '@main/jobs/run-in-process';
import { sum } from 'd3-array';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { addCropSet, toyCrops } from '../support/crops';
import { scratchLibrary } from '../support/library';
import { printTable, rounded } from './timing';

const ENTRY = join(import.meta.dirname, 'timed-job.js');
const rows = [];

afterAll(() =>
  printTable([['Training', 'Step (ms)', 'Its samples (ms)', 'Scenes (s)', 'Whole job (s)', 'Share (%)'], ...rows]),
);

/** Runs a job as either door does. Gives its trainings' steps, and the seconds spent on simulating before them. */
async function timed({ folder }, operation, input) {
  let [stage, sinceMs, scenesS] = ['', 0, 0];
  function onProgress(progress) {
    if (/simulating/i.test(stage)) scenesS += (performance.now() - sinceMs) / 1000;
    [stage, sinceMs] = [progress.stage, performance.now()];
  }
  const startMs = performance.now();
  const request = { libraryFolder: join(folder, 'library'), operation, input };
  const { failure, trainings } = await runInProcess(
    request,
    { signal: new AbortController().signal, onProgress },
    ENTRY,
  );
  expect(failure).toBeUndefined();
  const steps = trainings.map(({ steps: count, engineMs, gaps, betweenMs }) => {
    return { count, samplesMs: betweenMs / gaps, stepMs: engineMs / count + betweenMs / gaps };
  });
  return { steps, scenesS, seconds: (performance.now() - startMs) / 1000 };
}

/** A GAN trains for as long as it is given, so its share is that of a step. */
function addStepRow(title, { stepMs, samplesMs }) {
  rows.push([title, rounded(stepMs), rounded(samplesMs, 2), '', '', Math.round((100 * samplesMs) / stepMs)]);
}

function addJobRow(title, { steps, scenesS, seconds }) {
  const samplesS = scenesS + sum(steps, ({ count, samplesMs }) => count * samplesMs) / 1000;
  const times = [rounded(steps[0].stepMs), rounded(steps[0].samplesMs, 2), rounded(scenesS, 2), rounded(seconds)];
  rows.push([title, ...times, Math.round((100 * samplesS) / seconds)]);
}

test.each([
  [{ planes: 1, rows: 11, columns: 61 }, 4],
  [{ planes: 2, rows: 64, columns: 64 }, 1],
])('GANs on crops of %o', async (shape, pace) => {
  const scratch = scratchLibrary();
  const recording = addCropSet(scratch.library, 'Crops', toyCrops(210, 1, shape), shape);
  const { dataset } = await scratch.run('dataset create', { name: 'Crops', from: [recording] });
  const size = Object.values(shape).join(' x ');
  for (const [preset, count] of Object.entries({ recommended: 60, gan: 12, cgan: 12, dcgan: 12 })) {
    const { steps } = await timed(scratch, 'gan train', { dataset, preset, steps: pace * count });
    if (preset === 'recommended') addStepRow(`The teacher, ${size}`, steps[0]);
    addStepRow(`\`${preset}\`, ${size}`, steps[1]);
  }
});

test('transformer train', async () => {
  addJobRow('`transformer train`', await timed(scratchLibrary(), 'transformer train', {}));
});

test('the raw preset', async () => {
  const { steps } = await timed(scratchLibrary(), 'transformer train', {
    preset: 'raw',
    epochs: 1,
    calibrationCells: 2000,
  });
  addStepRow('`transformer train --preset raw`', steps[0]);
});
