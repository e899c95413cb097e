import type { Bounds, Frames, Stretch, Verdict, Zone } from '@main/domain/verdict';
import type { Library } from './library';

export type NewVerdict = Omit<Verdict, 'id'> & { id?: number };

const COLUMNS = 'id, frame, rangeM, velocityMps, azimuthDeg, verdict, reason, note';

export function verdictReader({ db }: Library, recordingId: number): (frames: Frames) => Verdict[] {
  const select = db.prepare<number[], Verdict>(
    `SELECT ${COLUMNS} FROM verdicts WHERE recordingId = ? AND frame BETWEEN ? AND ? ORDER BY frame, id`,
  );
  return ({ firstFrame, lastFrame }) => select.all(recordingId, firstFrame, lastFrame);
}

/** Leaves out ids that name nothing in this recording. */
export function readVerdicts({ db }: Library, recordingId: number, ids: number[]): Verdict[] {
  const select = db.prepare<number[], Verdict>(`SELECT ${COLUMNS} FROM verdicts WHERE recordingId = ? AND id = ?`);
  return ids.flatMap((id) => select.get(recordingId, id) ?? []);
}

/** Adds those without an id and replaces the others. Returns their ids. */
export function putVerdicts({ db }: Library, recordingId: number, verdicts: NewVerdict[]): number[] {
  const put = db.prepare(
    `REPLACE INTO verdicts (recordingId, ${COLUMNS}) VALUES (:recordingId, :${COLUMNS.replaceAll(', ', ', :')})`,
  );
  return verdicts.map((verdict) => Number(put.run({ ...verdict, id: verdict.id ?? null, recordingId }).lastInsertRowid));
}

export function deleteVerdicts({ db }: Library, ids: number[]): void {
  const remove = db.prepare('DELETE FROM verdicts WHERE id = ?');
  for (const id of ids) remove.run(id);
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

export function deleteZone({ db }: Library, id: number): void {
  db.prepare('DELETE FROM exclusionZones WHERE id = ?').run(id);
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

export function deleteStretch({ db }: Library, id: number): void {
  db.prepare('DELETE FROM targetFreeStretches WHERE id = ?').run(id);
}
