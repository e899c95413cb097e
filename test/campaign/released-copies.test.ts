import { closeLibrary, openLibrary } from '@main/library/library';
import Database from 'better-sqlite3';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { unpackReleased } from '../library/format-7/unpack';
import { labelsIn, passWork } from '../support/campaign';
import { scratchFolder } from '../support/files';
import { runOn } from '../support/library';

function open(folder) {
  const library = openLibrary(join(folder, 'library'));
  onTestFinished(() => closeLibrary(library));
  return { folder, library, run: runOn(library) };
}

const copies = () => [0, 1].map(() => unpackReleased(scratchFolder(onTestFinished)));
const idsOf = (labels, name) => labels.filter((label) => label.class === name).map(({ id }) => id);

test('two copies of a released library have nothing to merge, until they go their own ways', async () => {
  const [ours, theirs] = copies().map(open);
  const nothing = { added: 0, changed: 0, deleted: 0, verdicts: 0, other: 0, disagreements: [], warnings: [] };
  expect(await passWork(theirs, ours)).toMatchObject(nothing);
  expect(await ours.run('history')).toEqual(await theirs.run('history'));
  expect((await ours.run('recording search', { words: ['SOURCES/str'] })).recordings).toMatchObject([
    { name: 'street' },
  ]);

  const { labels } = await theirs.run('label list');
  const [cars, walkers] = [idsOf(labels, 'car'), idsOf(labels, 'pedestrian')];
  await theirs.run('label relabel', { labels: cars, class: 'truck' });
  await theirs.run('label remove', { labels: walkers });
  await theirs.run('verdict remove', { recording: 'pulsed', ids: [1] });
  await theirs.run('calibration set', { recording: 'street', heightM: 2 });
  // Both new labels get the same id.
  await theirs.run('label add', { recording: 'street', frame: 0, class: 'car', rangeM: 5, azimuthDeg: 30 });
  await ours.run('label add', { recording: 'street', frame: 0, class: 'car', rangeM: 7, azimuthDeg: -30 });

  const counts = { added: 1, changed: cars.length, deleted: walkers.length, verdicts: 1, other: 1 };
  expect(await passWork(theirs, ours)).toMatchObject({ ...nothing, ...counts });
  expect(await passWork(ours, theirs)).toMatchObject({ ...nothing, added: 1 });
  expect(await labelsIn(ours)).toEqual(await labelsIn(theirs));
});

test('a copy that was corrected with the release merges by its undo history, and stays as it is', async () => {
  const [ownFolder, theirFolder] = copies();
  const path = join(theirFolder, 'library', 'library.sqlite');
  // As the release stores a step: each row as it was before.
  const db = new Database(path);
  db.exec("DELETE FROM historySteps WHERE isUndone; INSERT INTO historySteps (id, title) VALUES (1000, 'correct')");
  const rows = db.prepare('SELECT * FROM labels').all();
  for (const row of rows)
    db.prepare("INSERT INTO historyRows VALUES (1000, 'labels', ?, ?, ?, ?, 0)").run(
      JSON.stringify({ id: row.id }),
      JSON.stringify(row),
      row.recordingId,
      row.cropId,
    );
  db.exec('UPDATE labels SET classId = 3 WHERE classId = 0; DELETE FROM labels WHERE classId = 2');
  db.close();
  const bytes = readFileSync(path);

  const ours = open(ownFolder);
  const cars = rows.filter(({ classId }) => classId === 0).length;
  expect(await ours.run('library merge', { from: path })).toMatchObject({
    added: 0,
    changed: cars,
    deleted: rows.length - cars,
    disagreements: [],
  });
  expect(await labelsIn(ours)).toMatchObject(Array(cars).fill({ class: 'truck', track: 0 }));
  expect(readFileSync(path).equals(bytes)).toBe(true);
});
