import { cropReader } from '@main/library/crops';
import { listLabels } from '@main/library/labels/labels';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { labelsIn, passWork, team } from '../support/campaign';
import { contents, framesOf, radar, target, writeCrops } from '../support/importing';
import { scratchLibrary } from '../support/library';
import { importFrames, writeFrames } from '../support/recordings';

test("a colleague's labels arrive once, by class name, with their crops, and undo takes them out", async () => {
  const [ours, theirs] = [scratchLibrary(), scratchLibrary()];
  await importFrames(theirs.run, theirs.folder, radar, framesOf(1, 50));
  await ours.run('import', { path: await writeFrames(ours.folder, radar, framesOf(3)), name: 'Drive' });
  await importFrames(theirs.run, theirs.folder, radar, framesOf(3));
  await ours.run('class add', { name: 'bus' });
  await theirs.run('class add', { name: 'tram' });
  const add = ({ run }, recording, frame, name) => run('label add', { recording, frame, class: name, ...target });
  await add(ours, 1, 0, 'car');
  await add(ours, 1, 1, 'car');
  for (const [frame, name] of ['car', 'truck', 'tram'].entries()) await add(theirs, 2, frame, name);
  await add(theirs, 1, 0, 'car');
  const before = await ours.run('label list');

  const from = theirs.library.folder;
  const trial = await ours.run('library merge', { from, dryRun: true });
  expect(await ours.run('label list')).toEqual(before);
  expect(await ours.run('library merge', { from })).toEqual(trial);
  expect(trial).toMatchObject({
    added: 1,
    disagreements: [{ name: 'Drive', frame: 1, yours: 'car', theirs: 'truck' }],
    warnings: [expect.stringMatching(/Left out 1 label .* lacks that recording/)],
  });
  expect((await ours.run('label list')).labels.map((label) => label.class)).toEqual(['car', 'car', 'tram']);
  const lastCrop = ({ library }) => cropReader(library)(listLabels(library, { firstFrame: 2 })[0].cropId);
  expect(lastCrop(ours)).toEqual(lastCrop(theirs));
  expect((await ours.run('library merge', { from })).added).toBe(0);

  await ours.run('undo');
  expect(await ours.run('label list')).toEqual(before);
  expect((await ours.run('class list')).classes.at(-1).name).toBe('bus');
});

test('labels made with other radar parameters stay out; a crop set gains the classes that it lacks', async () => {
  const [ours, theirs] = [scratchLibrary(), scratchLibrary()];
  await importFrames(ours.run, ours.folder, radar, framesOf(1));
  await importFrames(theirs.run, theirs.folder, { ...radar, slopeHzPerS: 0.9 * radar.slopeHzPerS }, framesOf(1));
  await theirs.run('label add', { recording: 1, frame: 0, class: 'car', ...target });
  const path = writeCrops(join(ours.folder, 'crops'), ['a', 'b'], 3);
  await ours.run('import', { path, classes: ['a=', 'b=car'] });
  await theirs.run('import', { path, classes: ['a=drone', 'b=truck'] });

  const merged = await ours.run('library merge', { from: theirs.library.folder });
  expect(merged.recordings).toMatchObject([{ name: 'crops', added: 3, disagreements: 3 }]);
  expect(merged.warnings).toEqual([expect.stringContaining('other radar parameters')]);
  const names = 'SELECT name FROM importedCrops JOIN classes ON id = classId ORDER BY position';
  expect(ours.library.db.prepare(names).pluck().all()).toEqual(['drone', 'drone', 'drone', 'car', 'car', 'car']);
});

const MOVERS = ['0,car,5,-20,2,1', '1,car,5.2,-20,2,1', '0,car,9,20,-1,2', '1,car,8.9,20,-1,2', '2,pedestrian,12,0,1,'];

test("a reviewer's changes, deletions, verdicts, calibration and notes arrive, under their name, in one step", async () => {
  const [labeller, reviewer] = await team(2, { table: MOVERS, isOnlyFirstLabelled: true });
  await labeller.run('recording set', { all: true, status: 'review', assignee: 'Reviewer', folder: 'March/ rain' });
  expect(await passWork(labeller, reviewer)).toMatchObject({ added: 5, other: 1, disagreements: [] });

  const [first, second, third, fourth, walker] = (await reviewer.run('label list')).labels.toSorted(
    (a, b) => a.rangeM - b.rangeM,
  );
  await reviewer.run('label relabel', { labels: [first.id, second.id], class: 'truck' });
  await reviewer.run('label remove', { labels: [third.id, fourth.id] });
  await reviewer.run('label edit', { label: walker.id, rangeM: 12.5 });
  await reviewer.run('verdict missed', { recording: 1, frame: 1, rangeM: 8, velocityMps: 2 });
  await reviewer.run('zone add', { recording: 1, rangeM: [1, 2] });
  await reviewer.run('calibration set', { recording: 1, heightM: 1.7 });
  await reviewer.run('frame complete', { recording: 1, frame: 0, lastFrame: 1 });
  await reviewer.run('comment add', { recording: 1, text: 'The second car is a ghost.' });
  await reviewer.run('recording set', { all: true, status: 'done', addTags: ['checked'] });
  // Meanwhile the labeller changes another aspect of one of the same labels.
  await labeller.run('label relabel', { labels: [5], class: 'motorcycle' });

  const before = await labeller.run('label list');
  const merged = await passWork(reviewer, labeller);
  expect(merged).toMatchObject({ added: 0, changed: 3, deleted: 2, verdicts: 1, disagreements: [], warnings: [] });
  expect((await labeller.run('label list')).labels).toMatchObject([
    { class: 'truck', trackId: 1, madeBy: 'Labeller', changedBy: 'Reviewer' },
    { class: 'truck', trackId: 1 },
    { class: 'motorcycle', rangeM: 12.5 },
  ]);
  const lastCrop = ({ library }) => cropReader(library)(listLabels(library, { firstFrame: 2 })[0].cropId);
  expect(lastCrop(labeller)).toEqual(lastCrop(reviewer));
  for (const query of ['verdict list', 'calibration show', 'comment list', 'frame completed'])
    expect(await labeller.run(query, { recording: 1 })).toEqual(await reviewer.run(query, { recording: 1 }));
  expect((await labeller.run('verdict list', { recording: 1 })).verdicts).toMatchObject([{ madeBy: 'Reviewer' }]);
  expect((await labeller.run('recording search')).recordings).toMatchObject([
    { status: 'done', assignee: 'Reviewer', folder: 'March/rain', tags: ['checked'], completeFrames: 2, labelCount: 3 },
  ]);

  const whole = contents(labeller.library);
  await passWork(reviewer, labeller);
  expect(contents(labeller.library)).toEqual(whole);
  await labeller.run('undo');
  expect(await labeller.run('label list')).toEqual(before);
  expect(await labeller.run('comment list', { recording: 1 })).toEqual({ comments: [] });
  expect(await passWork(reviewer, labeller)).toEqual(merged);
});

test('two who imported the same labels have a past in common, and a conflict waits with mine in force', async () => {
  const [ours, theirs] = await team(2, { table: MOVERS });
  await ours.run('track relabel', { track: 1, class: 'truck' });
  await ours.run('label edit', { label: 5, rangeM: 12.5 });
  await theirs.run('track relabel', { track: 1, class: 'motorcycle' });
  await theirs.run('label remove', {
    labels: (await theirs.run('label list')).labels.filter(({ trackId }) => trackId !== 1).map(({ id }) => id),
  });

  expect(await passWork(theirs, ours)).toMatchObject({ changed: 0, deleted: 2 });
  const { conflicts } = await ours.run('conflict list');
  expect(conflicts).toMatchObject([
    { frame: 0, what: '2 labels', yours: 'truck', theirs: 'motorcycle', sides: { theirs: { by: 'Reviewer' } } },
    { frame: 2, yours: 'pedestrian', theirs: 'deleted' },
  ]);
  expect((await labelsIn(ours)).map((label) => label.class)).toEqual(['truck', 'truck', 'pedestrian']);

  await ours.run('conflict resolve', { conflicts: [conflicts[0].conflict], take: 'theirs' });
  await ours.run('undo');
  expect((await ours.run('conflict list')).conflicts).toEqual(conflicts);
  await ours.run('redo');
  await ours.run('conflict resolve', { all: true, take: 'mine' });
  expect((await passWork(theirs, ours)).disagreements).toEqual([]);
  expect((await labelsIn(ours)).map((label) => label.class)).toEqual(['motorcycle', 'motorcycle', 'pedestrian']);
  expect((await passWork(ours, theirs)).disagreements).toEqual([]);
  expect(await labelsIn(theirs)).toEqual(await labelsIn(ours));
});

test('a track that goes on where ours ends joins ours, and its class is settled for all of it', async () => {
  const [ours, theirs] = await team(2);
  await ours.importLabels(['0,truck,5,0,2,1', '1,truck,5.2,0,2,1']);
  await theirs.importLabels(['0,car,5.05,0,2,7', '1,car,9,0,2,7', '2,car,5.4,0,2,7']);
  expect(await passWork(theirs, ours)).toMatchObject({
    added: 1,
    disagreements: [{ frame: 0, yours: 'truck', theirs: 'car' }],
  });
  expect(await labelsIn(ours)).toMatchObject([5, 5.2, 5.4].map((rangeM) => ({ rangeM, class: 'truck', track: 0 })));
  expect((await passWork(theirs, ours)).added).toBe(0);
  await ours.run('conflict resolve', { all: true, take: 'theirs' });
  expect(await labelsIn(ours)).toMatchObject(Array(3).fill({ class: 'car', track: 0 }));
});

test('an undo after a hand-over is a change like any other, and a label that I once undid is not theirs', async () => {
  const [ours, theirs] = await team(2);
  const add = ({ run }, frame) => run('label add', { recording: 1, frame, class: 'car', ...target });
  await add(ours, 0);
  await passWork(ours, theirs);
  await ours.run('undo');
  await add(ours, 1);
  await ours.run('undo');
  await add(theirs, 1);
  await passWork(theirs, ours);
  await passWork(ours, theirs);
  for (const one of [ours, theirs]) expect(await labelsIn(one)).toMatchObject([{ frame: 1 }]);
});

test('a class that is renamed stays the same class, and labels of a merged one follow it', async () => {
  const [ours, theirs] = await team(2, { table: MOVERS });
  await theirs.run('class edit', { class: 'pedestrian', name: 'Fußgänger' });
  await theirs.run('class edit', { class: 'truck', name: 'drone' });
  await ours.run('class merge', { class: 'motorcycle', into: 'truck' });
  await theirs.importLabels(['2,Fußgänger,3,0,1,', '2,drone,6,0,1,', '2,motorcycle,9,0,1,']);
  expect(await passWork(theirs, ours)).toMatchObject({ added: 3, changed: 0, disagreements: [] });
  expect((await labelsIn(ours)).slice(4).map((label) => label.class)).toEqual([
    'pedestrian',
    'drone',
    'truck',
    'pedestrian',
  ]);
  expect(await passWork(theirs, ours)).toMatchObject({ added: 0, changed: 0 });
});

test('a file that is damaged or no hand-over is refused; with its frames away, a recording waits for the next merge', async () => {
  const [ours, theirs] = await team(2, { table: MOVERS, isOnlyFirstLabelled: true });
  const from = join(ours.folder, 'work.handover');
  expect((await ours.run('library hand-over', { all: true, out: from })).bytes).toBeLessThan(2000);
  const [bytes, bad] = [readFileSync(from), join(ours.folder, 'bad')];
  for (const [content, cause] of [
    [bytes.subarray(0, -20), /damaged or cut short/],
    ['frame,class\n', /no hand-over file/],
    ['{"format": "radardesk-hand-over", "version": 2}', /newer RadarDesk/],
  ]) {
    writeFileSync(bad, content);
    await expect(theirs.run('library merge', { from: bad })).rejects.toThrow(cause);
  }
  theirs.library.db.exec("INSERT INTO outdatedReadings VALUES (1, 'Its speeds have the wrong sign.', 0)");
  expect((await theirs.run('library merge', { from })).warnings).toEqual([
    expect.stringContaining('Only one of you has read it again'),
  ]);
  theirs.library.db.exec('DELETE FROM outdatedReadings');
  renameSync(ours.source, `${ours.source} away`);
  expect(await theirs.run('library merge', { from })).toMatchObject({
    added: 0,
    warnings: [expect.stringContaining('Left out 5 labels')],
  });
  renameSync(`${ours.source} away`, ours.source);
  expect(await theirs.run('library merge', { from })).toMatchObject({ added: 5, warnings: [] });
});
