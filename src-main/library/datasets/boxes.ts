import type { Split } from '@main/domain/augmentation/dataset';
import type { Label } from '@main/domain/labels/label';
import { labelFromRow } from '../labels/labels';
import { columnsOf, transact, type Library } from '../library';
import type { Row } from '../row-changes';

/** A confirmed label as it was when a dataset was made. */
export type PinnedBox = Omit<Label, 'id' | 'isConfirmed' | 'cropId'>;

/** `classMap` gives some classes another id, or null to leave their labels out. */
export function pinBoxes(
  { db }: Library,
  datasetId: number,
  recordingId: number,
  classMap = new Map<number, number | null>(),
): void {
  const mapped = `iif(json_type(:map, '$.' || classId) IS NULL, classId, :map ->> ('$.' || classId))`;
  const fields = columnsOf(db, 'datasetBoxes')
    .slice(1)
    .map((column) => (column === 'classId' ? mapped : column));
  db.prepare(
    `INSERT INTO datasetBoxes SELECT ?, ${fields} FROM labels WHERE recordingId = ? AND isConfirmed AND ${mapped} NOT NULL
     ORDER BY frame, id`,
  ).run(datasetId, recordingId, { map: JSON.stringify(Object.fromEntries(classMap)) });
}

export function listPinnedBoxes({ db }: Library, datasetId: number, recordingId: number): PinnedBox[] {
  return db
    .prepare<[number, number], Row>('SELECT * FROM datasetBoxes WHERE datasetId = ? AND recordingId = ? ORDER BY rowid')
    .all(datasetId, recordingId)
    .map(labelFromRow<PinnedBox>);
}

export interface PinnedFrame {
  recordingId: number;
  frame: number;
  split: Split;
}

export function pinFrames(library: Library, datasetId: number, frames: (PinnedFrame & { hasHole: boolean })[]): void {
  const insert = library.db.prepare(
    'INSERT OR IGNORE INTO datasetFrames VALUES (?, :recordingId, :frame, :split, :hasHole)',
  );
  transact(library, () =>
    frames.forEach((frame) => insert.run(datasetId, { ...frame, hasHole: Number(frame.hasHole) })),
  );
}

/** The frames that may be exported as complete; or, with `hasHole`, those that were known to lack a label. */
export function listPinnedFrames(
  { db }: Library,
  datasetId: number,
  recordingId: number,
  { hasHole = false } = {},
): PinnedFrame[] {
  return db
    .prepare<number[], PinnedFrame>(
      'SELECT recordingId, frame, split FROM datasetFrames WHERE datasetId = ? AND recordingId = ? AND hasHole = ? ORDER BY frame',
    )
    .all(datasetId, recordingId, Number(hasHole));
}
