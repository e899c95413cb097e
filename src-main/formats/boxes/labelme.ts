import { basename } from 'node:path';
import { z } from 'zod';
import type { PictureSize } from '@main/domain/camera/calibration';
import { conforming } from '../text';
import { boxAround, type BoxedPicture, boxOfPoints, scaledBox } from './picture-box';

const labelMeFile = z.object({
  imageWidth: z.number().positive().nullish(),
  imageHeight: z.number().positive().nullish(),
  shapes: z.array(
    z.object({
      label: z.string(),
      points: z.array(z.tuple([z.number(), z.number()])),
      shape_type: z.string().nullish(),
      score: z.number().min(0).max(1).nullish(),
    }),
  ),
});
const WITHOUT_AREA = ['point', 'points', 'line', 'linestrip'];

export function isLabelMe(content: unknown): boolean {
  return typeof content === 'object' && content !== null && 'shapes' in content;
}

/** LabelMe and the AnyLabeling tools: a file a picture, named after it. A circle is its centre and a point on it. */
export function labelMePicture(path: string, content: unknown, picture: PictureSize): BoxedPicture {
  const { shapes, imageWidth, imageHeight } = conforming(path, labelMeFile, content, true);
  const boxes = shapes.flatMap(({ label, points, shape_type: kind, score }) => {
    if (points.length < 2 || WITHOUT_AREA.includes(kind ?? '')) return [];
    const [[x, y], [rimX, rimY]] = points;
    const diameter = 2 * Math.hypot(rimX - x, rimY - y);
    const box = kind === 'circle' ? boxAround(x, y, diameter, diameter) : boxOfPoints(points.flat());
    return { className: label, score: score ?? 1, ...scaledBox(box, picture, imageWidth, imageHeight) };
  });
  return { name: basename(path), boxes };
}
