import { Cancelled } from '@main/domain/errors';
import { seededRandom } from '@main/signal/random';
import { range } from 'd3-array';
import * as fc from 'fast-check';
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
  const [by, at] = [(await run('user show')).name, expect.any(String)];
  const authors = { madeBy: by, madeAt: at, changedBy: by, changedAt: at };
  expect(verdicts).toEqual([
    { id: 1, frame: 0, rangeM: 3000, velocityMps: 0, verdict: 'target', note: 'faint', ...authors },
  ]);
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
  expect(runs[0].counts).toEqual({ unlisted: 0, unreviewed: 1, target: 1, 'false-alarm': 0, unsure: 0, excluded: 1 });
});

test('a verdict on all that pass a filter is one step, made and undone in short transactions', async () => {
  const scratch = scratchLibrary();
  const { run, library } = scratch;
  const recording = await importScene(scratch, { frameCount: 50 });
  const peaks = range(2000).map((index) => ({ frame: Math.floor(index / 40), rangeM: 320 * (index % 40) }));
  const id = storeRun(library, recording, 50, peaks);
  const counts = async () => (await run('run list')).runs[0].counts;
  const stored = () => library.db.prepare('SELECT count(*) FROM verdicts').pluck().get();
  await run('verdict set', { detections: [1], verdict: 'target' });
  const request = { run: id, rangeM: [0, 12_000], reason: 'clutter' };

  const cancel = ({ fraction }) => (fraction < 0.2 ? Promise.resolve() : Promise.reject(new Cancelled()));
  await expect(run('verdict all', request, cancel)).rejects.toThrow(Cancelled);
  expect(stored()).toBeGreaterThan(300);
  await run('undo');
  expect(await run('verdict all', request)).toEqual({ detections: 50 * 38 - 1 });
  const judged = { target: 1, 'false-alarm': 50 * 38 - 1, unreviewed: 100 };
  expect(await counts()).toMatchObject(judged);

  const undoing = run('undo');
  expect(stored()).toBeGreaterThan(1000);
  expect(stored()).toBeLessThan(50 * 38);
  await undoing;
  expect(await counts()).toMatchObject({ target: 1, unreviewed: 1999 });
  await run('redo');
  expect(await counts()).toMatchObject(judged);
  await run('verdict set', { detections: range(1, 2001), verdict: 'unreviewed' });
  expect(stored()).toBe(0);
});

test('zones exclude exactly what lies in them, as they come and go', async () => {
  const random = seededRandom(1);
  const peaks = range(200).map(() => ({
    rangeM: 500 * random.integer(20),
    velocityMps: 100 * (random.integer(15) - 7),
  }));
  const { run, recording, statuses } = await reviewed(peaks);
  const span = (step, min, max) =>
    fc.tuple(fc.integer({ min, max }), fc.nat(6)).map(([low, size]) => [step * low, step * (low + size)]);
  const [rangeM, velocityMps] = [span(500, 0, 19), span(100, -8, 7)];
  const zone = fc.oneof(fc.record({ rangeM }), fc.record({ velocityMps }), fc.record({ rangeM, velocityMps }));
  const holds = (bounds, peak) =>
    Object.entries(bounds).every(([key, [low, high]]) => peak[key] >= low && peak[key] <= high);
  const expected = (zones) =>
    peaks.map((peak) => (zones.some((bounds) => holds(bounds, peak)) ? 'excluded' : 'unreviewed'));
  await fc.assert(
    fc.asyncProperty(fc.array(zone, { minLength: 1, maxLength: 3 }), async (zones) => {
      const ids = [];
      for (const bounds of zones) ids.push((await run('zone add', { recording, ...bounds })).zone);
      for (const [index, id] of ids.entries()) {
        expect(await statuses()).toEqual(expected(zones.slice(index)));
        await run('zone remove', { recording, ids: [id] });
      }
    }),
    { numRuns: 15 },
  );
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
    ['stretch add', { recording }, 'CPI 2 holds a target'],
    ['stretch add', { recording, firstFrame: 1, lastFrame: 0 }, 'comes after'],
    ['zone add', { recording }, 'cover everything'],
    ['zone add', { recording, azimuthDeg: [0, 5] }, 'no azimuth'],
    ['run queue', { run: first, pfa: 0.1 }, 'down to a Pfa of 1e-2'],
  ]) {
    await expect(run(operation, input)).rejects.toThrow(cause);
  }
  expect(await run('verdict list', { recording })).toEqual(before);
});
