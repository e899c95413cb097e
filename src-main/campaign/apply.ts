import { inBatches } from '@main/datasets/batches';
import type { Crop } from '@main/domain/augmentation/crop';
import { headOf, isSameState, KINDS_OF_WORK, type State } from '@main/domain/campaign/work';
import { requireUnchanged } from '@main/formats/source';
import { cutLabel } from '@main/labelling/add-labels';
import { sceneReader, type SceneReader } from '@main/labelling/scene';
import { itemWriter, type Update } from '@main/library/campaign/item-writer';
import { stateOfItem } from '@main/library/campaign/items';
import { cropWriter } from '@main/library/crops';
import type { Commit } from '@main/library/history';
import type { SharedClass } from '@main/library/labels/classes';
import { labelFromRow } from '@main/library/labels/labels';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import type { Row } from '@main/library/row-changes';
import { sort } from 'd3-array';

const CROP_COLUMNS = Object.keys(KINDS_OF_WORK.labels.aspects.box).filter((column) => column !== 'cameraBox');
/** Each is written well within the time that other writers may be kept waiting. */
const PER_BATCH = { withCrop: 32, without: 400 };

interface Applying {
  commit: Commit;
  /** Those that the updates may bring along. */
  classes?: SharedClass[];
  onProgress?(fraction: number): Promise<void>;
}

const stateOf = ({ versions }: Update): State | null => headOf(versions).state;

function needsCrop(update: Update): boolean {
  const [before, after] = [update.own ? stateOfItem(update.own) : null, stateOf(update)];
  return update.kind === 'labels' && after !== null && !isSameState(before, after, CROP_COLUMNS);
}

/** Without its frames only some of the updates could be made, and a frame might be marked complete without its labels. */
export function requireSourceFor(library: Library, recordingId: number, updates: Update[]): void {
  if (updates.some(needsCrop)) requireUnchanged(openRecording(library, recordingId).source);
}

/** Crops never travel: that of a new or moved label is cut here, after any calibration that came with it is stored. */
export async function applyUpdates(
  library: Library,
  recordingId: number,
  updates: Update[],
  { commit, classes = [], onProgress }: Applying,
): Promise<void> {
  const [write, writeCrop] = [itemWriter(library, recordingId, classes), cropWriter(library)];
  let sceneAt: SceneReader | undefined;
  async function cropOf(update: Update): Promise<Crop> {
    const label = labelFromRow(stateOf(update) as Row);
    sceneAt ??= sceneReader(library, openRecording(library, recordingId));
    return cutLabel(await sceneAt(label.frame), recordingId, label).crop;
  }

  // Deletions go first, since a tag may give way to another spelling of itself.
  const plain = sort(
    updates.filter((update) => !needsCrop(update)),
    (update) => stateOf(update) !== null,
  );
  const cropped = sort(updates.filter(needsCrop), (update) => stateOf(update)?.frame);
  const batches = [...inBatches(plain, PER_BATCH.without), ...inBatches(cropped, PER_BATCH.withCrop)];
  for (const [index, batch] of batches.entries()) {
    await onProgress?.(index / batches.length);
    const crops = new Map<Update, Crop>();
    for (const update of batch.filter(needsCrop)) crops.set(update, await cropOf(update));
    commit(() => {
      for (const update of batch) {
        const crop = crops.get(update);
        write(update, crop && writeCrop(crop));
      }
    });
  }
}
