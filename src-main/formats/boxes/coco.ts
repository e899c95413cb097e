import type { PictureSize } from '@main/domain/camera/calibration';
import type { CameraBox } from '@main/domain/camera/projection';
import { FileError } from '@main/domain/errors';
import { groups } from 'd3-array';
import { z } from 'zod';
import { conforming, parseJson } from '../text';
import { type BoxedPicture, boxOfPoints, scaledBox, trackOf } from './picture-box';

const id = z.union([z.number(), z.string()]).transform(String);
/** Some converters quote their numbers. */
const number = z.union([z.number(), z.string().trim().min(1).transform(Number).pipe(z.number())]);
const annotation = z.object({
  image_id: id,
  category_id: id,
  bbox: z.array(number).nullish(),
  segmentation: z.array(z.array(z.number())).optional().catch(undefined),
  score: z.number().min(0).max(1).nullish(),
  iscrowd: z.unknown().optional(),
  track_id: z.unknown().optional(),
  // Where CVAT puts it.
  attributes: z.object({ track_id: z.unknown().optional() }).optional().catch(undefined),
});
const size = number.pipe(z.number().nonnegative()).nullish();
/** A detector's results are a bare list, whose ids must serve as the names of pictures and classes. */
const cocoFile = z.preprocess(
  (content) => (Array.isArray(content) ? { annotations: content } : content),
  z.object({
    images: z.array(z.object({ id, file_name: z.string(), width: size, height: size })).optional(),
    categories: z.array(z.object({ id, name: z.string() })).default([]),
    annotations: z.array(annotation),
  }),
);

/** Boxes made on scaled copies of the pictures are scaled back to `picture`. */
export function readCocoBoxes(path: string, picture: PictureSize, content = parseJson(path)): BoxedPicture[] {
  const { images, categories, annotations } = conforming(path, cocoFile, content, true);
  const imagesById = new Map(images?.map((image) => [image.id, image]));
  const names = new Map(categories.map((category) => [category.id, category.name]));
  const singles = annotations.filter(({ iscrowd }) => !iscrowd);
  return groups(singles, ({ image_id: imageId }) => imageId).map(([imageId, found]) => {
    const image = imagesById.get(imageId);
    if (images && !image) throw new FileError(path, `a box is on image ${imageId}, which "images" does not list.`);
    const boxes = found.map(({ category_id: categoryId, score, ...rest }) => ({
      className: names.get(categoryId) ?? categoryId,
      score: score ?? 1,
      track: trackOf(rest.track_id ?? rest.attributes?.track_id),
      ...scaledBox(outlineOf(path, rest), picture, image?.width, image?.height),
    }));
    return { name: image?.file_name ?? imageId, boxes };
  });
}

/** A tool for outlines may leave the box empty. */
function outlineOf(
  path: string,
  { bbox, segmentation = [] }: Omit<z.infer<typeof annotation>, 'category_id'>,
): CameraBox {
  const [left, top, width, height] = bbox ?? [];
  const points = bbox?.length === 4 ? [left, top, left + width, top + height] : bbox?.length ? [] : segmentation.flat();
  if (points.length >= 4) return boxOfPoints(points);
  throw new FileError(path, 'an annotation has neither a "bbox" of four numbers nor an outline. Export it again.');
}
