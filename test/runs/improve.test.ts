import { Cancelled } from '@main/domain/errors';
import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { importInterference, LONG_BURSTS, reviewByTruth } from '../support/interference';
import { scratchLibrary } from '../support/library';
import { importScene } from '../support/runs';

// So that the network meets the interference as it is.
const UNAIDED = { blanking: 'off', adaptation: 'off' };
const rateOf = ({ cellsOverThreshold, cellsTested }) => cellsOverThreshold / cellsTested;

test('a target-free stretch restores the Pfa at a site that the model does not know', async () => {
  const scratch = scratchLibrary();
  const { run } = scratch;
  const site = { interference: LONG_BURSTS };
  const recording = await importScene(scratch, { ...site, frameCount: 240 });
  const first = await run('detect', { recordings: [recording], pfa: 1e-3, lastFrame: 19, ...UNAIDED });
  expect(rateOf(first) / 1e-3).toBeGreaterThan(5);
  await expect(run('run fine-tune', { run: first.run })).rejects.toThrow('target-free stretch');

  await run('stretch add', { recording });
  const cancelLate = async ({ stage }) => stage.startsWith('Held-back') && Promise.reject(new Cancelled());
  await expect(run('run fine-tune', { run: first.run }, cancelLate)).rejects.toThrow(Cancelled);
  expect((await run('review models', { recording })).models).toHaveLength(1);

  const version = await run('run fine-tune', { run: first.run });
  expect(version).toMatchObject({ heldBack: { firstFrame: 180, lastFrame: 239 } });
  expect(version.after.measuredPfa.value).toBeLessThan(version.before.measuredPfa.value / 4);
  // 100 false alarms of several cells each, in 180 x 901 cells.
  expect(version.gate.lowestMeasuredPfa).toBeGreaterThan(100 / (180 * 901));
  // The network has learnt the bursts, so its threshold hardly has to move.
  expect(Math.abs(Math.log10(version.gate.formerPfa / 1e-3))).toBeLessThan(1);
  expect((await run('run list')).runs).toHaveLength(1);

  const recordings = [await importScene(scratch, { ...site, frameCount: 240, seed: 2 })];
  const later = await run('detect', { recordings, pfa: 1e-3, model: version.model, ...UNAIDED });
  expect(Math.abs(Math.log2(rateOf(later) / 1e-3))).toBeLessThan(1);

  // The default changes only when asked, and an earlier run keeps the model that it began with.
  const trace = () => run('review trace', { run: first.run, frame: 0, pfa: 1e-3 });
  const [traceBefore, defaultModel] = [
    await trace(),
    async () => (await run('detect', { recordings, lastFrame: 0, ...UNAIDED })).runs[0].model,
  ];
  expect(await defaultModel()).toBe(0);
  await run('transformer use', { model: version.model });
  expect(await defaultModel()).toBe(version.model);
  expect(await trace()).toEqual(traceBefore);

  // The new model outlives the run and the recording that it learnt from.
  const detectAgain = async () => (await run('detect', { recordings, pfa: 1e-3, lastFrame: 9 })).cellsOverThreshold;
  const alarms = await detectAgain();
  await run('recording remove', { recording, withRuns: true });
  expect([await detectAgain(), await defaultModel()]).toEqual([alarms, version.model]);
});

test('fine-tuning on reviewed interference beats raising the threshold', async () => {
  const scratch = scratchLibrary();
  const { run } = scratch;
  const { recording, targets } = await importInterference(scratch, 160, 1);
  const { runs, detections } = await run('detect', {
    recordings: [recording],
    detector: 'rd-transformer,ca-cfar',
    ...UNAIDED,
  });
  const [learned, classical] = runs.map(({ id }) => id);
  await expect(run('run fine-tune', { run: classical })).rejects.toThrow('has no model');
  await expect(run('detect', { recordings: [recording], detector: 'ca-cfar', model: 0 })).rejects.toThrow(
    'takes a model',
  );
  const { attention } = await run('run attention', { detection: detections[0].id });
  expect([attention.length, sum(attention)]).toEqual([10, expect.closeTo(1, 4)]);

  await reviewByTruth(
    run,
    detections.filter((found) => found.run === learned),
    targets,
  );
  const { heldBack, learntFrom, before, after, raised } = await run('run fine-tune', { run: learned, steps: 300 });
  const { verdicts } = await run('verdict list', { recording });
  expect(learntFrom).toBe(
    verdicts.filter(({ frame, verdict }) => verdict === 'false-alarm' && frame < heldBack.firstFrame).length,
  );
  // So few frames settle only the direction; test/bench/review-loop.bench.ts measures how far.
  expect(after.falseAlarms).toBeLessThan(before.falseAlarms / 4);
  expect(after.pd).toBeGreaterThan(before.pd - 0.08);
  expect(after.pd).toBeGreaterThan(raised.pd + 0.05);
});
