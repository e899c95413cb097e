import type { Dataset } from '@main/domain/augmentation/dataset';
import type { FrameObject } from '@main/domain/augmentation/frames';
import { toPlane, type Plane } from '@main/domain/plane';
import type { Library } from '@main/library/library';
import { augmentedFrames, examplesIn } from './list';
import { frameSourceOf } from './read';

export interface FramePreview {
  /** Among all the dataset's augmented frames. */
  position: number;
  count: number;
  source: string;
  frame: number;
  setId: number;
  objects: FrameObject[];
  /** Those that the radar measures, of range-azimuth and range-Doppler. */
  planes: Plane[];
}

/** One augmented frame as an export would make it. A position past the end gives the last. */
export async function previewFrame(
  library: Library,
  dataset: Dataset,
  wanted: number,
): Promise<FramePreview | undefined> {
  const frames = augmentedFrames(library, dataset);
  const position = Math.min(wanted, frames.length - 1);
  const shown = frames.at(position);
  if (!shown?.augmented) return undefined;
  const cube = await frameSourceOf(library, dataset.id).cubeOf(shown);
  const planes = [cube.rangeAzimuth(), cube.rangeDoppler()].filter(({ columns }) => columns.length > 1).map(toPlane);
  const { source, frame, augmented } = shown;
  return { position, count: frames.length, source, frame, setId: augmented.set.id, objects: examplesIn(shown), planes };
}
