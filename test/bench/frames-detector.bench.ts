// Whether augmented frames help a detector that has few labelled ones. All the streets are simulated.
import { reportNothing } from '@main/domain/progress';
import { writeRecordingFolder } from '@main/formats/writing/recording-folder';
import { simulateStreet } from '@main/simulate/street/street';
import { greatest, mean, range, rollup } from 'd3-array';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchLibrary } from '../support/library';
import { runPeer, TORCH_PYTHON } from './peers';

const STREET = {
  radar: { samples: 64, loops: 32 },
  framePeriodS: 1.3,
  hasCrossings: true,
  hasMultipath: true,
  hasFlaws: true,
};
const COLUMNS = [
  'frame',
  'class',
  'track',
  'rangeM',
  'azimuthDeg',
  'velocityMps',
  'rangeExtentM',
  'azimuthExtentDeg',
  'velocityExtentMps',
];
const TRAINING = { streets: 2, frames: 6 };
const HELD_OUT = { streets: 6, frames: 12 };
const AUGMENTED_FRAMES = 400;
const FLOOR_POINTS = 5;
/** The better of each arm's two lengths on the validation streets. */
const STEPS = { flips: 200, augmented: 600 };

/** Exports a dataset of streets that no other `first` seed shares, and scores each of `jobs` on it. */
async function score(first, jobs) {
  const { folder, run } = scratchLibrary();
  async function record(seed, frameCount) {
    const [street, path] = [simulateStreet({ ...STREET, seed, frameCount }), join(folder, `street-${seed}`)];
    await writeRecordingFolder(path, { description: street.description, frame: street.frame }, reportNothing);
    const rows = range(frameCount).flatMap((frame) =>
      street.truth(frame).map((object) => COLUMNS.map((key) => object[key])),
    );
    writeFileSync(join(path, 'labels.csv'), [COLUMNS, ...rows].join('\n'));
    return (await run('import', { path })).recording;
  }
  const [from, testFrom] = [[], []];
  for (const street of range(TRAINING.streets)) from.push(await record(first + street, TRAINING.frames));
  for (const street of range(HELD_OUT.streets)) testFrom.push(await record(first + 10 + street, HELD_OUT.frames));
  await run('dataset create', { name: 'few', from, testFrom, detected: 0 });
  await run('dataset augment', { dataset: 'few', frames: AUGMENTED_FRAMES });
  const { path } = await run('export', { dataset: 'few', format: 'frames', out: join(folder, 'frames') });
  const { frames } = JSON.parse(readFileSync(join(path, 'manifest.json'), 'utf8'));
  console.log(
    `Streets from ${first}:`,
    rollup(
      frames,
      ({ length }) => length,
      ({ split, isSynthetic }) => (isSynthetic ? 'augmented' : split),
    ),
  );
  const results = runPeer(
    TORCH_PYTHON,
    join(import.meta.dirname, 'frames_detector.py'),
    path,
    ...jobs.map((job) => `${job}:${first}`),
  );
  console.table(results);
  return results;
}

test('validation streets: how long each arm should train', async () => {
  const results = await score(100, ['flips:200', 'flips:600', 'augmented:200', 'augmented:600']);
  for (const [arm, steps] of Object.entries(STEPS))
    expect(
      greatest(
        results.filter((result) => result.arm === arm),
        ({ mAP }) => mAP,
      ).steps,
    ).toBe(steps);
});

test('test streets: augmented frames against flips alone', async () => {
  const gains = [];
  for (const first of [200, 300, 400]) {
    const [flips, augmented] = await score(
      first,
      Object.entries(STEPS).map((job) => job.join(':')),
    );
    gains.push(augmented.mAP - flips.mAP);
  }
  console.log(`Gain: ${mean(gains).toFixed(1)} points of mAP`);
  expect(mean(gains)).toBeGreaterThan(FLOOR_POINTS);
});
