import { InputError } from '@main/domain/errors';
import { scoreOf, type Detection, type Peak } from '@main/domain/run';
import { STATUSES, type Frames, type Status } from '@main/domain/verdict';
import type { Library } from './library';

/** With the scores of the cells that were merged into it, from which Pfa is measured. */
export type WithCells<Kind> = Kind & { cellScores: Float32Array };
export type Judgement = Pick<Detection, 'status' | 'verdictId'>;
export type Counts = Record<Status, number>;

type Row = Omit<Detection, 'object'> & { object: string | null };

// Every index starts with the run and the status, so naming all statuses lets a query seek on the third column.
export const ANY_STATUS = `status IN (${STATUSES.map((status) => `'${status}'`).join(', ')})`;

export const DETECTION_COLUMNS = `id, runId, frame, rangeM, velocityMps, azimuthDeg, snrDb, score, objectNumber, object,
  status, verdictId,
  (SELECT reason FROM verdicts WHERE verdicts.id = verdictId) AS reason,
  (SELECT note FROM verdicts WHERE verdicts.id = verdictId) AS note`;

export function parseDetection<Given extends Row>(row: Given): Omit<Given, 'object'> & Pick<Detection, 'object'> {
  return Object.assign(row, { object: row.object && JSON.parse(row.object) });
}

export function detectionWriter({ db }: Library, runId: number): (peak: WithCells<Peak>, judged: Judgement) => void {
  const insert = db.prepare(
    `INSERT INTO detections
       (runId, frame, rangeM, velocityMps, azimuthDeg, snrDb, score, cellScores, objectNumber, object, status, verdictId)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  return ({ frame, rangeM, velocityMps, azimuthDeg, snrDb, score, cellScores, objectNumber, object }, judged) => {
    const found = [frame, rangeM, velocityMps, azimuthDeg, snrDb, score, cellScores, objectNumber];
    insert.run(runId, ...found, object && JSON.stringify(object), judged.status, judged.verdictId);
  };
}

export function judgementWriter({ db }: Library): (id: number, judged: Judgement) => void {
  const update = db.prepare('UPDATE detections SET status = ?, verdictId = ? WHERE id = ?');
  return (id, { status, verdictId }) => void update.run(status, verdictId, id);
}

/** Leaves out ids that name nothing. */
export function readDetections({ db }: Library, ids: number[]): Detection[] {
  const select = db.prepare<[number], Row>(`SELECT ${DETECTION_COLUMNS} FROM detections WHERE id = ?`);
  return ids.flatMap((id) => select.get(id) ?? []).map(parseDetection);
}

export function findDetections(library: Library, ids: number[]): Detection[] {
  const found = readDetections(library, ids);
  const unknown = ids.find((id, index) => found[index]?.id !== id);
  if (unknown === undefined) return found;
  throw new InputError(`This library has no detection ${unknown}. "run queue" lists a run's detections.`);
}

const IN_FRAMES = `FROM detections INDEXED BY detectionsByFrame
  WHERE runId = ? AND ${ANY_STATUS} AND frame BETWEEN ? AND ? AND score >= ? ORDER BY frame, score DESC, id`;

export type FrameReader<Kind> = (runId: number, frames: Frames, pfa?: number) => Kind[];

/** Reads frame by frame, strongest first within each. Without a Pfa, all that the run kept. */
export function detectionReader({ db }: Library): FrameReader<Detection> {
  const select = db.prepare<number[], Row>(`SELECT ${DETECTION_COLUMNS} ${IN_FRAMES}`);
  return (runId, { firstFrame, lastFrame }, pfa = 1) =>
    select.all(runId, firstFrame, lastFrame, scoreOf(pfa)).map(parseDetection);
}

export function cellReader({ db }: Library): FrameReader<WithCells<Detection>> {
  const select = db.prepare<number[], Row & { cellScores: Uint8Array }>(
    `SELECT ${DETECTION_COLUMNS}, cellScores ${IN_FRAMES}`,
  );
  return (runId, { firstFrame, lastFrame }, pfa = 1) =>
    select
      .all(runId, firstFrame, lastFrame, scoreOf(pfa))
      // The copy aligns the bytes for floats.
      .map((row) => ({ ...parseDetection(row), cellScores: new Float32Array(new Uint8Array(row.cellScores).buffer) }));
}

/** How many detections, or moving objects, pass a Pfa. It takes as long for a million as for a thousand. */
export function countDetections({ db }: Library, runId: number, pfa: number, { objects = false } = {}): Counts {
  const step = 'CAST(min(:score, 20) * 100 AS INTEGER)';
  const passing = 'WHERE runId = :runId AND status = :status AND score >= :score';
  // Tallies cover whole steps above the threshold; the step that it falls in is counted row by row.
  const count = db
    .prepare<[object], number>(
      objects
        ? `SELECT count(*) FROM detections INDEXED BY detectionsOfObjects ${passing} AND object IS NOT NULL`
        : `SELECT (SELECT total(count) FROM detectionTallies WHERE runId = :runId AND status = :status AND scoreStep > ${step})
           + (SELECT count(*) FROM detections INDEXED BY detectionsByScore ${passing}
              AND score < iif(:score < 20, :score + 0.02, 1e999) AND CAST(min(score, 20) * 100 AS INTEGER) = ${step})`,
    )
    .pluck();
  const counts = STATUSES.map((status) => [status, count.get({ runId, status, score: scoreOf(pfa) })]);
  return Object.fromEntries(counts) as Counts;
}
