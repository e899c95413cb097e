import { expect, test } from 'vitest';
import { scratchLibrary } from '../support/library';
import { detectionsIn, importScene, storeRun } from '../support/runs';

async function reviewed(peaks) {
  const scratch = scratchLibrary();
  const recording = await importScene(scratch, { frameCount: 4 });
  const add = (others) => storeRun(scratch.library, recording, 4, others);
  const first = add(peaks);
  const statuses = async (id = first) => (await detectionsIn(scratch.run, id)).map(({ status }) => status);
  const ids = (await detectionsIn(scratch.run, first)).map(({ id }) => id);
  return { ...scratch, recording, add, first, statuses, ids };
}

test('a verdict holds within one resolution cell, in earlier and later runs, and outlives its run', async () => {
  const { run, add, first, statuses, ids } = await reviewed([{ rangeM: 3000, velocityMps: 700 }]);
  const around = [
    { rangeM: 3140, velocityMps: 560 },
    { rangeM: 3160, velocityMps: 700 },
    { rangeM: 3000, velocityMps: 540 },
    { rangeM: 3000, velocityMps: -720 }, // 79 m/s away, across the Doppler limit of 749.5 m/s
    { rangeM: 3000, velocityMps: 700, frame: 1 },
  ];
  const expected = ['false-alarm', 'unreviewed', 'unreviewed', 'false-alarm', 'unreviewed'];
  const earlier = add(around);
  await run('verdict set', { detections: ids, reason: 'clutter', note: 'mast' });
  expect(await statuses(earlier)).toEqual(expected);

  await run('run remove', { run: first });
  const later = add(around);
  expect(await statuses(later)).toEqual(expected);
  expect((await detectionsIn(run, later))[0]).toMatchObject({ reason: 'clutter', note: 'mast' });
});

test('a second opinion revises the verdict, keeps its note and drops its reason', async () => {
  const { run, recording, add, ids } = await reviewed([{ rangeM: 3000 }]);
  await run('verdict set', { detections: ids, reason: 'noise', note: 'faint' });
  const [twin] = await detectionsIn(run, add([{ rangeM: 3050 }]));
  await run('verdict set', { detections: [twin.id], verdict: 'target' });
  const { verdicts } = await run('verdict list', { recording });
  expect(verdicts).toEqual([{ id: 1, frame: 0, rangeM: 3000, velocityMps: 0, verdict: 'target', note: 'faint' }]);
});

test('bulk verdicts, clearing, zones and stretches are each one step of undo and redo', async () => {
  const peaks = [{ rangeM: 1000 }, { rangeM: 5000, frame: 1 }, { rangeM: 9000, frame: 2 }];
  const { run, recording, statuses, ids } = await reviewed(peaks);
  const steps = [
    ['verdict set', { detections: ids.slice(0, 2), verdict: 'unsure' }, ['unsure', 'unsure', 'unreviewed']],
    ['verdict set', { detections: [ids[0]], verdict: 'target' }, ['target', 'unsure', 'unreviewed']],
    ['stretch add', { recording, firstFrame: 1 }, ['target', 'unsure', 'false-alarm']],
    ['verdict set', { detections: [ids[1]], verdict: 'unreviewed' }, ['target', 'false-alarm', 'false-alarm']],
    ['zone add', { recording, rangeM: [10_000, 8000] }, ['target', 'false-alarm', 'excluded']],
    ['stretch remove', { recording, ids: [1] }, ['target', 'unreviewed', 'excluded']],
  ];
  const states = [await statuses()];
  for (const [operation, input, expected] of steps) {
    await run(operation, input);
    expect(await statuses()).toEqual(expected);
    states.push(expected);
  }
  for (const [direction, passed] of [
    ['undo', states.toReversed()],
    ['redo', states],
  ]) {
    for (const expected of passed.slice(1)) {
      await run(direction);
      expect(await statuses()).toEqual(expected);
    }
  }
  const { runs } = await run('run list', { recording });
  expect(runs[0].counts).toEqual({ unreviewed: 1, target: 1, 'false-alarm': 0, unsure: 0, excluded: 1 });
});

test('bad input is refused with its cause, and changes nothing', async () => {
  const { run, recording, first, ids } = await reviewed([{ rangeM: 3000 }]);
  await run('verdict missed', { recording, frame: 2, rangeM: 7000, velocityMps: 0 });
  const before = await run('verdict list', { recording });
  for (const [operation, input, cause] of [
    ['verdict set', { detections: [...ids, 99], verdict: 'target' }, 'no detection 99'],
    ['verdict set', { detections: ids }, 'Give a verdict'],
    ['verdict set', { detections: ids, verdict: 'target', reason: 'noise' }, 'Only a false alarm'],
    ['verdict missed', { recording, frame: 4, rangeM: 1, velocityMps: 0 }, 'no frame 4'],
    ['verdict missed', { recording, frame: 0, rangeM: 1e5, velocityMps: 0 }, 'outside'],
    ['verdict remove', { recording, ids: [1, 2] }, 'no verdict 2'],
    ['stretch add', { recording }, 'Frame 2 holds a target'],
    ['stretch add', { recording, firstFrame: 1, lastFrame: 0 }, 'comes after'],
    ['zone add', { recording }, 'cover everything'],
    ['zone add', { recording, azimuthDeg: [0, 5] }, 'no azimuth'],
    ['run queue', { run: first, pfa: 0.1 }, 'down to a Pfa of 1e-2'],
  ]) {
    await expect(run(operation, input)).rejects.toThrow(cause);
  }
  expect(await run('verdict list', { recording })).toEqual(before);
});
