import { binAxis } from '@main/domain/axis';
import { cropReader, cropWriter } from '@main/library/crops';
import { completeDraft, sweepAbandonedDrafts } from '@main/library/drafts';
import { openLibrary } from '@main/library/library';
import { migrate, MIGRATIONS } from '@main/library/migrate';
import { findId } from '@main/library/references';
import Database from 'better-sqlite3';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchLibrary } from '../support/library';

const crop = {
  planes: [{ rows: binAxis('Range', 1), columns: binAxis('Doppler', 3) }],
  valuesDb: Float32Array.of(0, -1.5, 2, 3).subarray(1),
};

/** Stands for any table that long work fills. */
function withDrafts() {
  const { library } = scratchLibrary();
  library.db.exec(
    `CREATE TABLE works (id INTEGER PRIMARY KEY, name TEXT, draftOwnerId INTEGER, cropId REFERENCES crops)`,
  );
  const add = (name, pid) =>
    library.db.prepare('INSERT INTO works VALUES (NULL, ?, ?, ?)').run(name, pid, cropWriter(library)(crop))
      .lastInsertRowid;
  const column = (sql) => library.db.prepare(sql).pluck().all();
  return { library, add, column };
}

test('a library is in WAL mode at the newest version', () => {
  const { db } = scratchLibrary().library;
  expect(db.pragma('journal_mode', { simple: true })).toBe('wal');
  expect(db.pragma('user_version', { simple: true })).toBe(MIGRATIONS.length);
});

test('a migration keeps the data and backs it up first; a failing one changes nothing', () => {
  const { db, folder } = scratchLibrary().library;
  db.exec("INSERT INTO classes (id, name, colour) VALUES (4, 'drone', '#fff')");
  expect(() => migrate(db, [...MIGRATIONS, 'DELETE FROM classes', 'nonsense'])).toThrow();
  migrate(db, [...MIGRATIONS, 'ALTER TABLE classes ADD note TEXT']);
  expect(db.prepare('SELECT name, note FROM classes WHERE id = 4').get()).toEqual({ name: 'drone', note: null });
  const backup = new Database(join(folder, 'backups', `version-${MIGRATIONS.length}`, 'library.sqlite'));
  expect(backup.pragma('user_version', { simple: true })).toBe(MIGRATIONS.length);
});

test('a library from a newer version is refused untouched', () => {
  const { db, folder } = scratchLibrary().library;
  db.pragma('user_version = 999');
  db.close();
  const before = readFileSync(db.name);
  expect(() => openLibrary(folder)).toThrow('newer RadarDesk');
  expect(readFileSync(db.name).equals(before)).toBe(true);
});

test('a crop comes back as it was stored', () => {
  const { library } = scratchLibrary();
  expect(cropReader(library)(cropWriter(library)(crop))).toEqual({ ...crop, valuesDb: Float32Array.of(-1.5, 2, 3) });
});

test('a draft that fails leaves neither its row nor its crops', async () => {
  const { library, add, column } = withDrafts();
  await completeDraft(library, 'works', add('good', library.ownerId), async () => undefined);
  await expect(
    completeDraft(library, 'works', add('bad', library.ownerId), () => Promise.reject(new Error('no'))),
  ).rejects.toThrow();
  expect(column('SELECT name FROM works WHERE draftOwnerId IS NULL')).toEqual(['good']);
  expect(column('SELECT count(*) FROM crops')).toEqual([1]);
});

test("a dead process's draft is swept and a live one's is not", () => {
  const { library, add, column } = withDrafts();
  add('dead', library.ownerId + 1);
  add('live', library.ownerId);
  sweepAbandonedDrafts(library);
  expect(column('SELECT name FROM works')).toEqual(['live']);
});

test('things are found by id or by a name that only one of them has', () => {
  const { library, add } = withDrafts();
  for (const name of ['drive', 'twin', 'twin', '2024']) add(name, null);
  expect(['drive', '2', 3, '2024'].map((reference) => findId(library, 'works', reference))).toEqual([1, 2, 3, 4]);
  for (const name of ['0002', '2.0', '2e0', '+2']) {
    expect(() => findId(library, 'works', name)).toThrow('None of');
    const id = add(name, null);
    expect(findId(library, 'works', name)).toBe(id);
  }
  expect(() => findId(library, 'works', 'twin')).toThrow('2, 3');
  expect(() => findId(library, 'works', "x' OR 1=1 --")).toThrow('None of');
});
