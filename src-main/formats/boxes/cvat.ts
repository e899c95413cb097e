import { groups } from 'd3-array';
import type { PictureSize } from '@main/domain/camera/calibration';
import type { CameraBox } from '@main/domain/camera/projection';
import { FileError } from '@main/domain/errors';
import { childrenOf, textAt, type XmlElement } from '../xml';
import {
  type BoxedPicture,
  boxAround,
  boxOfPoints,
  type PictureBox,
  scaledBox,
  trackOf,
  turnedBox,
  videoPictureName,
} from './picture-box';

/** CVAT's XML 1.1: "for images" lists shapes by picture, and "for video" by track, with one for every frame. */
export function cvatPictures(path: string, root: XmlElement, picture: PictureSize): BoxedPicture[] {
  function boxOf(
    shape: XmlElement,
    className: string | undefined,
    track: unknown,
    [width, height]: number[],
  ): PictureBox {
    const outline = outlineOf(shape);
    if (!className || !Object.values(outline).every(Number.isFinite))
      throw new FileError(path, `a <${shape.name}> lacks its label or a number. Export it again.`);
    return { className, score: 1, track: trackOf(track), ...scaledBox(outline, picture, width, height) };
  }

  const images = childrenOf(root, 'image').map((image) => {
    const { name, id, width, height } = image.attributes;
    const boxes = shapesOf(image).map((shape) => {
      const attribute = childrenOf(shape, 'attribute').find(({ attributes }) => attributes.name === 'track_id');
      return boxOf(shape, shape.attributes.label, shape.attributes.track_id ?? attribute?.text, [
        Number(width),
        Number(height),
      ]);
    });
    return { name: name ?? id ?? '', boxes };
  });

  const [meta = root] = childrenOf(root, 'meta');
  const tasks = childrenOf(meta, 'project').flatMap((project) =>
    childrenOf(project, 'tasks').flatMap((all) => childrenOf(all)),
  );
  const size = ['width', 'height'].map((side) =>
    Number([meta, ...childrenOf(meta), ...tasks].map((part) => textAt(part, 'original_size', side)).find(Boolean)),
  );
  const tracks = childrenOf(root, 'track');
  // A project numbers its frames on from one task to the next.
  if (tracks.length > 0 && Math.max(tasks.length, new Set(tracks.map(({ attributes }) => attributes.task_id)).size) > 1)
    throw new FileError(path, "it holds the tracks of several tasks. Export this recording's task alone.");
  const tracked = tracks.flatMap((track) =>
    shapesOf(track).map((shape) => ({
      position: Number(shape.attributes.frame),
      box: boxOf(shape, track.attributes.label, track.attributes.id, size),
    })),
  );
  const frames = groups(tracked, ({ position }) => position);
  return [
    ...images,
    ...frames.map(([position, found]) => ({
      name: videoPictureName(position),
      position,
      boxes: found.map(({ box }) => box),
    })),
  ];
}

/** A track ends with a shape that is "outside". */
function shapesOf(parent: XmlElement): XmlElement[] {
  return childrenOf(parent, 'box', 'polygon', 'ellipse', 'mask').filter(({ attributes }) => attributes.outside !== '1');
}

function outlineOf({ name, attributes }: XmlElement): CameraBox {
  const numbers = (...keys: string[]): number[] => keys.map((key) => Number(attributes[key] || NaN));
  const turnDeg = Number(attributes.rotation ?? 0);
  if (name === 'box') {
    const [left, top, right, bottom] = numbers('xtl', 'ytl', 'xbr', 'ybr');
    return turnedBox((left + right) / 2, (top + bottom) / 2, right - left, bottom - top, turnDeg);
  }
  if (name === 'ellipse') {
    const [x, y, across, down] = numbers('cx', 'cy', 'rx', 'ry');
    return turnedBox(x, y, 2 * across, 2 * down, turnDeg);
  }
  if (name === 'mask') {
    const [left, top, width, height] = numbers('left', 'top', 'width', 'height');
    return boxAround(left + width / 2, top + height / 2, width, height);
  }
  return boxOfPoints((attributes.points ?? '').split(/[;,]/).map(Number));
}
