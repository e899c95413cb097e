import type { Library } from './library';

/** Something that goes when its recording is removed. */
export interface Dependent {
  /** In the singular. */
  noun: string;
  count: number;
}

const NOUNS_BY_TABLE = {
  labels: 'label',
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
