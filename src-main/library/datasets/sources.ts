import type { Member, Split } from '@main/domain/augmentation/dataset';
import type { Library } from '../library';

/** A crop that could enter a dataset. `take` is the group of an imported crop, and `given` the split that it came in. */
export type SourceCrop = Omit<Member, 'split' | 'groupName' | 'sourceFrame'> & {
  take: string | null;
  given: Split | null;
};

const IS_EXAMPLE = 'isConfirmed AND isGhost IS NOT 1 AND isIgnored IS NOT 1';

/** A recording's imported crops and the crops of its confirmed labels, but for ghosts and those to ignore. */
export function listSourceCrops({ db }: Library, recordingId: number): SourceCrop[] {
  return db
    .prepare<{ recordingId: number }, SourceCrop>(
      `SELECT cropId, classId, 'imported' AS origin, recordingId, position AS frame, sourceFile, NULL AS labelId,
         groupName AS take, NULL AS trackId, given, NULL AS isOccluded, NULL AS isParked
       FROM importedCrops WHERE recordingId = :recordingId AND NOT isSynthetic
       UNION ALL
       SELECT cropId, classId, origin, recordingId, frame, NULL, id, NULL, trackId, NULL, isOccluded, isParked
       FROM labels WHERE recordingId = :recordingId AND ${IS_EXAMPLE}
       ORDER BY frame, labelId`,
    )
    .all({ recordingId });
}

type Listed = { id: number; name: string; cropCount: number; cropId: number | null };

/** Newest first, each with one of its crops. An FMCW recording without labels can still give unlabelled objects. */
export function listSources({ db }: Library): Listed[] {
  return db
    .prepare<[], Listed>(
      `SELECT id, name, count(cropId) AS cropCount, min(cropId) AS cropId FROM recordings LEFT JOIN (
         SELECT recordingId, cropId FROM importedCrops WHERE NOT isSynthetic
         UNION ALL SELECT recordingId, cropId FROM labels WHERE ${IS_EXAMPLE}
       ) ON recordingId = id
       WHERE draftOwnerId IS NULL AND kind != 'pulsed'
         AND id NOT IN (SELECT recordingId FROM readings WHERE reading ->> '$.description.isSynthetic') GROUP BY id ORDER BY id DESC`,
    )
    .all();
}
