import { binOf, clamp, wrap, type Axis } from '@main/domain/axis';
import { type Dataset, type Split } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import { type Attribute, attributesOf } from '@main/domain/labels/attributes';
import { toPlane, type Plane } from '@main/domain/plane';
import type { Report } from '@main/domain/progress';
import { counted } from '@main/domain/wording';
import { FOLDER_FILES } from '@main/formats/crops/manifest';
import { writeWhole } from '@main/formats/writing/write-whole';
import { listPinnedBoxes, listPinnedFrames, type PinnedBox } from '@main/library/datasets/boxes';
import { footageOpener } from '@main/library/datasets/footage';
import type { Library } from '@main/library/library';
import { sourceFrameNumbers } from '@main/library/recordings/open';
import { radCube } from '@main/signal/rad-cube';
import { group, rollup } from 'd3-array';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { spreadOver } from '../batches';
import { atFloor } from '../view';
import { recordingSplits } from '../split/released';
import { dataCard } from './data-card';
import type { ExportFormat, ExportRequest } from './format';
import { numbered, pictureLevels, pngOf } from './pictures';

/** In pixels from the top left of the picture. */
export interface PictureBox {
  classId: number;
  origin: string;
  track?: number;
  attributes: Attribute[];
  leftPx: number;
  topPx: number;
  widthPx: number;
  heightPx: number;
}

export interface FramePicture extends Pick<Plane, 'rows' | 'columns'> {
  source: string;
  frame: number;
  /** The number in the name of its file. */
  sourceFrame?: number;
  split: Split;
  /** Without folder or extension. */
  name: string;
  boxes: PictureBox[];
}

/** How one format lays out annotations beside `images/<split>/<name>.png`. */
export interface Annotator {
  usage: string;
  /** Whether it can say that a box is neither to be learnt nor scored. */
  canIgnore: boolean;
  /** From a path within the export to its text. */
  files(pictures: FramePicture[], classNames: string[]): [string, string][];
}

interface LabelledFrame {
  recordingId: number;
  source: string;
  frame: number;
  split: Split;
  labels: PinnedBox[];
}

const LEVEL_SAMPLE_FRAMES = 12;
const BOXES_NOTE = 'The boxes are the confirmed labels as they were when the dataset was made.';

const CAUSES = {
  shared: 'that would put an object in two splits.',
  holed:
    'in which an object has no confirmed label. Confirm the tracks, settle what "label check" lists, and make the dataset again.',
  ignored: 'with a box to ignore, which this format cannot say. COCO can.',
};

/** The complete frames that have a split, and what the user should know of the others. */
function labelledFrames(
  library: Library,
  dataset: Dataset,
  canIgnore: boolean,
  splits: Map<number, Split>,
): { frames: LabelledFrame[]; warnings: string[] } {
  const leftOut = { shared: 0, holed: 0, ignored: 0 };
  const frames = dataset.sources.flatMap(({ id: recordingId, name: source }) => {
    const byFrame = group(listPinnedBoxes(library, dataset.id, recordingId), ({ frame }) => frame);
    const placed = listPinnedFrames(library, dataset.id, recordingId).filter(({ frame }) => byFrame.has(frame));
    const holed = listPinnedFrames(library, dataset.id, recordingId, { hasHole: true }).length;
    const withExamples = [...byFrame.values()].filter((labels) =>
      labels.some(({ isGhost, isIgnored }) => !isGhost && !isIgnored),
    );
    const whole = placed
      .map((pinned) => ({
        ...pinned,
        split: splits.get(recordingId) ?? pinned.split,
        source,
        labels: byFrame.get(pinned.frame) ?? [],
      }))
      .filter(({ labels }) => canIgnore || labels.every(({ isIgnored, isGhost }) => !isIgnored || isGhost));
    leftOut.shared += withExamples.length - placed.length - holed;
    leftOut.holed += holed;
    leftOut.ignored += placed.length - whole.length;
    return whole;
  });
  const warnings = (['shared', 'holed', 'ignored'] as const)
    .filter((cause) => leftOut[cause] > 0)
    .map((cause) => `Left out ${counted(leftOut[cause], 'frame')} ${CAUSES[cause]}`);
  if (frames.length === 0 && leftOut.holed + leftOut.ignored > 0)
    throw new InputError(`"${dataset.name}" has no complete frame. ${warnings.join(' ')}`);
  if (!frames.some(({ split }) => split === 'test'))
    warnings.push(
      'No frame is held out for testing, because each would share objects with training. Add another recording to test on.',
    );
  return { frames, warnings };
}

/** The first pixel edge and the size, at least one pixel and within the picture. */
function pixelSpan(axis: Axis, centre: number, extent: number): [number, number] {
  const edges = [centre - extent / 2, centre + extent / 2].map((value) =>
    clamp(binOf(axis, value) + 0.5, 0, axis.length),
  );
  const size = Math.max(1, Math.abs(edges[1] - edges[0]));
  return [clamp((edges[0] + edges[1] - size) / 2, 0, axis.length - size), size];
}

function boxOf({ rows, columns }: Plane, view: ExportRequest['view'], label: PinnedBox): PictureBox {
  const lowestMps = columns.start - columns.step / 2;
  const foldedMps = lowestMps + wrap(label.velocityMps - lowestMps, columns.length * columns.step);
  const [leftPx, widthPx] =
    view === 'range-azimuth'
      ? pixelSpan(columns, label.azimuthDeg, label.azimuthExtentDeg)
      : pixelSpan(columns, foldedMps, label.velocityExtentMps);
  const [nearPx, heightPx] = pixelSpan(rows, label.rangeM, label.rangeExtentM);
  return {
    classId: label.classId,
    origin: label.origin,
    track: label.trackId,
    attributes: attributesOf(label),
    leftPx,
    topPx: rows.length - nearPx - heightPx,
    widthPx,
    heightPx,
  };
}

/** A format that holds the labelled frames of a dataset's recordings as grey maps with boxes. */
export function frameFormat(title: string, annotator: Annotator): ExportFormat {
  return {
    title,
    description: `Whole real frames as pictures, with ${title} boxes.`,
    ending: ` ${title.toLowerCase()}`,
    hasFrames: true,
    async write(library, dataset, { view, cubeSide, ...destination }, report) {
      if (cubeSide) throw new InputError('Cubes go with crops. Export them as npz, imagefolder or mat.');
      return writeWhole(destination, (root) => writeFrames(library, { dataset, view, annotator, root }, report));
    },
  };
}

async function writeFrames(
  library: Library,
  {
    dataset,
    view,
    annotator,
    root,
  }: { dataset: Dataset; view: ExportRequest['view']; annotator: Annotator; root: string },
  report: Report,
): ReturnType<ExportFormat['write']> {
  const write = (path: string, content: string | Uint8Array): void => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  const footageOf = footageOpener(library, dataset.id);
  async function planeOf({ recordingId, frame }: LabelledFrame): Promise<Plane> {
    const { description, readFrame } = footageOf(recordingId);
    const read = await readFrame(frame);
    const cube = radCube(description.radar, read);
    const plane = toPlane(view === 'range-azimuth' ? cube.rangeAzimuth() : cube.rangeDoppler());
    return { ...plane, valuesDb: atFloor(plane.valuesDb, dataset.floorsDb?.[0]) };
  }
  const { frames, warnings } = labelledFrames(
    library,
    dataset,
    annotator.canIgnore,
    await recordingSplits(library, dataset, report),
  );
  if (frames.length === 0) {
    throw new InputError(
      `COCO and YOLO hold whole frames, and "${dataset.name}" has none with labels. Export as npz, imagefolder or mat.`,
    );
  }
  const training = frames.filter(({ split }) => split === 'train');
  const sample = await Promise.all(
    spreadOver(training.length > 0 ? training : frames, LEVEL_SAMPLE_FRAMES).map(planeOf),
  );
  const levels = pictureLevels(sample.map(({ valuesDb }) => valuesDb));

  const numbers = rollup(
    frames,
    ([{ recordingId }]) => sourceFrameNumbers(footageOf(recordingId)),
    ({ recordingId }) => recordingId,
  );
  const pictures: FramePicture[] = [];
  for (const labelled of frames) {
    await report({ stage: 'Writing frames', fraction: pictures.length / frames.length });
    const { recordingId, source, frame, split, labels } = labelled;
    const plane = await planeOf(labelled);
    const { rows, columns } = plane;
    const name = `${recordingId}-${numbered(frame)}`;
    write(
      `images/${split}/${name}.png`,
      pngOf(plane.valuesDb, { planes: 1, rows: rows.length, columns: columns.length }, [levels]),
    );
    pictures.push({
      source,
      frame,
      sourceFrame: numbers.get(recordingId)?.[frame],
      split,
      name,
      rows,
      columns,
      boxes: labels.map((label) => boxOf(plane, view, label)),
    });
  }

  const { classNames } = dataset;
  // A ghost is background to a detector. The manifest still says where it is.
  const annotated = pictures.map((picture) => ({
    ...picture,
    boxes: picture.boxes.filter(({ attributes }) => !attributes.includes('ghost')),
  }));
  const items = annotated.flatMap(({ split, boxes }) => boxes.map((box) => ({ ...box, split })));
  const usage = `${annotator.usage} Pictures are 8-bit ${view} maps with far ranges at the top; \`${FOLDER_FILES.manifest}\` gives their levels and axes.`;
  const scaling = { unit: 'dB', pictureLevels: [levels] };
  const manifest = {
    format: 'radardesk-frames',
    version: 1,
    dataset: dataset.name,
    classes: classNames,
    view,
    scaling,
    frames: pictures,
  };
  for (const [path, text] of annotator.files(annotated, classNames)) write(path, text);
  write(FOLDER_FILES.manifest, JSON.stringify(manifest));
  const splitNote = `${dataset.mayLeak ? 'by recording' : 'no frame and no labelled object is in two'}. ${BOXES_NOTE}`;
  write(FOLDER_FILES.card, dataCard({ dataset, classNames, items, usage, warnings, splitNote }));
  return { real: items.length, synthetic: 0, warnings };
}
