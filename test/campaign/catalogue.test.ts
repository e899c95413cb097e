import { framesWithHoles } from '@main/library/labels/findings';
import { findRecording } from '@main/library/recordings/recordings';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { team } from '../support/campaign';
import { target, TINY_RADAR, tinyFrames, writeCrops } from '../support/importing';
import { scratchLibrary } from '../support/library';
import { writeFrames } from '../support/recordings';

async function threeDrives() {
  const scratch = scratchLibrary();
  for (const [index, name] of ['Übung [1]', 'bridge', 'a/b: 50%'].entries())
    await scratch.run('import', {
      path: await writeFrames(scratch.folder, TINY_RADAR, tinyFrames(index + 1, 10 * index)),
      name,
    });
  return scratch;
}

test('recordings are found by any word, tag, folder, status or assignee, and sorted by any column', async () => {
  const { run } = await threeDrives();
  await run('recording set', { recordings: [1, 2], addTags: ['Nässe'], folder: 'March/rain', assignee: 'Labeller' });
  await run('recording set', { tags: ['NÄSSE'], status: 'labelling' });
  await run('recording set', { recordings: [2], folder: 'Marchand', status: 'done' });
  await run('label add', { recording: 2, frame: 0, class: 'car', ...target });
  await run('frame complete', { recording: 1, frame: 0 });
  const found = async (input) => (await run('recording search', input)).recordings.map(({ id }) => id);
  for (const [input, ids] of [
    [{}, [3, 2, 1]],
    [{ words: ['übung [1'] }, [1]],
    [{ words: ['*'] }, []],
    [{ words: ['nässe', 'BRI'] }, [2]],
    [{ folder: 'march' }, [1]],
    [{ status: 'new' }, [3]],
    [{ assignee: '' }, [3]],
    [{ assignee: 'labeller', status: 'done' }, [2]],
    [{ sort: 'name' }, [3, 2, 1]],
    [{ sort: 'status' }, [3, 1, 2]],
    [{ sort: 'folder', descending: true }, [2, 1, 3]],
    [{ sort: 'progress', descending: true }, [1, 2, 3]],
  ])
    expect(await found(input), JSON.stringify(input)).toEqual(ids);
});

test('a batch goes on past a failure, adds up its counts and writes a file for each recording', async () => {
  const { run, folder } = await threeDrives();
  await run('recording set', { all: true, addTags: ['rain'] });
  const settings = ['frame=1', 'class=car', 'range=8', 'azimuth=10', 'snap'];
  expect(await run('batch', { job: 'label add', tags: ['rain'], settings })).toMatchObject({
    done: 2,
    failed: 1,
    recordings: [
      { recording: 1, state: 'failed', problem: expect.stringContaining('no frame 1') },
      { state: 'done' },
      { state: 'done' },
    ],
  });
  const out = join(folder, 'tables');
  expect((await run('batch', { job: 'label export', all: true, out })).totals).toEqual({ labels: 2 });
  expect(readdirSync(out).sort()).toEqual(['a_b_ 50%.csv', 'bridge.csv', 'Übung [1].csv']);

  const { totals } = await run('batch', { job: 'detect', recordings: [2, 3], settings: ['pfa=1e-3'] });
  const together = await run('detect', { recordings: [2, 3], pfa: 1e-3 });
  expect(totals).toEqual({
    runs: 2,
    cellsTested: together.cellsTested,
    cellsOverThreshold: together.cellsOverThreshold,
  });
  expect(await run('batch', { job: 'run statistics', all: true })).toMatchObject({ done: 2, failed: 1 });

  await expect(run('batch', { job: 'label export', all: true, settings: [`out=${out}`] })).rejects.toThrow(
    'no setting "out"',
  );
  await expect(run('batch', { job: 'detect', all: true, settings: ['pfa=high'] })).rejects.toThrow('pfa');
  await expect(run('batch', { job: 'undo', all: true })).rejects.toThrow('no command that works on a recording');
  await expect(run('batch', { job: 'detect', tags: ['snow'] })).rejects.toThrow('No recording matches');
});

test('classes are merged and removed in one step, and no id shifts or is used twice', async () => {
  const [{ run, folder }] = await team(1, { table: ['0,van,5,0,1,', '1,truck,5,0,1,', '2,tram,5,0,1,'] });
  await run('import', { path: writeCrops(join(folder, 'crops'), ['tram'], 2) });
  const state = async () => ({
    classes: (await run('class list')).classes.map(({ id, name }) => `${id} ${name}`),
    labels: (await run('label list')).labels.map((label) => label.class),
    counts: (await run('recording search')).recordings.map(({ labelCount }) => labelCount),
  });
  const before = await state();
  await run('class merge', { class: 'truck', into: 'car' });
  await expect(run('class remove', { class: 'tram' })).rejects.toThrow('deletes 3 labels');
  await run('class remove', { class: 'tram', yes: true });
  expect(await state()).toMatchObject({
    classes: before.classes.filter((text) => !/truck|tram/.test(text)),
    counts: [0, 2],
  });
  await run('undo');
  await run('undo');
  expect(await state()).toEqual(before);
  await run('redo');
  await run('redo');
  expect((await run('class add', { name: 'bus' })).id).toBe(before.classes.length);
  expect((await run('class add', { name: 'truck' })).id).toBe(3);
});

test('a dataset maps classes for its crops and boxes alike, and leaves the labels and the ids alone', async () => {
  const table = [0, 1, 2].flatMap((frame) =>
    ['car,4', 'truck,7', 'pedestrian,10', 'motorcycle,13'].map((row) => `${frame},${row},0,1,`),
  );
  const [{ run, library }] = await team(1, { table });
  const before = await run('label list');
  await run('dataset create', { name: 'd', from: [1], detected: 0, classes: ['Truck=car', 'motorcycle='] });
  for (const pinned of ['datasetCrops', 'datasetBoxes'])
    expect(library.db.prepare(`SELECT DISTINCT classId FROM ${pinned} ORDER BY 1`).pluck().all()).toEqual([0, 2]);
  expect(library.db.prepare('SELECT count(*) FROM datasetBoxes WHERE classId = 0').pluck().get()).toBe(6);
  expect(await run('label list')).toEqual(before);
  await expect(run('dataset create', { name: 'e', from: [1], classes: ['van=car'] })).rejects.toThrow('no class "van"');
});

test('a complete frame is no hole where a track has a gap, and undo gives a label its author back', async () => {
  const [{ run, library }] = await team(1, { table: ['0,car,5,0,1,1', '2,car,5.2,0,1,1'] });
  expect([...framesWithHoles(library, findRecording(library, 1))]).toEqual([1]);
  await run('frame complete', { recording: 1, frame: 1 });
  expect([...framesWithHoles(library, findRecording(library, 1))]).toEqual([]);

  const first = async () => (await run('label list')).labels[0];
  await run('user set', { name: 'Reviewer' });
  await run('label relabel', { labels: [1], class: 'truck' });
  expect(await first()).toMatchObject({
    madeBy: 'Labeller',
    changedBy: 'Reviewer',
    changedAt: expect.stringMatching(/^\d{4}-.*Z$/),
  });
  await run('undo');
  expect(await first()).toMatchObject({ madeBy: 'Labeller', changedBy: undefined });
});
