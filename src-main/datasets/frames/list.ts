import type { Dataset, Split } from '@main/domain/augmentation/dataset';
import { isInserted, type DatasetFrame } from '@main/domain/augmentation/frames';
import { InputError } from '@main/domain/errors';
import { counted, numbered } from '@main/domain/wording';
import { listPinnedBoxes, listPinnedFrames } from '@main/library/datasets/boxes';
import { listAugmentedFrames, listFrameSets } from '@main/library/datasets/frame-sets';
import type { Library } from '@main/library/library';
import { group, max } from 'd3-array';

const CAUSES = {
  shared: 'that would put an object in two splits.',
  holed:
    'in which an object has no confirmed label. Confirm the tracks, settle what "label check" lists, and make the dataset again.',
  ignored: 'with a box to ignore, which this format cannot say. COCO can.',
};

/** The complete frames that have a split, and what the user should know of the others. `splits` overrules it, by recording. */
export function realFrames(
  library: Library,
  dataset: Dataset,
  { canIgnore = false, splits = new Map<number, Split>() } = {},
): { frames: DatasetFrame[]; warnings: string[] } {
  const leftOut = { shared: 0, holed: 0, ignored: 0 };
  const frames = dataset.sources.flatMap(({ id: recordingId, name: source }) => {
    const byFrame = group(listPinnedBoxes(library, dataset.id, recordingId), ({ frame }) => frame);
    const placed = listPinnedFrames(library, dataset.id, recordingId);
    const holed = listPinnedFrames(library, dataset.id, recordingId, { hasHole: true });
    const pinned = new Set([...placed, ...holed].map(({ frame }) => frame));
    const shared = [...byFrame].filter(
      ([frame, labels]) => !pinned.has(frame) && labels.some(({ isGhost, isIgnored }) => !isGhost && !isIgnored),
    );
    const whole = placed
      .map((own) => ({
        ...own,
        split: splits.get(recordingId) ?? own.split,
        name: `${recordingId}-${numbered(own.frame)}`,
        source,
        objects: byFrame.get(own.frame) ?? [],
      }))
      .filter(({ objects }) => canIgnore || objects.every(({ isIgnored, isGhost }) => !isIgnored || isGhost));
    leftOut.shared += shared.length;
    leftOut.holed += holed.length;
    leftOut.ignored += placed.length - whole.length;
    return whole;
  });
  const warnings = (['shared', 'holed', 'ignored'] as const)
    .filter((cause) => leftOut[cause] > 0)
    .map((cause) => `Left out ${counted(leftOut[cause], 'frame')} ${CAUSES[cause]}`);
  if (frames.length === 0)
    throw new InputError(
      leftOut.holed + leftOut.ignored > 0
        ? `"${dataset.name}" has no complete frame. ${warnings.join(' ')}`
        : `"${dataset.name}" has no whole frames with labels, only crops. Those export as npz, imagefolder or mat.`,
    );
  if (!frames.some(({ split }) => split === 'test'))
    warnings.push(
      'No frame is held out for testing, because each would share objects with training. Add another recording to test on.',
    );
  return { frames, warnings };
}

/** Of every set. Inserted objects get track ids that no other object of the dataset has. */
export function augmentedFrames(library: Library, dataset: Dataset): DatasetFrame[] {
  const sources = new Map(dataset.sources.map(({ id, name }) => [id, name]));
  const real = dataset.sources.flatMap(({ id }) => listPinnedBoxes(library, dataset.id, id));
  const firstTrack = (max(real, ({ trackId }) => trackId) ?? 0) + 1;
  const tracks = new Map<string, number>();
  function trackOf(key: string): number {
    if (!tracks.has(key)) tracks.set(key, firstTrack + tracks.size);
    return tracks.get(key) as number;
  }
  return listFrameSets(library, dataset.id).flatMap((set) =>
    listAugmentedFrames(library, set.id).map(({ position, clip, objects, ...place }) => ({
      ...place,
      name: `augmented-${set.id}-${numbered(position)}`,
      source: sources.get(place.recordingId) ?? '',
      split: 'train' as const,
      objects: objects.map((object) =>
        isInserted(object) ? { ...object, trackId: trackOf([set.id, clip, object.trackId].join()) } : object,
      ),
      augmented: { set, position, clip },
    })),
  );
}

/** Cuts a list wherever an item does not follow the one before. */
export function runsOf<Item>(items: Item[], follows: (before: Item, item: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  items.forEach((item, index) => {
    if (index > 0 && follows(items[index - 1], item)) runs[runs.length - 1].push(item);
    else runs.push([item]);
  });
  return runs;
}

/** Frames of one split that follow each other with no gap, or the frames of one clip. */
export function sequencesOf(frames: DatasetFrame[], tickOf: (frame: DatasetFrame) => number): DatasetFrame[][] {
  return runsOf(frames, (before, frame) =>
    before.augmented || frame.augmented
      ? before.augmented?.set.id === frame.augmented?.set.id && before.augmented?.clip === frame.augmented?.clip
      : before.recordingId === frame.recordingId &&
        before.split === frame.split &&
        tickOf(frame) === tickOf(before) + 1,
  );
}

/** A ghost is background to a detector. */
export function examplesIn({ objects }: Pick<DatasetFrame, 'objects'>): DatasetFrame['objects'] {
  return objects.filter(({ isGhost }) => !isGhost);
}
