import { group, least, range, sort } from 'd3-array';
import type { LabelledCrop } from './labelled-crops';

const FOLD_COUNT = 3;
/** Labels with no track that are this close in time may well be one object. */
const BLOCK_FRAMES = 30;

/** Crops that are near copies of each other, and would vouch for one another's label. */
function familyOf({ recordingId, trackId, take, frame, classId }: LabelledCrop): string {
  if (take !== null) return JSON.stringify([recordingId, take]);
  return trackId === null
    ? `${recordingId} block ${Math.floor(frame / BLOCK_FRAMES)} of ${classId}`
    : `track ${trackId}`;
}

/** Deals whole families to the folds, largest first, each to the fold that has least of its class. */
export function foldsOf(crops: LabelledCrop[]): LabelledCrop[][] {
  const folds = range(FOLD_COUNT).map(() => ({ families: [] as LabelledCrop[][], counts: new Map<number, number>() }));
  for (const family of sort(group(crops, familyOf).values(), ({ length }) => -length)) {
    const byNeed = sort(folds, ({ families }) => families.length);
    const { families, counts } = least(byNeed, (fold) => fold.counts.get(family[0].classId) ?? 0) ?? folds[0];
    families.push(family);
    for (const { classId } of family) counts.set(classId, (counts.get(classId) ?? 0) + 1);
  }
  return folds.map(({ families }) => families.flat());
}
