import type { Calibration } from '@main/domain/camera/projection';
import type { CropShape } from '@main/domain/augmentation/crop';
import { InputError } from '@main/domain/errors';
import type { RadarFile } from '@main/domain/radar-file';
import type { RecordingDescription, RecordingKind } from '@main/domain/recording';
import { unusedName } from '@main/domain/wording';
import type { ArraySummary, CameraStream, ImportRequest, Source } from '@main/formats/format';
import { retimed } from '@main/formats/camera/pairing';
import { isInside } from '@main/formats/listing';
import { relative, resolve, sep } from 'node:path';
import { userName } from '@main/library/campaign/people';
import { ownCalibration } from './calibrations';
import { dropUnusedCrops } from '../crops';
import { transact, type Library } from '../library';
import { findId, type Reference } from '../references';

export interface RecordingSummary {
  id: number;
  name: string;
  kind: RecordingKind;
  /** Of a crop set, its number of crops. */
  frameCount: number;
  isSimulated: boolean;
  /** Grows with every change to the recording itself. */
  revision: number;
  createdAt: string;
}

/** Where a recording lies, how it is read and what came with it. */
export interface Reading {
  formatTitle: string;
  source: Source;
  warnings: string[];
  /** A crop set has `cropShape` instead. */
  description?: RecordingDescription;
  cropShape?: CropShape;
  radarFile?: RadarFile;
  array?: ArraySummary;
  camera?: CameraStream;
  /** What the user said about the camera. Its path is relative to the source's root where it moves with it. */
  pairing?: Pick<ImportRequest, 'camera' | 'cameraOffsetS' | 'cameraRateHz'>;
  calibration?: Calibration;
}

export interface RecordingDetails extends RecordingSummary, Reading {
  /** The one that came with the source. `calibration` is the user's own, where they have made one. */
  importedCalibration?: Calibration;
  /** From its calibration. Labelling takes them in place of the radar's own. */
  channelGains?: number[];
  hasCamera: boolean;
  hasTruth: boolean;
}

type SummaryRow = Omit<RecordingSummary, 'isSimulated'> & { isSimulated: number };

const SEARCHED_FOLDERS = 3;
const SUMMARY_COLUMNS = 'id, name, kind, frameCount, isSimulated, revision, createdAt';

/** Newest first. */
export function listRecordings({ db }: Library): RecordingSummary[] {
  return db
    .prepare<[], SummaryRow>(`SELECT ${SUMMARY_COLUMNS} FROM recordings WHERE draftOwnerId IS NULL ORDER BY id DESC`)
    .all()
    .map((row) => ({ ...row, isSimulated: row.isSimulated === 1 }));
}

export function findRecording(library: Library, reference: Reference): RecordingDetails {
  const id = findId(library, 'recordings', reference);
  const { hasTruth, isSimulated, ...row } = library.db
    .prepare(
      `SELECT ${SUMMARY_COLUMNS}, EXISTS (SELECT 1 FROM truthObjects WHERE recordingId = id) AS hasTruth
       FROM recordings WHERE id = ?`,
    )
    .get(id) as SummaryRow & { hasTruth: number };
  const reading = loadReading(library, id);
  const own = ownCalibration(library, id);
  const { camera, description } = reading;
  const { clockOffsetS, channelGains } = own?.setup.scene ?? {};
  return {
    ...row,
    ...reading,
    ...(camera && description && clockOffsetS && { camera: retimed(camera, description, clockOffsetS) }),
    ...(channelGains && { channelGains }),
    calibration: own?.calibration ?? reading.calibration,
    importedCalibration: reading.calibration,
    isSimulated: isSimulated === 1,
    hasCamera: !!reading.camera,
    hasTruth: hasTruth === 1,
  };
}

export type NewRecording = Omit<RecordingSummary, 'id' | 'revision' | 'createdAt'> & { readingDigest: string };

/** The draft stays out of every list until it is published. Its name is numbered if another recording has it. */
export function addDraftRecording(library: Library, recording: NewRecording, reading: Reading): number {
  const insert = library.db.prepare(
    `INSERT INTO recordings (name, kind, frameCount, isSimulated, readingDigest, importedBy, draftOwnerId)
     VALUES (:name, :kind, :frameCount, :isSimulated, :readingDigest, ?, ${library.ownerId})`,
  );
  return transact(library, () => {
    const row = { ...recording, name: freeName(library, recording.name), isSimulated: Number(recording.isSimulated) };
    const id = Number(insert.run(row, userName(library)).lastInsertRowid);
    saveReading(library, id, reading);
    return id;
  });
}

export function publishRecording({ db }: Library, id: number): void {
  db.prepare('UPDATE recordings SET draftOwnerId = NULL, revision = revision + 1 WHERE id = ?').run(id);
}

export function updateRecording(library: Library, id: number, changes: Partial<Reading>): void {
  transact(library, () => saveReading(library, id, { ...loadReading(library, id), ...changes }));
}

/** Once it is read in another way, a fresh import of its source no longer repeats it. */
export function forgetReadingDigest({ db }: Library, id: number): void {
  db.prepare('UPDATE recordings SET readingDigest = NULL WHERE id = ?').run(id);
}

export function renameRecording({ db }: Library, id: number, name: string): void {
  if (db.prepare('SELECT 1 FROM recordings WHERE name = ? AND id != ?').get(name, id)) {
    throw new InputError(`Another recording is named "${name}". Choose another name.`);
  }
  db.prepare('UPDATE recordings SET name = ?, revision = revision + 1 WHERE id = ?').run(name, id);
}

/** Takes with it whatever hangs from the recording, but neither its source nor the crops that datasets have pinned. */
export function removeRecordings(library: Library, ids: number[]): void {
  transact(library, () => {
    for (const id of ids) library.db.prepare('DELETE FROM recordings WHERE id = ?').run(id);
    dropUnusedCrops(library);
  });
}

function freeName({ db }: Library, wanted: string): string {
  const taken = db.prepare('SELECT 1 FROM recordings WHERE name = ?');
  return unusedName(wanted, (name) => taken.get(name) !== undefined);
}

function loadReading(library: Library, id: number): Reading {
  const select = library.db.prepare('SELECT reading FROM readings WHERE recordingId = ?');
  return parseReading(library, select.pluck().get(id) as string);
}

export function parseReading({ folder }: Library, json: string): Reading {
  const reading: Reading = JSON.parse(json);
  return { ...reading, source: { ...reading.source, root: resolve(folder, reading.source.root) } };
}

/** A source inside the library's folder is stored relative to it, so that it follows a move or a copy. */
function saveReading({ db, folder }: Library, id: number, reading: Reading): void {
  const { source, description } = reading;
  const root = isInside(folder, source.root) ? relative(folder, source.root).replaceAll(sep, '/') : source.root;
  const json = JSON.stringify({ ...reading, source: { ...source, root } });
  db.prepare('INSERT OR REPLACE INTO readings VALUES (?, ?)').run(id, json);
  db.prepare(
    `UPDATE recordings SET fingerprint = ?, sourceFolders = ?, frameCount = coalesce(?, frameCount), revision = revision + 1
     WHERE id = ?`,
  ).run(
    source.fingerprint,
    root.split(/[\\/]/).slice(-SEARCHED_FOLDERS).join('/'),
    description?.frameCount ?? null,
    id,
  );
}
