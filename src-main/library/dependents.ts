import { InputError } from '@main/domain/errors';
import type { Library } from './library';
import { listRuns } from './runs/runs';

/** Something that goes when its recording is removed. */
export interface Dependent {
  /** In the singular. */
  noun: string;
  count: number;
}

const NOUNS_BY_TABLE = {
  labels: 'label',
  verdicts: 'verdict',
  exclusionZones: 'exclusion zone',
  importedCrops: 'crop',
  comments: 'comment',
};

/** Datasets and models are not among them, since they stay. Nor are runs, whose removal is a choice of its own. */
export function listDependents({ db }: Library, recordingId: number): Dependent[] {
  return Object.entries(NOUNS_BY_TABLE)
    .map(([table, noun]) => ({
      noun,
      count: db.prepare(`SELECT count(*) FROM ${table} WHERE recordingId = ?`).pluck().get(recordingId) as number,
    }))
    .filter(({ count }) => count > 0);
}

/** The names of the datasets that hold crops of the recording. */
export function datasetsUsing({ db }: Library, recordingId: number): string[] {
  return db
    .prepare<[number], string>(
      "SELECT DISTINCT name FROM datasets, json_each(details, '$.sources') WHERE value ->> 'id' = ? ORDER BY name",
    )
    .pluck()
    .all(recordingId);
}

export function requireNoRunningRun(library: Library, { id, name }: { id: number; name: string }): void {
  if (listRuns(library, id).some(({ state }) => state === 'running'))
    throw new InputError(`A detector is running on "${name}". Cancel it, or wait for it to end.`);
}

/** Undo can then bring back nothing that was removed from the recording. */
export function forgetHistory({ db }: Library, recordingId: number): void {
  db.prepare('DELETE FROM historyRows WHERE recordingId = ?').run(recordingId);
}
