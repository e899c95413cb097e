import type { TruthObject } from '@main/domain/truth';
import type { Library } from './library';

export function truthWriter({ db }: Library, recordingId: number): (object: TruthObject) => void {
  const insert = db.prepare('INSERT INTO truthObjects VALUES (?, ?, ?)');
  return (object) => void insert.run(recordingId, object.frame, JSON.stringify(object));
}

/** What was really there in one frame, or in all of them. Empty for a recording that came without truth. */
export function readTruth({ db }: Library, recordingId: number, frame?: number): TruthObject[] {
  return db
    .prepare<[number, number, number], string>(
      'SELECT object FROM truthObjects WHERE recordingId = ? AND frame BETWEEN ? AND ? ORDER BY frame, rowid',
    )
    .pluck()
    .all(recordingId, frame ?? 0, frame ?? Number.MAX_SAFE_INTEGER)
    .map((json) => JSON.parse(json));
}
