import { extent } from 'd3-array';
import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import type { PictureSize } from '@main/domain/camera/calibration';
import type { CameraBox } from '@main/domain/camera/projection';
import type { Report } from '@main/domain/progress';

/** An object that somebody else's tool found in a picture. */
export interface PictureBox extends CameraBox {
  /** As the source spells it; its number, where the source has no names. */
  className: string;
  /** From 0 to 1. */
  score: number;
  /** The source's name for the object, where it follows one from picture to picture. */
  track?: string;
}

/** The boxes of one picture, which its file name identifies, or else its number. */
export interface BoxedPicture {
  name: string;
  /** Where the source knows it only by its place in a video or a folder: that, from 0. */
  position?: number;
  /** Where the source counts a video's pictures at a rate of its own: the time from one to the next, and their number. */
  count?: { periodS: number; pictures?: number };
  boxes: PictureBox[];
}

/** Boxes in a recording's pictures, from files or from a model. */
export interface BoxSource {
  /** A model has found none yet, and so has no counts. */
  classes: { name: string; count: number }[];
  isModel: boolean;
  frames: number[];
  warnings: string[];
  /**
   * By frame, the boxes of those of `frames` that have a picture. A model looks at these pictures alone, and stores what
   * it finds at once, so that nothing is done twice. Ask for many frames at a time: each call seeks in a video anew.
   */
  boxesIn(frames: number[], report?: Report): Promise<Map<number, PictureBox[]>>;
  close(): Promise<void>;
}

export function boxAround(xPx: number, yPx: number, widthPx: number, heightPx: number): CameraBox {
  return {
    leftPx: xPx - widthPx / 2,
    topPx: yPx - heightPx / 2,
    rightPx: xPx + widthPx / 2,
    bottomPx: yPx + heightPx / 2,
  };
}

/** Around an outline, given as x and y in turn. */
export function boxOfPoints(numbers: number[]): CameraBox {
  const [[leftPx = NaN, rightPx = NaN], [topPx = NaN, bottomPx = NaN]] = [0, 1].map((axis) =>
    extent(numbers.filter((_, at) => at % 2 === axis)),
  );
  return { leftPx, topPx, rightPx, bottomPx };
}

/** The upright box around one that is turned clockwise about its middle. */
export function turnedBox(xPx: number, yPx: number, widthPx: number, heightPx: number, turnDeg: number): CameraBox {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.abs(part(turnDeg / DEGREES_PER_RADIAN)));
  return boxAround(xPx, yPx, widthPx * cos + heightPx * sin, widthPx * sin + heightPx * cos);
}

/** From a picture of the size that the source states, where it does, to the recording's own. */
export function scaledBox(
  box: CameraBox,
  { widthPx, heightPx }: PictureSize,
  width?: number | null,
  height?: number | null,
): CameraBox {
  const [across, down] = [width ? widthPx / width : 1, height ? heightPx / height : 1];
  return {
    leftPx: box.leftPx * across,
    topPx: box.topPx * down,
    rightPx: box.rightPx * across,
    bottomPx: box.bottomPx * down,
  };
}

/** Tools write -1, or nothing, for an object that they do not follow. */
export function trackOf(id: unknown): string | undefined {
  const name = typeof id === 'number' || typeof id === 'string' ? String(id).trim() : '';
  return name === '' || name === '-1' ? undefined : name;
}

/** CVAT's name for a picture of a video. */
export function videoPictureName(position: number): string {
  return `frame_${String(position).padStart(6, '0')}`;
}
