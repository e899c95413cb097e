import type { Bounds, Verdict } from '@main/domain/detection/verdict';
import type { Library } from '../library';

/** A recording that an earlier version read wrongly, or may have. */
export interface Outdated {
  recording: number;
  name: string;
  reason: string;
  needsConfig: boolean;
}

export function listOutdated({ db }: Library): Outdated[] {
  return db
    .prepare<[], Omit<Outdated, 'needsConfig'> & { needsConfig: number }>(
      'SELECT id AS recording, name, reason, needsConfig FROM outdatedReadings JOIN recordings ON id = recordingId ORDER BY id',
    )
    .all()
    .map((row) => ({ ...row, needsConfig: row.needsConfig === 1 }));
}

export function findOutdated(library: Library, id: number): Outdated | undefined {
  return listOutdated(library).find(({ recording }) => recording === id);
}

export function clearOutdated({ db }: Library, id: number): void {
  db.prepare('DELETE FROM outdatedReadings WHERE recordingId = ?').run(id);
}

/** What goes with a change of reading, beside the labels. */
export interface MovedReview {
  verdicts: Verdict[];
  zones: { id: number; bounds: Bounds }[];
  /** A label's old crop, and its new one. */
  crops: [number, number][];
}

/** Call it before the reading changes, in that transaction. Runs go, since their peaks are those of the old reading. */
export function leaveReading({ db }: Library, id: number, { verdicts, zones, crops }: MovedReview): void {
  db.prepare(
    `INSERT OR IGNORE INTO datasetReadings SELECT datasetId, recordingId, reading FROM readings
     JOIN (SELECT DISTINCT datasetId, recordingId FROM datasetCrops WHERE recordingId = ?) USING (recordingId)`,
  ).run(id);
  db.prepare('DELETE FROM runs WHERE recordingId = ?').run(id);
  // A colleague's side of a conflict lies on the old reading. The next merge brings it again.
  db.prepare('DELETE FROM conflicts WHERE recordingId = ?').run(id);
  const moveVerdict = db.prepare(
    'UPDATE verdicts SET frame = :frame, rangeM = :rangeM, velocityMps = :velocityMps, azimuthDeg = :azimuthDeg WHERE id = :id',
  );
  const moveZone = db.prepare('UPDATE exclusionZones SET bounds = ? WHERE id = ?');
  const moveGuess = db.prepare('UPDATE cropGuesses SET cropId = ? WHERE cropId = ?');
  for (const verdict of verdicts) moveVerdict.run(verdict);
  for (const zone of zones) moveZone.run(JSON.stringify(zone.bounds), zone.id);
  for (const [old, fresh] of crops) moveGuess.run(fresh, old);
}
