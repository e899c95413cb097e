import { isAbsolute, relative, resolve } from 'node:path';
import { range } from 'd3-array';
import { FileError } from '@main/domain/errors';
import { counted } from '@main/domain/wording';
import type { CameraShot, CameraStream, ImportRequest, Source } from '../format';
import { list, withExtension } from '../listing';
import { numbersOfSeries } from './names';
import { pairByNumber, pairByTime, type Pairing, unixTimeS } from './pairing';

export const IMAGE_EXTENSIONS = ['.jpg', '.jpeg', '.png'];

export interface RadarFrames {
  frameCount: number;
  framePeriodS?: number;
  /** Where each frame has a file, the number or timestamp in its name. */
  numbers?: number[];
  /** Known to be so: a picture has the number of its radar frame. */
  sharesNumbers?: boolean;
}

export type Timing = Pick<ImportRequest, 'camera' | 'cameraRateHz' | 'cameraOffsetS'>;

/** The picture taken with a radar frame, if there is one. */
export function cameraFile({ root }: Source, camera: CameraStream, frame: number): string | undefined {
  const shot = camera.shots[frame];
  return shot ? resolve(root, camera.path, shot.file) : undefined;
}

/** How a stream stores `path`: relative where it will move with the source. */
export function pathFrom(root: string, path: string): string {
  const inner = relative(root, path).replaceAll('\\', '/');
  return inner.startsWith('../../') || isAbsolute(inner) ? path : inner;
}

/** Pairs a folder of pictures with the radar's frames. Where their timing cannot be known, it pairs none and says why. */
export function imageStream(
  path: string,
  root: string,
  frames: RadarFrames,
  timing: Timing,
  warnings: string[],
): CameraStream | undefined {
  const { folder, files } = list(path);
  const names = withExtension(files, IMAGE_EXTENSIONS);
  if (names.length === 0) {
    if (!timing.camera) return undefined;
    throw new FileError(
      path,
      'there is no JPEG or PNG picture here. Choose the folder of camera pictures, or a video.',
    );
  }
  const isOnlyPair = names.length === 1 && frames.frameCount === 1 && !frames.numbers;
  const numbers = isOnlyPair ? [0] : numbersOfSeries(names);
  const pictures = names
    .map((file, index) => ({ file, number: numbers[index] }))
    .filter(({ number }) => !Number.isNaN(number))
    .sort((a, b) => a.number - b.number);
  const pairings = pairPictures(
    frames,
    pictures.map(({ number }) => number),
    timing,
  );
  if (typeof pairings === 'string') {
    warnings.push(`The pictures in ${folder} are not shown: ${pairings}.`);
    return undefined;
  }
  const shots = pictures.map(({ file }) => ({ file }));
  return streamOf({ kind: 'images', root, path: folder }, shots, pairings, warnings);
}

/** Gives each frame its paired picture, and says how many have none. */
export function streamOf(
  { kind, root, path }: Pick<CameraStream, 'kind' | 'path'> & { root: string },
  pictures: Omit<CameraShot, 'offsetS'>[],
  pairings: (Pairing | null)[],
  warnings: string[],
): CameraStream {
  const shots = pairings.map((pairing) => pairing && { ...pictures[pairing.picture], offsetS: pairing.offsetS });
  const unpaired = shots.filter((shot) => !shot).length;
  if (unpaired > 0) warnings.push(`No camera picture was taken with ${unpaired} of ${counted(shots.length, 'frame')}.`);
  return { kind, path: pathFrom(root, path), shots };
}

/** The pairs, or the reason why there can be none. */
function pairPictures(frames: RadarFrames, pictures: number[], timing: Timing): (Pairing | null)[] | string {
  const { frameCount, framePeriodS, numbers = range(frameCount) } = frames;
  const { cameraRateHz, cameraOffsetS } = timing;
  if (pictures.length === 0) return 'their names hold no frame number or timestamp';
  if (new Set(pictures).size < pictures.length) return 'several have the same number. Keep one camera in a folder';
  const [frameStampsS, pictureStampsS] = [numbers, pictures].map(unixTimesS);
  const shifted = (timesS: number[], startS = 0): number[] =>
    timesS.map((timeS) => timeS - startS + (cameraOffsetS ?? 0));
  if (frameStampsS && pictureStampsS) return pairByTime(frameStampsS, shifted(pictureStampsS));

  const frameTimesS = frameTimesOf(frames);
  // Counting from 1 is told apart from a lost first picture by the last picture's number.
  const countsFromOne = !frames.numbers && pictures[0] === 1 && pictures.at(-1) === frameCount;
  const counts = pictures.map((number) => (countsFromOne ? number - 1 : number));
  const areSeconds = !pictureStampsS && !pictures.every(Number.isInteger);
  if (pictureStampsS || areSeconds || cameraRateHz || cameraOffsetS) {
    if (Number.isNaN(frameTimesS[0])) return 'pairing by time needs framePeriodS in the radar file';
    if (areSeconds) return pairByTime(frameTimesS, shifted(pictures));
    if (!pictureStampsS) {
      const periodS = cameraRateHz ? 1 / cameraRateHz : (framePeriodS ?? NaN);
      return pairByTime(frameTimesS, shifted(counts.map((count) => count * periodS)));
    }
    if (cameraOffsetS !== undefined) return pairByTime(frameTimesS, shifted(pictureStampsS, pictureStampsS[0]));
    return "they have timestamps but the radar's frames have none. Give the camera offset: the time of the first picture after the first frame";
  }
  if (!frames.sharesNumbers && !isSameRate(numbers, counts)) {
    return `they are numbered ${pictures[0]} to ${pictures.at(-1)} and the frames ${numbers[0]} to ${numbers.at(-1)}, so the rates may differ. Give the camera's rate`;
  }
  return pairByNumber(numbers, counts);
}

/** From the first Unix time, or from frame number or second 0; NaN where the frames have neither timestamps nor a period. */
export function frameTimesOf({ frameCount, framePeriodS = NaN, numbers = range(frameCount) }: RadarFrames): number[] {
  const stampsS = unixTimesS(numbers);
  if (stampsS) return stampsS.map((timeS) => timeS - stampsS[0]);
  return numbers.every(Number.isInteger) ? numbers.map((number) => number * framePeriodS) : numbers;
}

function unixTimesS(stamps: number[]): number[] | undefined {
  const timesS = stamps.flatMap((stamp) => unixTimeS(stamp) ?? []);
  return timesS.length === stamps.length ? timesS : undefined;
}

/** Two counts that end together, or pictures that skip numbers within the radar's count, keep the radar's time. */
function isSameRate(frames: number[], pictures: number[]): boolean {
  const [lastFrame, lastPicture] = [frames[frames.length - 1], pictures[pictures.length - 1]];
  const slack = Math.min(3, Math.max(1, frames.length / 10));
  const skipsMost = pictures.length <= (lastPicture - pictures[0]) / 2 + 1;
  return Math.abs(lastPicture - lastFrame) <= slack || (skipsMost && lastPicture < lastFrame);
}
