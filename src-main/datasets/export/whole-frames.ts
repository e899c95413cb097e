import type { Dataset } from '@main/domain/augmentation/dataset';
import type { DatasetFrame } from '@main/domain/augmentation/frames';
import { InputError } from '@main/domain/errors';
import { attributesOf } from '@main/domain/labels/attributes';
import { FOLDER_FILES } from '@main/formats/crops/manifest';
import { folderWriter, type FolderWriter } from '@main/formats/writing/folder';
import type { RadCube } from '@main/signal/rad-cube';
import { sum } from 'd3-array';
import { augmentedFrames, examplesIn, realFrames } from '../frames/list';
import { frameSourceOf, type FrameSource } from '../frames/read';
import { recordingSplits } from '../split/released';
import { dataCard } from './data-card';
import type { ExportChoices, ExportFormat } from './format';

export interface FrameExport extends Pick<ExportChoices, 'view'> {
  dataset: Dataset;
  frames: DatasetFrame[];
  source: FrameSource;
}

/** Takes an export's frames one at a time, in their order. */
export interface FrameWriter {
  /** Gives what the manifest says of the frame in this layout. */
  add(frame: DatasetFrame, cube: RadCube): object | Promise<object>;
  /** Writes what is left, and gives what the manifest says of all frames. */
  finish?(): object;
}

export interface FramePlan {
  /** Those that it takes, where that is not all. */
  frames?: DatasetFrame[];
  bytesOf(frame: DatasetFrame): number;
  /** How the export is laid out and loaded, in Markdown. */
  usage: string;
  warnings?: string[];
  open(folder: FolderWriter): FrameWriter | Promise<FrameWriter>;
}

export interface FrameLayout extends Pick<ExportFormat, 'title' | 'description' | 'ending'> {
  /** Whether it can say that a box is neither to be learnt nor scored. */
  canIgnore?: boolean;
  /** A layout of pictures shows one map, and counts boxes. */
  hasPictures?: boolean;
  plan(what: FrameExport): FramePlan | Promise<FramePlan>;
}

const SPLIT_NOTE =
  'The boxes are the confirmed labels as they were when the dataset was made. Those of origin cut or gan were inserted; frames that have any are synthetic, and only in train.';

function entryOf(frame: DatasetFrame, source: FrameSource): object {
  const { name, split, augmented, objects } = frame;
  return {
    ...{ name, split, source: frame.source, frame: frame.frame, sourceFrame: source.numberOf(frame) },
    isSynthetic: augmented !== undefined,
    generator: augmented?.set.generator,
    seed: augmented?.set.seed,
    boxes: objects.map((object) => ({
      classId: object.classId,
      origin: object.origin,
      track: object.trackId,
      attributes: attributesOf(object),
    })),
  };
}

/** A format that holds a dataset's whole frames, with a manifest and a data card. */
export function frameFormat({ canIgnore, hasPictures, plan, ...titles }: FrameLayout): ExportFormat {
  return {
    ...titles,
    choices: hasPictures ? ['synthetic', 'view'] : ['synthetic'],
    hasFrames: true,
    async plan(library, dataset, { synthetic, view, cubeSide }, report) {
      if (cubeSide) throw new InputError('Cubes go with crops. Export them as npz, imagefolder or mat.');
      const real = realFrames(library, dataset, { canIgnore, splits: await recordingSplits(library, dataset, report) });
      const source = frameSourceOf(library, dataset.id);
      const offered = synthetic ? real.frames.concat(augmentedFrames(library, dataset)) : real.frames;
      const { frames = offered, bytesOf, usage, open, ...own } = await plan({ dataset, frames: offered, source, view });
      const warnings = [...real.warnings, ...(own.warnings ?? [])];
      const countOf = (isSynthetic: boolean): number =>
        sum(frames, (frame) => (!frame.augmented === isSynthetic ? 0 : hasPictures ? examplesIn(frame).length : 1));
      return {
        ...{ real: countOf(false), synthetic: countOf(true), unit: hasPictures ? 'box' : 'frame', warnings },
        bytes: sum(frames, bytesOf),
        async write(root) {
          const folder = folderWriter(root);
          const [writer, entries] = [await open(folder), [] as object[]];
          for (const frame of frames) {
            await report({ stage: 'Writing frames', fraction: entries.length / frames.length });
            entries.push({ ...entryOf(frame, source), ...(await writer.add(frame, await source.cubeOf(frame))) });
          }
          const { classNames } = dataset;
          const head = { format: 'radardesk-frames', version: 1, dataset: dataset.name, classes: classNames };
          folder.write(FOLDER_FILES.manifest, JSON.stringify({ ...head, ...writer.finish?.(), frames: entries }));
          const items = frames.flatMap((frame) =>
            examplesIn(frame).map((object) => ({ ...object, split: frame.split })),
          );
          const splitNote = `${dataset.mayLeak ? 'by recording' : 'no frame and no labelled object is in two'}. ${SPLIT_NOTE}`;
          folder.write(FOLDER_FILES.card, dataCard({ dataset, classNames, items, usage, warnings, splitNote }));
        },
      };
    },
  };
}

/** Refuses a dataset whose recordings lack what a layout holds. */
export async function requireMeasured(
  { frames, source }: FrameExport,
  title: string,
  needs: ('azimuth' | 'velocity' | 'cube')[],
): Promise<void> {
  for (const frame of new Map(frames.map((one) => [one.recordingId, one])).values()) {
    const hasOnlyMaps =
      needs.includes('cube') && (await source.footageOf(frame).readFrame(frame.frame)).kind === 'maps';
    const lack = needs.find((need) => (need === 'cube' ? hasOnlyMaps : source.axesOf(frame)[need].length === 1));
    if (lack)
      throw new InputError(`"${frame.source}" has no ${lack}, which ${title} holds. Export it as coco or yolo.`);
  }
}
