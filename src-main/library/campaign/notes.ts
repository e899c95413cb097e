// What people note about a recording: whose it is, how far it has come, and their comments.
import { tidyFolder, type WorkStatus } from '@main/domain/campaign/catalogue';
import type { Authorship } from '@main/domain/campaign/work';
import { InputError } from '@main/domain/errors';
import type { Library } from '../library';
import { withAuthors } from './items';

// Writers here open no transaction: call them inside `undoable`.

/** What is left out stays as it is, and empty text clears it. */
export interface Assignment {
  folder?: string;
  status?: WorkStatus;
  assignee?: string;
}

export function assign({ db }: Library, ids: number[], { folder, status, assignee }: Assignment): void {
  const values = {
    folder: folder && tidyFolder(folder),
    status: status === 'new' ? '' : status,
    assignee: assignee?.normalize(),
  };
  for (const [column, value] of Object.entries(values).filter(([, given]) => given !== undefined)) {
    db.prepare(
      `UPDATE assignments SET ${column} = :value WHERE recordingId IN (SELECT value FROM json_each(:ids)) AND ${column} IS NOT :value`,
    ).run({ value: value || null, ids: JSON.stringify(ids) });
  }
}

export function changeTags({ db }: Library, ids: number[], added: string[], removed: string[]): void {
  const remove = db.prepare('DELETE FROM tags WHERE recordingId = ? AND tag = ?');
  const add = db.prepare('INSERT OR IGNORE INTO tags VALUES (?, ?)');
  for (const id of ids) {
    for (const tag of removed) remove.run(id, tag);
    for (const tag of added) add.run(id, tag);
  }
}

type Comment = { id: number; frame: number | null; text: string };

/** Oldest first. */
export function listComments(library: Library, recordingId: number): (Comment & Authorship)[] {
  const select = library.db.prepare<[number], Comment>(
    'SELECT id, frame, text FROM comments WHERE recordingId = ? ORDER BY id',
  );
  return withAuthors(library, recordingId, 'comments', select.all(recordingId)).sort((one, other) =>
    String(one.madeAt).localeCompare(String(other.madeAt)),
  );
}

export function addComment({ db }: Library, recordingId: number, text: string, frame?: number): number {
  return Number(
    db.prepare('INSERT INTO comments VALUES (NULL, ?, ?, ?)').run(recordingId, frame, text).lastInsertRowid,
  );
}

export function removeComment({ db }: Library, id: number): void {
  if (db.prepare('DELETE FROM comments WHERE id = ?').run(id).changes === 0)
    throw new InputError(`This library has no comment ${id}. "comment list" shows those that it has.`);
}

export function listCompleteFrames({ db }: Library, recordingId: number): number[] {
  return db
    .prepare<[number], number>('SELECT frame FROM completeFrames WHERE recordingId = ? ORDER BY frame')
    .pluck()
    .all(recordingId);
}

export function markFrames({ db }: Library, recordingId: number, frames: number[], isComplete: boolean): void {
  const mark = db.prepare(
    isComplete
      ? 'INSERT OR IGNORE INTO completeFrames VALUES (?, ?)'
      : 'DELETE FROM completeFrames WHERE (recordingId, frame) = (?, ?)',
  );
  for (const frame of frames) mark.run(recordingId, frame);
}
