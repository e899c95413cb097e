import { InputError } from '@main/domain/errors';
import type { Bounds, Frames, Stretch, Verdict, Zone } from '@main/domain/detection/verdict';
import type { Library } from '../library';

// Writers here open no transaction: call them inside `undoable`.

export type NewVerdict = Omit<Verdict, 'id'> & { id?: number };

const COLUMNS = 'id, frame, rangeM, velocityMps, azimuthDeg, verdict, reason, note';

export function verdictReader({ db }: Library, recordingId: number): (frames: Frames) => Verdict[] {
  const select = db.prepare<number[], Verdict>(
    `SELECT ${COLUMNS} FROM verdicts WHERE recordingId = ? AND frame BETWEEN ? AND ? ORDER BY frame, id`,
  );
  return ({ firstFrame, lastFrame }) => select.all(recordingId, firstFrame, lastFrame);
}

/** Finds the first frame that has a verdict, from a given one on. */
export function judgedFrameFinder({ db }: Library, recordingId: number): (firstFrame: number) => number | undefined {
  const select = db
    .prepare<number[], number>('SELECT frame FROM verdicts WHERE recordingId = ? AND frame >= ? ORDER BY frame LIMIT 1')
    .pluck();
  return (firstFrame) => select.get(recordingId, firstFrame);
}

export function verdictOfDetection(
  { db }: Library,
  detectionId: number,
): { id: number; recordingId: number } | undefined {
  return db
    .prepare<[number], { id: number; recordingId: number }>(
      'SELECT id, recordingId FROM verdicts WHERE id = (SELECT verdictId FROM detections WHERE id = ?)',
    )
    .get(detectionId);
}

/** Adds those without an id and revises the others. */
export function putVerdicts({ db }: Library, recordingId: number, verdicts: NewVerdict[]): void {
  const put = db.prepare(
    `INSERT INTO verdicts (recordingId, ${COLUMNS}) VALUES (:recordingId, :${COLUMNS.replaceAll(', ', ', :')})
     ON CONFLICT (id) DO UPDATE SET verdict = :verdict, reason = :reason, note = :note`,
  );
  for (const verdict of verdicts) put.run({ ...verdict, id: verdict.id ?? null, recordingId });
}

const TABLES = { verdict: 'verdicts', zone: 'exclusionZones', stretch: 'targetFreeStretches' };

export type MarkKind = keyof typeof TABLES;

export function deleteMarks({ db }: Library, recordingId: number, kind: MarkKind, ids: number[]): void {
  const remove = db.prepare(`DELETE FROM ${TABLES[kind]} WHERE recordingId = ? AND id = ?`);
  for (const id of new Set(ids)) {
    if (remove.run(recordingId, id).changes > 0) continue;
    throw new InputError(`This recording has no ${kind} ${id}. "verdict list" shows those that it has.`);
  }
}

export function listZones({ db }: Library, recordingId: number): Zone[] {
  return db
    .prepare<[number], Omit<Zone, 'bounds'> & { bounds: string }>(
      'SELECT id, name, bounds FROM exclusionZones WHERE recordingId = ? ORDER BY id',
    )
    .all(recordingId)
    .map((row) => ({ ...row, bounds: JSON.parse(row.bounds) }));
}

export function insertZone({ db }: Library, recordingId: number, name: string, bounds: Bounds): number {
  const insert = db.prepare('INSERT INTO exclusionZones (recordingId, name, bounds) VALUES (?, ?, ?)');
  return Number(insert.run(recordingId, name, JSON.stringify(bounds)).lastInsertRowid);
}

export function listStretches({ db }: Library, recordingId: number): Stretch[] {
  return db
    .prepare<[number], Stretch>(
      'SELECT id, firstFrame, lastFrame FROM targetFreeStretches WHERE recordingId = ? ORDER BY firstFrame',
    )
    .all(recordingId);
}

export function insertStretch({ db }: Library, recordingId: number, { firstFrame, lastFrame }: Frames): number {
  const insert = db.prepare('INSERT INTO targetFreeStretches (recordingId, firstFrame, lastFrame) VALUES (?, ?, ?)');
  return Number(insert.run(recordingId, firstFrame, lastFrame).lastInsertRowid);
}

export type StaleFrames = Frames & { recordingId: number };

/** The first few, of one recording. */
export function listStaleFrames({ db }: Library, limit: number): StaleFrames[] {
  const select = 'SELECT * FROM staleFrames WHERE recordingId = (SELECT min(recordingId) FROM staleFrames) LIMIT ?';
  return db.prepare<[number], StaleFrames>(select).all(limit);
}

/** Gives a function that notes that stale frames are up to date as far as `doneFrame`. */
export function frameSettler({ db }: Library): (stale: StaleFrames, doneFrame: number) => void {
  const values = '(:recordingId, :firstFrame, :lastFrame)';
  const remove = db.prepare(`DELETE FROM staleFrames WHERE (recordingId, firstFrame, lastFrame) = ${values}`);
  const add = db.prepare(`INSERT OR IGNORE INTO staleFrames VALUES ${values}`);
  return (stale, doneFrame) => {
    remove.run(stale);
    if (doneFrame < stale.lastFrame) add.run({ ...stale, firstFrame: doneFrame + 1 });
  };
}

export function firstStaleZones({ db }: Library): { id: number; recordingId: number } | undefined {
  return db.prepare<[], { id: number; recordingId: number }>('SELECT * FROM staleZones LIMIT 1').get();
}

export function settleZones({ db }: Library, id: number): void {
  db.prepare('DELETE FROM staleZones WHERE id = ?').run(id);
}
