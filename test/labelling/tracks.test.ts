import { turnOf, valueAt } from '@main/domain/axis';
import { cubeAxes } from '@main/signal/rad-cube';
import { maxIndex, range } from 'd3-array';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchLibrary } from '../support/library';
import { movingPoints, placeAt, SMALL_RADAR } from '../support/moving-points';
import { importFrames } from '../support/recordings';

const walker = { rightM: 2, forwardM: 8, rightMps: 0, forwardMps: 1.5, missing: [3, 4] };
const fastCar = { rightM: -3, forwardM: 36, rightMps: 0, forwardMps: -20 };
const { frames } = movingPoints([walker, fastCar], { frameCount: 12 });

async function withStreet() {
  const { library, run, folder } = scratchLibrary();
  const recording = await importFrames(run, folder, SMALL_RADAR, frames);
  const labels = async (trackId) => (await run('label list', { trackId })).labels;
  const add = (mover, frame, name) => {
    const { rangeM, azimuthDeg } = placeAt(mover, frame / 10);
    return run('label add', { recording, frame, class: name, rangeM, azimuthDeg, snap: true });
  };
  const follow = async (...what) => (await run('track follow', { labels: [(await add(...what)).label] })).tracks[0];
  return { library, run, folder, recording, labels, add, follow };
}

test('following labels every frame, unconfirmed, and is one step to undo', async () => {
  const { run, labels, follow } = await withStreet();
  const { track, ...result } = await follow(walker, 6, 'pedestrian');
  expect(result).toMatchObject({ added: 11, firstFrame: 0, lastFrame: 11, back: 'end', forward: 'end' });
  const made = await labels();
  expect(made.map(({ origin }) => origin[0]).join('')).toBe('sssiispsssss');
  expect(made.filter(({ isConfirmed }) => isConfirmed).map(({ frame }) => frame)).toEqual([6]);
  for (const { frame, rangeM } of made) expect(rangeM).toBeCloseTo(placeAt(walker, frame / 10).rangeM, 1);

  await run('track confirm', { track, firstFrame: 2, lastFrame: 8 });
  expect((await labels()).filter(({ isConfirmed }) => isConfirmed).map(({ frame }) => frame)).toEqual(range(2, 9));
  await run('undo');
  await run('undo');
  expect(await labels()).toMatchObject([{ frame: 6, trackId: undefined }]);
  await run('redo');
  expect(await labels()).toEqual(made);
});

test.each([false, true])(
  'a fast car gets its true speed in every label and in its strip (found first: %s)',
  async (isFound) => {
    const { run, recording, labels, follow } = await withStreet();
    if (isFound) expect(await run('track find', { recording })).toMatchObject({ found: 2, unlabelled: [{}, {}] });
    const { track } = await follow(fastCar, 5, 'car');
    expect((await labels()).map(({ velocityMps }) => Math.round(velocityMps))).toEqual(Array(12).fill(-20));
    expect((await run('track list', { recording })).unlabelled).toHaveLength(isFound ? 1 : 0);
    const { rows, columns, valuesDb } = (await run('track show', { track })).microDoppler;
    const spectrum = range(rows.length).map((row) => valuesDb[row * columns.length + 7]);
    expect(Math.abs(valueAt(rows, maxIndex(spectrum)) - placeAt(fastCar, 0.7).velocityMps)).toBeLessThan(rows.step);
  },
);

test.each([
  ['its track is followed on', 4, true],
  ['it is followed from its last frame', 9, false],
])('a lost object does not leap to one whose folded speed is the same, when %s', async (_, frame, isFollowedOn) => {
  const turnMps = turnOf(cubeAxes(SMALL_RADAR).velocity);
  const leaver = { rightM: 0, forwardM: 25, rightMps: 0, forwardMps: 3, missing: range(10, 18) };
  // It appears where the first would be by then, had its speed been folded once.
  const forwardMps = 3 - turnMps;
  const other = { rightM: 0, forwardM: 27.7 - 0.9 * forwardMps, rightMps: 0, forwardMps, missing: range(14) };
  const { run, folder } = scratchLibrary();
  const scene = movingPoints([leaver, other], { frameCount: 18 });
  const recording = await importFrames(run, folder, SMALL_RADAR, scene.frames);
  const { rangeM } = placeAt(leaver, frame / 10);
  const { label } = await run('label add', { recording, frame, class: 'car', rangeM, azimuthDeg: 0, snap: true });
  if (isFollowedOn) await run('track follow', { labels: [label] });
  expect((await run('track follow', { labels: [label] })).tracks).toMatchObject([{ firstFrame: 0, lastFrame: 9 }]);
});

test('following can share its step of undo with the adding of its label, and with no other', async () => {
  const { run, labels, add } = await withStreet();
  const [first, second] = [await add(walker, 6, 'pedestrian'), await add(fastCar, 5, 'truck')];
  await run('track follow', { labels: [second.label], joinsStep: true });
  const followed = await labels();
  expect(followed).toHaveLength(13);
  expect(await run('undo')).toMatchObject({ title: 'add the truck' });
  expect(await labels()).toMatchObject([{ label: first.label }]);
  await run('redo');
  expect(await labels()).toEqual(followed);
  await run('track follow', { labels: [first.label], joinsStep: true });
  await run('undo');
  expect(await labels()).toEqual(followed);
});

test('nothing is labelled twice: a lone label joins the track, and another track is left alone', async () => {
  const { run, labels, add, follow } = await withStreet();
  await add(walker, 1, 'pedestrian');
  const { track } = await follow(walker, 6, 'pedestrian');
  expect((await labels(track)).map(({ frame }) => frame)).toEqual(range(12));
  await run('track remove', { track, firstFrame: 8 });
  expect(await follow(walker, 10, 'truck')).toMatchObject({ firstFrame: 8, lastFrame: 11, back: 'labelled' });
  expect(await labels()).toHaveLength(12);
});

test('split, a class change and merge act on whole stretches', async () => {
  const { run, recording, labels, follow } = await withStreet();
  const { track } = await follow(walker, 6, 'pedestrian');
  await expect(run('track split', { track, frame: 0 })).rejects.toThrow('frames 0 to 11');
  const { track: later } = await run('track split', { track, frame: 7 });
  await run('track relabel', { track: later, class: 'motorcycle' });
  expect((await run('track list', { recording })).tracks).toMatchObject([
    { firstFrame: 0, lastFrame: 6, classId: 2 },
    { firstFrame: 7, lastFrame: 11, classId: 1 },
  ]);
  const [[first], [second]] = [await labels(track), await labels(later)];
  await run('track keyframe', { label: second.label, frame: 2 });
  expect(await run('track merge', { label: first.label, other: second.label })).toEqual({ track, dropped: 1 });
  expect((await labels(track)).map((label) => [label.frame, label.class])).toEqual(
    range(12).map((frame) => [frame, 'pedestrian']),
  );
  expect((await labels(track))[2].origin).toBe('person');
});

test('one relabelled crop changes the class of neither its track nor the gaps that are filled later', async () => {
  const { run, recording, labels, follow } = await withStreet();
  const { track } = await follow(walker, 6, 'pedestrian');
  await run('crop relabel', { crops: [(await labels())[0].cropId], class: 'car' });
  expect((await run('track list', { recording })).tracks).toMatchObject([{ classId: 2 }]);
  await run('track remove', { track, firstFrame: 8, lastFrame: 9 });
  await run('track interpolate', { track });
  expect((await labels()).map((label) => label.class)).toEqual(['car', ...Array(11).fill('pedestrian')]);
});

test('an edit that names a missing label, a missing frame or frames out of order changes nothing', async () => {
  const { library, run, labels, add, follow } = await withStreet();
  const { track } = await follow(walker, 6, 'pedestrian');
  const { label } = await add(fastCar, 5, 'car');
  const state = async () => [await labels(), await run('history'), library.db.prepare('SELECT * FROM tracks').all()];
  const before = await state();
  await expect(run('label remove', { labels: [label, 999] })).rejects.toThrow('no label 999');
  await expect(run('label relabel', { labels: [label, 999], class: 'truck' })).rejects.toThrow('no label 999');
  await expect(run('track keyframe', { label, frame: 12 })).rejects.toThrow('no frame 12');
  await expect(run('track confirm', { track, firstFrame: 8, lastFrame: 2 })).rejects.toThrow('Swap them');
  expect(await state()).toEqual(before);

  await run('track keyframe', { label, frame: 7 });
  await run('undo');
  expect((await labels()).filter(({ trackId }) => trackId !== track)).toMatchObject([{ label, trackId: undefined }]);
});

test('interpolated labels and their crops hang on the keyframes', async () => {
  const { run, recording, labels } = await withStreet();
  const { label } = await run('label add', { recording, frame: 0, class: 'truck', rangeM: 20, azimuthDeg: 0 });
  const { id: last, trackId: track } = await run('track keyframe', { label, frame: 8 });
  await run('label edit', { label: last, rangeM: 28 });
  expect(await run('track interpolate', { track })).toEqual({ labels: 7 });
  const ranges = async () => (await labels()).map(({ rangeM }) => Number(rangeM.toFixed(6)));
  expect(await ranges()).toEqual(range(20, 29));

  await run('label edit', { label: (await labels())[4].label, rangeM: 22 });
  expect(await ranges()).toEqual([20, 20.5, 21, 21.5, 22, 23.5, 25, 26.5, 28]);
  const { rows } = (await run('label crop', { label: (await labels())[6].label })).planes[0];
  expect(Math.abs(valueAt(rows, 32) - 25)).toBeLessThan(rows.step / 2);
  await run('track keyframe', { label, frame: 4 });
  expect(await ranges()).toEqual(range(20, 29));
  await expect(run('track keyframe', { label, frame: 8 })).rejects.toThrow('first and last');
});

test('a given speed of the radar decides what moves', async () => {
  const { run, folder, recording } = await withStreet();
  const table = join(folder, 'speeds.csv');
  const seen = (frame) => run('frame objects', { recording, frame });
  writeFileSync(table, 'Drive 1\n\nSpeed (km/h);Frame\n-5,4;1\n36;5\n');
  await run('recording speed', { recording, table });
  expect((await Promise.all([0, 4, 5, 11].map(seen))).map(({ radarSpeedMps }) => radarSpeedMps)).toEqual(
    [-1.5, -1.5, 10, 10].map((speed) => expect.closeTo(speed)),
  );
  expect((await seen(1)).objects.find(({ rangeM }) => rangeM < 10).isMoving).toBe(false);
  await run('undo');
  expect((await seen(1)).objects.find(({ rangeM }) => rangeM < 10).isMoving).toBe(true);

  for (const [text, cause] of [
    ['1,2\n', 'needs the headings'],
    ['frame,speed\n12,3\n', 'line 2 names frame 12'],
    ['frame,speed\n1,fast\n', 'line 2, column 2'],
    ['frame,speed\n1,130\n', 'km/h'],
  ]) {
    writeFileSync(table, text);
    await expect(run('recording speed', { recording, table })).rejects.toThrow(cause);
  }
});
