import { FileError } from '@main/domain/errors';
import { cross, group } from 'd3-array';
import { resolve, win32 } from 'node:path';
import type { CameraShot, CameraStream } from '../format';
import { IMAGE_EXTENSIONS } from '../camera/images';
import { list, numberIn, stemOf, withExtension } from '../listing';
import { type BoxedPicture, type PictureBox, videoPictureName } from './picture-box';

const UPLOAD_PREFIX = /^[\da-f]{8}(-|__)/;

/** Only names that are the same, or else bare numbers, are trusted: another drive's pictures have numbers too. */
function keyOf(name: string, isUpload = false): string {
  const stem = stemOf(win32.basename(name)).toLowerCase();
  // Roboflow renames picture.jpg to picture_jpg.rf.HASH.jpg, and Label Studio puts eight hex digits in front.
  return stem
    .replace(UPLOAD_PREFIX, isUpload ? '' : '$&')
    .replace(/_(jpe?g|png)\.rf\.\w+$/, '')
    .replace(/^0+(?=\d+$)/, '');
}

/** A video's pictures go by CVAT's names alone, since other tools differ on whether to count from 0 or 1. */
function namesOf({ file, position }: CameraShot): string[] {
  return position === undefined ? [file, String(numberIn(file) ?? file)] : [videoPictureName(position)];
}

type Finder = (shot: CameraShot) => BoxedPicture[] | undefined;

function byName(pictures: BoxedPicture[]): Finder {
  const indexes = [false, true].map((isUpload) => group(pictures, ({ name }) => keyOf(name, isUpload)));
  return (shot) => cross(indexes, namesOf(shot), (index, name) => index.get(keyOf(name))).find(Boolean);
}

/** Tracks count the pictures of the video, or of the folder in the order of their names. */
function byPosition(path: string, pictures: BoxedPicture[], camera: CameraStream, root: string): Finder {
  const index = group(pictures, ({ position }) => position);
  const { count } = pictures[0];
  if (camera.kind === 'video') {
    // Label Studio steps through a video at the rate in its own settings, which is seldom the video's.
    return ({ position, timeS = 0 }) => index.get(count ? Math.round(timeS / count.periodS) : position);
  }
  const names = withExtension(list(resolve(root, camera.path)).files, IMAGE_EXTENSIONS);
  if (count?.pictures && Math.abs(count.pictures - names.length) > 1)
    throw new FileError(
      path,
      `it counts ${count.pictures} pictures, and the camera's folder has ${names.length}. Attach the video that was labelled.`,
    );
  const positions = new Map(names.map((name, position) => [name, position]));
  return ({ file }) => index.get(positions.get(file) ?? -1);
}

/** The boxes of each frame whose picture has some, and the number of pictures that belong to no frame. */
export function boxesByFrame(
  path: string,
  pictures: BoxedPicture[],
  camera: CameraStream,
  root = '',
): { frames: Map<number, PictureBox[]>; strayCount: number } {
  const { shots } = camera;
  const find = pictures.some(({ position }) => position !== undefined)
    ? byPosition(path, pictures, camera, root)
    : byName(pictures);
  const frames = new Map<number, PictureBox[]>();
  const used = new Set<BoxedPicture>();
  shots.forEach((shot, frame) => {
    const [picture, twin] = (shot && find(shot)) ?? [];
    if (twin)
      throw new FileError(path, `both ${picture.name} and ${twin.name} fit ${shot?.file}. Keep one recording's.`);
    if (!picture) return;
    frames.set(frame, picture.boxes);
    used.add(picture);
  });
  if (frames.size > 0) return { frames, strayCount: pictures.length - used.size };
  const example = shots.find(Boolean);
  const cause =
    pictures.length === 0
      ? 'it holds no boxes'
      : `its pictures are named like ${pictures[0].name}, and this recording's like ${example && namesOf(example)[0]}`;
  throw new FileError(path, `${cause}. Choose the boxes that were made for this recording.`);
}
