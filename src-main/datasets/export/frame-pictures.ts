import { binOf, clamp, foldOnto, type Axis } from '@main/domain/axis';
import type { Split } from '@main/domain/augmentation/dataset';
import type { FrameObject } from '@main/domain/augmentation/frames';
import { type Attribute, attributesOf } from '@main/domain/labels/attributes';
import { toPlane, type Plane } from '@main/domain/plane';
import { spreadOver } from '@main/domain/select';
import { FOLDER_FILES } from '@main/formats/crops/manifest';
import { markText } from '@main/formats/crops/mark';
import type { FolderWriter } from '@main/formats/writing/folder';
import type { RadCube } from '@main/signal/rad-cube';
import { atFloor } from '../view';
import type { ExportChoices, ExportFormat } from './format';
import { pictureLevels, pngOf } from './pictures';
import { frameFormat, type FrameExport, type FrameWriter } from './whole-frames';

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

const LEVEL_SAMPLE_FRAMES = 12;

/** The first pixel edge and the size, at least one pixel and within the picture. */
function pixelSpan(axis: Axis, centre: number, extent: number): [number, number] {
  const edges = [centre - extent / 2, centre + extent / 2].map((value) =>
    clamp(binOf(axis, value) + 0.5, 0, axis.length),
  );
  const size = Math.max(1, Math.abs(edges[1] - edges[0]));
  return [clamp((edges[0] + edges[1] - size) / 2, 0, axis.length - size), size];
}

function boxOf({ rows, columns }: Plane, view: ExportChoices['view'], label: FrameObject): PictureBox {
  const [leftPx, widthPx] =
    view === 'range-azimuth'
      ? pixelSpan(columns, label.azimuthDeg, label.azimuthExtentDeg)
      : pixelSpan(columns, foldOnto(columns, label.velocityMps), label.velocityExtentMps);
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

async function pictureWriter(what: FrameExport, annotator: Annotator, folder: FolderWriter): Promise<FrameWriter> {
  const { dataset, frames, source, view } = what;
  function planeOf(cube: RadCube): Plane {
    const plane = toPlane(view === 'range-azimuth' ? cube.rangeAzimuth() : cube.rangeDoppler());
    return { ...plane, valuesDb: atFloor(plane.valuesDb, dataset.floorsDb?.[0]) };
  }
  const training = frames.filter(({ split, augmented }) => split === 'train' && !augmented);
  const sample: Float32Array[] = [];
  for (const frame of spreadOver(training.length > 0 ? training : frames, LEVEL_SAMPLE_FRAMES))
    sample.push(planeOf(await source.cubeOf(frame)).valuesDb);
  const levels = pictureLevels(sample);

  const pictures: FramePicture[] = [];
  return {
    add({ name, split, objects, augmented }, cube) {
      const plane = planeOf(cube);
      const { rows, columns } = plane;
      const shape = { planes: 1, rows: rows.length, columns: columns.length };
      const mark = augmented && markText({ group: name, isSynthetic: true });
      folder.write(`images/${split}/${name}.png`, pngOf(plane.valuesDb, shape, [levels], mark));
      const boxes = objects.map((object) => boxOf(plane, view, object));
      // A ghost is background to a detector. The manifest still says where it is.
      pictures.push({ name, split, rows, columns, boxes: boxes.filter((box) => !box.attributes.includes('ghost')) });
      return { rows, columns, boxes };
    },
    finish() {
      for (const [file, text] of annotator.files(pictures, dataset.classNames)) folder.write(file, text);
      return { view, scaling: { unit: 'dB', pictureLevels: [levels] } };
    },
  };
}

/** A format that holds whole frames as grey maps with boxes. */
export function pictureFormat(title: string, annotator: Annotator): ExportFormat {
  return frameFormat({
    title,
    description: `Whole frames as pictures, with ${title} boxes.`,
    ending: ` ${title.toLowerCase()}`,
    canIgnore: annotator.canIgnore,
    hasPictures: true,
    plan: (what) => ({
      usage: `Pictures are 8-bit ${what.view} maps with far ranges at the top; \`${FOLDER_FILES.manifest}\` gives their levels and axes. ${annotator.usage}`,
      bytesOf(frame) {
        const { range, azimuth, velocity } = what.source.axesOf(frame);
        return range.length * (what.view === 'range-azimuth' ? azimuth : velocity).length;
      },
      open: (folder) => pictureWriter(what, annotator, folder),
    }),
  });
}
