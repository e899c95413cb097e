import { join } from 'node:path';
import type { PictureSize } from '@main/domain/camera/calibration';
import { FileError } from '@main/domain/errors';
import { list, withExtension } from '../listing';
import { parseJson } from '../text';
import { readXml } from '../xml';
import { readCocoBoxes } from './coco';
import { cvatPictures } from './cvat';
import { isLabelStudio, labelStudioPictures } from './label-studio';
import { isLabelMe, labelMePicture } from './labelme';
import type { BoxedPicture } from './picture-box';
import { vocPicture } from './voc';
import { BOX_FOLDERS, isYoloFile, readYoloBoxes } from './yolo';

const MOST_DEPTH = 2;
/** Label Studio's YOLO export has this beside its text files. */
const NOTES = /(^|[\\/])notes\.json$/;

/** The boxes that a labelling tool or a detector wrote, as a file or as its unpacked folder, in the pixels of `picture`. */
export function readBoxes(path: string, picture: PictureSize): BoxedPicture[] {
  const levels = filesByDepth([path], MOST_DEPTH);
  const files = levels.flat();
  const xml = withExtension(files, ['.xml']);
  if (xml.length > 0) return xml.flatMap((file) => readXmlBoxes(file, picture));
  // Text files above the deepest ones list pictures or classes.
  const texts = levels.map((level) => level.filter(isYoloFile)).findLast(({ length }) => length > 0) ?? [];
  const json = withExtension(files, ['.json']).filter((file) => !NOTES.test(file));
  if (texts.length > json.length) return readYoloBoxes(texts, picture);
  if (json.length > 0) return json.flatMap((file) => readJsonBoxes(file, picture));
  throw new FileError(
    path,
    'choose a COCO or Label Studio .json file, a CVAT .xml file, a folder of YOLO, Pascal VOC or LabelMe files, or an .onnx model.',
  );
}

function filesByDepth(paths: string[], depth: number): string[][] {
  const listings = paths.map(list);
  const own = listings.flatMap(({ folder, files }) => files.map((name) => join(folder, name)));
  const inner = listings.flatMap(({ folder, folders }) =>
    folders.filter((name) => BOX_FOLDERS.test(name)).map((name) => join(folder, name)),
  );
  return depth > 0 ? [own, ...filesByDepth(inner, depth - 1)] : [own];
}

function readJsonBoxes(path: string, picture: PictureSize): BoxedPicture[] {
  const content = parseJson(path);
  if (isLabelMe(content)) return [labelMePicture(path, content, picture)];
  return isLabelStudio(content) ? labelStudioPictures(path, content, picture) : readCocoBoxes(path, picture, content);
}

function readXmlBoxes(path: string, picture: PictureSize): BoxedPicture[] {
  const root = readXml(path);
  if (root.name === 'annotation') return [vocPicture(path, root, picture)];
  if (root.name === 'annotations') return cvatPictures(path, root, picture);
  throw new FileError(path, `it begins with <${root.name}>, so it is neither a Pascal VOC nor a CVAT file.`);
}
