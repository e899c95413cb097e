import { unescape } from 'node:querystring';
import { greatest, groups, range, sum } from 'd3-array';
import { z } from 'zod';
import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import type { PictureSize } from '@main/domain/camera/calibration';
import type { CameraBox } from '@main/domain/camera/projection';
import { FileError } from '@main/domain/errors';
import { conforming } from '../text';
import { type BoxedPicture, boxOfPoints, type PictureBox, scaledBox, turnedBox, videoPictureName } from './picture-box';

const MOST_VIDEO_BOXES = 200_000;
const MEDIA = /\.(jpe?g|png|mp4|webm|mov|mkv)$/i;

/** In per cent of the picture, turned clockwise about its top left corner. */
const rectangle = z.object({
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
  rotation: z.number().default(0),
});
const keyframe = rectangle.extend({
  frame: z.int().positive(),
  enabled: z.boolean().default(true),
  time: z.number().optional(),
});
const names = z.array(z.string()).optional();
const value = rectangle.partial().extend({
  rectanglelabels: names,
  polygonlabels: names,
  ellipselabels: names,
  choices: names,
  points: z.array(z.array(z.number()).length(2)).optional(),
  radiusX: z.number().optional(),
  radiusY: z.number().optional(),
  labels: names,
  sequence: z.array(keyframe).optional(),
  framesCount: z.int().positive().optional(),
  duration: z.number().positive().optional(),
});
const region = z.object({
  id: z.string().optional(),
  type: z.string().optional(),
  score: z.number().min(0).max(1).nullish(),
  value: value.optional(),
});
const attempt = z.object({
  result: z.array(region).default([]),
  was_cancelled: z.boolean().optional(),
  id: z.number().optional(),
});
const task = z.object({
  data: z.record(z.string(), z.unknown()),
  annotations: z.array(attempt).default([]),
  predictions: z.array(attempt.or(z.number().transform(() => ({ result: [] })))).default([]),
});

type Region = z.infer<typeof region>;
type Value = z.infer<typeof value>;

/** A task, an annotation or a list of them. A list of COCO's results is not. */
export function isLabelStudio(content: unknown): content is object {
  const first: unknown = Array.isArray(content) ? content[0] : content;
  return typeof first === 'object' && first !== null && ['data', 'annotation_id', 'result'].some((key) => key in first);
}

/** Label Studio's JSON and JSON-MIN. Of several annotations of a task the latest holds, and predictions only where there is none. */
export function labelStudioPictures(path: string, content: object, picture: PictureSize): BoxedPicture[] {
  const tasks = conforming(path, z.array(task), [content].flat().map(asFullTask), true).map(
    ({ data, annotations, predictions }) => {
      const done = annotations.filter(({ was_cancelled: isSkipped }) => !isSkipped);
      const { result = [] } = greatest(done, ({ id }) => id ?? 0) ?? predictions.at(-1) ?? {};
      return { name: nameIn(data), regions: result as Region[] };
    },
  );
  const videos = tasks.filter(({ regions }) => regions.some((one) => one.value?.sequence));
  if (videos.length > 1)
    throw new FileError(path, "it holds the tracks of several videos. Export this recording's task alone.");
  if (videos.length === 1) return videoPictures(path, videos[0].regions, picture);
  // JSON-MIN has a row for each annotation.
  const latest = new Map(tasks.map(({ name, regions }) => [name, regions]));
  return [...latest].map(([name, regions]) => ({ name, boxes: stillBoxes(regions, picture) }));
}

/** Storage has an annotation with its task inside. JSON-MIN keeps the data and each tag's values side by side. */
function asFullTask(row: object): object {
  if (typeof row !== 'object' || row === null) return row;
  // Before version 1, annotations were called completions.
  if ('data' in row) return 'completions' in row ? { annotations: row.completions, ...row } : row;
  if ('result' in row) return { ...('task' in row && (row.task as object)), annotations: [row], predictions: [] };
  const values = Object.values(row).flatMap((field) => (Array.isArray(field) ? field : []));
  return {
    data: row,
    annotations: [
      {
        result: values
          .filter((one) => ['width', 'sequence', 'points', 'radiusX'].some((key) => one?.[key] !== undefined))
          .map((one) => ({ value: one })),
      },
    ],
  };
}

/** The picture's address, which may be a query for local storage, or be signed. */
function nameIn(data: Record<string, unknown>): string {
  const addresses = Object.values(data).filter((field) => typeof field === 'string');
  const paths = addresses.map((address) => unescape(address.replace(/^.*[?&]d=/, '').replace(/\?.*/, '')));
  return paths.find((path) => MEDIA.test(path)) ?? '';
}

/** With a <Rectangle> and <Labels> apart, a region comes as two results of one id. */
function stillBoxes(regions: Region[], picture: PictureSize): PictureBox[] {
  return groups(regions, ({ id }, index) => id ?? index).flatMap(([, parts]) => {
    const merged: Value = Object.assign({}, ...parts.map((part) => part.value));
    const box = shapeBox(merged, picture);
    return box ? { className: classOf(merged), score: parts[0].score ?? 1, ...box } : [];
  });
}

/** Around a rectangle, a polygon, or an ellipse, whose place is its centre. */
function shapeBox(shape: Value, picture: PictureSize): CameraBox | undefined {
  const { points, x = 0, y = 0, radiusX, radiusY, rotation = 0 } = shape;
  if (points?.length) return scaledBox(boxOfPoints(points.flat()), picture, 100, 100);
  const [across, down] = [picture.widthPx / 100, picture.heightPx / 100];
  if (radiusX && radiusY) return turnedBox(x * across, y * down, 2 * radiusX * across, 2 * radiusY * down, rotation);
  const outline = rectangle.safeParse(shape).data;
  return outline && boxOf(outline, picture);
}

/** Frames count from 1. A box moves evenly from an enabled keyframe to the next, and stays from the last to the end. */
function videoPictures(path: string, regions: Region[], picture: PictureSize): BoxedPicture[] {
  const tracks = regions.flatMap((one) =>
    one.value?.sequence?.length ? { ...one.value, keys: one.value.sequence.toSorted((a, b) => a.frame - b.frame) } : [],
  );
  const stretches = tracks.flatMap((track, number) =>
    track.keys.map((from, index) => {
      const to = track.keys[index + 1] ?? { ...from, frame: Math.max(from.frame, track.framesCount ?? 0) + 1 };
      return {
        from,
        to,
        end: from.enabled ? to.frame : from.frame + 1,
        className: classOf(track),
        track: String(number),
      };
    }),
  );
  if (sum(stretches, ({ from, end }) => end - from.frame) > MOST_VIDEO_BOXES)
    throw new FileError(path, `its tracks have over ${MOST_VIDEO_BOXES} boxes. Export fewer.`);
  const boxes = stretches.flatMap(({ from, to, end, className, track }) =>
    range(from.frame, end).map((frame) => {
      const mix = (key: keyof z.infer<typeof rectangle>): number =>
        from[key] + ((to[key] - from[key]) * (frame - from.frame)) / (to.frame - from.frame || 1);
      const outline = {
        x: mix('x'),
        y: mix('y'),
        width: mix('width'),
        height: mix('height'),
        rotation: mix('rotation'),
      };
      return { position: frame - 1, box: { className, score: 1, track, ...boxOf(outline, picture) } };
    }),
  );
  const [{ framesCount, duration } = {} as Value] = tracks;
  // Older exports give only each keyframe's time, which is its number times the period.
  const { time, frame = 1 } = greatest(stretches, ({ from }) => from.frame)?.from ?? {};
  const periodS = framesCount && duration ? duration / framesCount : time && time / frame;
  const count = periodS ? { periodS, pictures: framesCount } : undefined;
  return groups(boxes, ({ position }) => position).map(([position, found]) => ({
    name: videoPictureName(position),
    position,
    count,
    boxes: found.map(({ box }) => box),
  }));
}

function classOf({ rectanglelabels, polygonlabels, ellipselabels, labels, choices }: Value): string {
  return (rectanglelabels ?? polygonlabels ?? ellipselabels ?? labels ?? choices)?.[0] ?? 'object';
}

function boxOf(
  { x, y, width, height, rotation }: z.infer<typeof rectangle>,
  { widthPx, heightPx }: PictureSize,
): CameraBox {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part(rotation / DEGREES_PER_RADIAN));
  const [across, down] = [(width * widthPx) / 100, (height * heightPx) / 100];
  const middle = [
    (x * widthPx) / 100 + (across * cos - down * sin) / 2,
    (y * heightPx) / 100 + (across * sin + down * cos) / 2,
  ];
  return turnedBox(middle[0], middle[1], Math.abs(across), Math.abs(down), rotation);
}
