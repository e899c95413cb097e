import { FileError } from '@main/domain/errors';
import { group } from 'd3-array';
import { win32 } from 'node:path';
import type { CameraShot, CameraStream } from '../format';
import { numberIn, stemOf } from '../listing';
import type { BoxedPicture, PictureBox } from './picture-box';

/** Only names that are the same, or else bare numbers, are trusted: another drive's pictures have numbers too. */
function keyOf(name: string): string {
  const stem = stemOf(win32.basename(name)).toLowerCase();
  // Roboflow renames picture.jpg to picture_jpg.rf.HASH.jpg.
  return stem.replace(/_(jpe?g|png)\.rf\.\w+$/, '').replace(/^0+(?=\d+$)/, '');
}

/** A video's pictures go by CVAT's names alone, since other tools differ on whether to count from 0 or 1. */
function namesOf({ file, position }: CameraShot): string[] {
  return position === undefined
    ? [file, String(numberIn(file) ?? file)]
    : [`frame_${String(position).padStart(6, '0')}`];
}

/** The boxes of each frame whose picture has some, and the number of pictures that belong to no frame. */
export function boxesByFrame(
  path: string,
  pictures: BoxedPicture[],
  { shots }: CameraStream,
): { frames: Map<number, PictureBox[]>; strayCount: number } {
  const byKey = group(pictures, ({ name }) => keyOf(name));
  const frames = new Map<number, PictureBox[]>();
  const used = new Set<BoxedPicture>();
  shots.forEach((shot, frame) => {
    const key =
      shot &&
      namesOf(shot)
        .map(keyOf)
        .find((name) => byKey.has(name));
    const [picture, twin] = (key && byKey.get(key)) || [];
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
