import type { Library } from './library';

/** Something that goes when its recording is removed. */
export interface Dependent {
  /** In the singular. */
  noun: string;
  count: number;
}

const NOUNS_BY_TABLE = {
  labels: 'label',
  runs: 'detection run',
  verdicts: 'verdict',
  exclusionZones: 'exclusion zone',
  importedCrops: 'crop',
};

/** Datasets and models are not among them: they keep their own crops and weights. */
export function listDependents({ db }: Library, recordingId: number): Dependent[] {
  return Object.entries(NOUNS_BY_TABLE)
    .map(([table, noun]) => ({
      noun,
      count: db.prepare(`SELECT count(*) FROM ${table} WHERE recordingId = ?`).pluck().get(recordingId) as number,
    }))
    .filter(({ count }) => count > 0);
}

/** Undo can then bring back nothing that was removed from the recording. */
export function forgetHistory({ db }: Library, recordingId: number): void {
  db.prepare('DELETE FROM historyRows WHERE recordingId = ?').run(recordingId);
}
