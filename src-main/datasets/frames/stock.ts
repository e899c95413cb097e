// What augmented frames may be made of. This is the one place that keeps held-out data away from them.
import { OLD_SPLIT_WARNING, type Dataset } from '@main/domain/augmentation/dataset';
import type { DatasetFrame, FrameObject, FramePlace } from '@main/domain/augmentation/frames';
import { InputError } from '@main/domain/errors';
import { listPinnedFrames } from '@main/library/datasets/boxes';
import { listMembers } from '@main/library/datasets/datasets';
import type { Library } from '@main/library/library';
import { groups } from 'd3-array';
import { realFrames, runsOf, sequencesOf } from './list';
import { overlaps } from './move';
import type { FrameSource } from './read';

/** A labelled object in a training frame. */
export interface Donor extends FramePlace {
  object: FrameObject;
}

export interface Stock {
  /** Each is a clip of training frames. */
  backgrounds: DatasetFrame[][];
  /** Each shows one object through a clip. */
  donors: Donor[][];
}

const keyOf = ({ recordingId, frame }: FramePlace): string => `${recordingId} ${frame}`;

function clipsIn<Item>(runs: Item[][], length: number): Item[][] {
  return runs.flatMap((run) => run.slice(length - 1).map((_, first) => run.slice(first, first + length)));
}

/** Backgrounds are complete training frames. Donors are those of their objects that stand clear, and whose crops train too. */
export function stockOf(library: Library, dataset: Dataset, source: FrameSource, clipLength: number): Stock {
  if (dataset.mayLeak) throw new InputError(OLD_SPLIT_WARNING);
  const training = realFrames(library, dataset).frames.filter(({ split }) => split === 'train');
  const trained = new Set(
    listMembers(library, dataset.id)
      .filter(({ split }) => split === 'train')
      .map((member) => `${keyOf(member)} ${member.classId} ${member.trackId}`),
  );
  const sightings = training.flatMap(({ recordingId, frame, objects }) =>
    objects
      .filter(({ classId, trackId = null }) => trained.has(`${keyOf({ recordingId, frame })} ${classId} ${trackId}`))
      .filter(({ isGhost, isOccluded }) => !isGhost && !isOccluded)
      .filter((object) => objects.every((other) => other === object || !overlaps(object, other, { bySpeed: true })))
      .map((object): Donor => ({ recordingId, frame, object })),
  );
  const stretches = groups(sightings, (donor) => donor.object.trackId ?? donor).flatMap(([, track]) =>
    runsOf(track, (before, donor) => source.tickOf(donor) === source.tickOf(before) + 1),
  );
  const stock = {
    backgrounds: clipsIn(sequencesOf(training, source.tickOf), clipLength),
    donors: clipsIn(stretches, clipLength),
  };
  if (stock.backgrounds.length > 0 && stock.donors.length > 0) return stock;
  throw new InputError(
    clipLength > 1
      ? `No track of "${dataset.name}" runs through ${clipLength} complete training frames in a row. Ask for shorter clips.`
      : `No complete training frame of "${dataset.name}" has a labelled object that stands clear of the others. Label more frames.`,
  );
}

/** The classes that a GAN may not draw. It has seen every training crop, and an object may have some although a held-out frame shows it. */
export function classesSeenInHoldOut(library: Library, dataset: Dataset): Set<number> {
  const frames = dataset.sources.flatMap(({ id }) =>
    [false, true].flatMap((hasHole) => listPinnedFrames(library, dataset.id, id, { hasHole })),
  );
  const training = new Set(frames.filter(({ split }) => split === 'train').map(keyOf));
  const seen = listMembers(library, dataset.id).filter(
    (member) => member.split === 'train' && member.labelId !== null && !training.has(keyOf(member)),
  );
  // One whose label was hidden may have been learnt as any class.
  return new Set(seen.flatMap(({ classId }) => classId ?? dataset.classIds));
}
