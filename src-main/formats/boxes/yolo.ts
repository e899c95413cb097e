import type { PictureSize } from '@main/domain/camera/calibration';
import { FileError } from '@main/domain/errors';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { extensionOf, findName, list } from '../listing';
import { readYaml } from '../yaml';
import { decodeText, readSmallFile } from '../text';
import { boxAround, type BoxedPicture, boxOfPoints, type PictureBox, trackOf } from './picture-box';

/** Where the labelling tools put boxes when they export a folder. */
export const BOX_FOLDERS = /^(annotations|labels|obj_\w+_data|(train|val|valid|validation|test)(20\d\d)?)$/i;
const NAME_FILES = ['data.yaml', 'dataset.yaml', 'classes.txt', 'obj.names', 'classes.names', 'labels.txt'];
const OTHER_TEXTS = /^(classes|labels|train|val|valid|validation|test|readme.*)\.txt$/i;
/** A class and a box, a score and a track. Longer lines are outlines, or have key points after the box. */
const MOST_BOX_NUMBERS = 7;
const MAX_BYTES = 2 ** 20;
/** Tools round, and let boxes hang a little over the edge. */
const LARGEST_SHARE = 1.5;

export function isYoloFile(path: string): boolean {
  return extensionOf(path) === '.txt' && !OTHER_TEXTS.test(basename(path));
}

/** One text file a picture. */
export function readYoloBoxes(files: string[], picture: PictureSize): BoxedPicture[] {
  const { names, hasKeyPoints } = findNames(dirname(files[0]));
  const tables = files.map((file) =>
    linesOf(file)
      .map((line) => (line === '' ? [] : line.split(/[\s,;]+/).map(Number)))
      .map((row) => (row.length <= MOST_BOX_NUMBERS ? row : hasKeyPoints ? row.slice(0, 5) : aroundOutline(row))),
  );
  // Ultralytics adds the score, the track or both. A lone sixth column holds tracks if it is whole numbers that no score can be.
  const sixths = tables.flatMap((rows) => rows.filter(({ length }) => length === 6).map((row) => row[5]));
  const hasTracks = sixths.every(Number.isInteger) && sixths.some((value) => value > 1);
  return files.map((file, index) => ({
    name: basename(file),
    boxes: tables[index].flatMap((row, line) =>
      row.length === 0
        ? []
        : boxOf(file, hasTracks && row.length === 6 ? row.toSpliced(5, 0, 1) : row, line, names, picture),
    ),
  }));
}

/** A segment's or a turned box's corners as an upright box. An odd number out is the score. */
function aroundOutline([classIndex, ...numbers]: number[]): number[] {
  const score = numbers.length % 2 ? numbers.splice(-1) : [];
  const { leftPx: left, topPx: top, rightPx: right, bottomPx: bottom } = boxOfPoints(numbers);
  const isSound = numbers.every((share) => Math.abs(share) <= LARGEST_SHARE);
  return [classIndex, isSound ? (left + right) / 2 : NaN, (top + bottom) / 2, right - left, bottom - top, ...score];
}

function linesOf(path: string): string[] {
  const text = decodeText(readSmallFile(path, MAX_BYTES));
  return text.split('\n').map((line) => line.trim());
}

const namesFile = z.object({
  kpt_shape: z.unknown().optional(),
  names: z.union([z.array(z.coerce.string()), z.record(z.string(), z.coerce.string())]),
});

/** Looks with the boxes, and upward for as long as the folders are YOLO's own. */
function findNames(folder: string): { names: Record<number, string | undefined>; hasKeyPoints?: boolean } {
  const name = findName(list(folder).files, ...NAME_FILES);
  if (!name) return BOX_FOLDERS.test(basename(folder)) ? findNames(dirname(folder)) : { names: [] };
  const path = join(folder, name);
  if (extensionOf(name) !== '.yaml') return { names: linesOf(path).filter(Boolean) };
  const { names, kpt_shape: keyPoints } = readYaml(path, namesFile);
  return { names, hasKeyPoints: keyPoints !== undefined };
}

function boxOf(
  path: string,
  numbers: number[],
  index: number,
  names: Record<number, string | undefined>,
  { widthPx, heightPx }: PictureSize,
): PictureBox {
  const [classIndex, x, y, width, height, score = 1, track = -1] = numbers;
  const isSound = [x, y, width, height].every((share) => Math.abs(share) <= LARGEST_SHARE) && score >= 0 && score <= 1;
  if (isSound && Number.isInteger(classIndex) && Number.isInteger(track) && numbers.length <= MOST_BOX_NUMBERS) {
    const box = boxAround(x * widthPx, y * heightPx, width * widthPx, height * heightPx);
    return { className: names[classIndex] ?? String(classIndex), score, track: trackOf(track), ...box };
  }
  throw new FileError(
    path,
    `line ${index + 1} is not a YOLO box: a class number, then centre x, centre y, width and height from 0 to 1, and perhaps a score and a track.`,
  );
}
