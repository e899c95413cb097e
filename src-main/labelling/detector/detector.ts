import type { PictureSize } from '@main/domain/camera/calibration';
import { Cancelled, FileError } from '@main/domain/errors';
import type { OnnxFile } from '@main/formats/boxes/onnx-file';
import type { PictureBox } from '@main/formats/boxes/picture-box';
import { messageOf } from '@main/formats/text';
import { mapValues } from '@main/learning/engine';
import { onChosenEngine } from '@main/learning/model';
import { openSession, ort, type Provider } from '@main/learning/runtime';
import { type Canvas, createCanvas, type Image } from '@napi-rs/canvas';
import type { Tensor } from 'onnxruntime-node';
import type { Feeding, Outputs } from './family';
import { withoutOverlaps } from './overlaps';
import type { CameraModel } from './read-model';

const PADDING = 'rgb(114, 114, 114)';
/** A model that gives one box an object needs only its rare doubles removed, so people may stand closer. */
const MOST_OVERLAP = { dense: 0.45, sparse: 0.7 };

export type Picture = Image | Canvas;

export interface CameraDetector {
  /** In the picture's own pixels, the best first. */
  detect(picture: Picture): Promise<PictureBox[]>;
  close(): Promise<void>;
}

/** Where the picture lies in the model's input. */
interface Placement extends PictureSize {
  leftPx: number;
  topPx: number;
}

export async function startDetector(model: CameraModel, leastScore: number): Promise<CameraDetector> {
  const { file, feeding, classNames } = model;
  function refuse(error: unknown): never {
    if (error instanceof Cancelled) throw error;
    throw new FileError(file.path, `the model cannot be run as ${model.title} (${messageOf(error)}). Export it again.`);
  }
  const bytes = file.bytes();
  const engine = await onChosenEngine(bytes, async (provider: Provider) => {
    // Told the format, the engine cannot take these bytes for one of its own.
    const onnxOnly = { extra: { session: { load_model_format: 'ONNX', intra_op: { allow_spinning: '0' } } } };
    const session = await openSession(file.isVerified ? file.path : bytes, { provider }, onnxOnly);
    return {
      isOnGpu: provider !== 'cpu',
      predict: (feeds: Record<string, Tensor>) => session.run(feeds),
      dispose: () => session.release(),
    };
  }).catch(refuse);

  async function detect(picture: Picture): Promise<PictureBox[]> {
    const input = feeding.sizeFor({ widthPx: picture.width, heightPx: picture.height });
    const place = placementOf(picture, input, feeding);
    const results = await engine.predict(feedsOf(file, planesOf(picture, input, place, feeding), input));
    const across = (xPx: number): number => within((xPx - place.leftPx) / place.widthPx) * picture.width;
    const down = (yPx: number): number => within((yPx - place.topPx) / place.heightPx) * picture.height;
    const boxes = model
      .decode(mapValues(results, numbersOf), input, leastScore)
      .filter(({ score, classIndex }) => score >= leastScore && score <= 1 && classNames[classIndex])
      .map(({ classIndex, score, leftPx, topPx, rightPx, bottomPx }) => ({
        className: classNames[classIndex],
        score,
        leftPx: across(leftPx),
        topPx: down(topPx),
        rightPx: across(rightPx),
        bottomPx: down(bottomPx),
      }))
      .filter(({ leftPx, topPx, rightPx, bottomPx }) => rightPx > leftPx && bottomPx > topPx);
    return withoutOverlaps(boxes, MOST_OVERLAP[model.isDense ? 'dense' : 'sparse']);
  }
  return { detect: (picture) => detect(picture).catch(refuse), close: () => engine.dispose() };
}

const within = (share: number): number => Math.min(1, Math.max(0, share));

function numbersOf({ data, dims, type }: Tensor): Outputs[string] {
  if (type === 'float16') throw new Error('its output is float16');
  return { values: data instanceof Float32Array ? data : Array.from(data as BigInt64Array, Number), shape: dims };
}

function placementOf({ width, height }: Picture, input: PictureSize, { fit }: Feeding): Placement {
  if (fit === 'stretch') return { ...input, leftPx: 0, topPx: 0 };
  const scale = Math.min(input.widthPx / width, input.heightPx / height);
  const [widthPx, heightPx] = [Math.round(width * scale), Math.round(height * scale)];
  const margin = (sparePx: number): number => (fit === 'middle' ? Math.floor(sparePx / 2) : 0);
  return { widthPx, heightPx, leftPx: margin(input.widthPx - widthPx), topPx: margin(input.heightPx - heightPx) };
}

function planesOf(
  picture: Picture,
  { widthPx, heightPx }: PictureSize,
  place: Placement,
  feeding: Feeding,
): Float32Array {
  const painter = createCanvas(widthPx, heightPx).getContext('2d');
  painter.fillStyle = PADDING;
  painter.fillRect(0, 0, widthPx, heightPx);
  // Averages when it shrinks, where the default would skip pixels.
  painter.imageSmoothingQuality = 'medium';
  painter.drawImage(picture, place.leftPx, place.topPx, place.widthPx, place.heightPx);
  const rgba = painter.getImageData(0, 0, widthPx, heightPx).data;
  const pixels = widthPx * heightPx;
  const planes = new Float32Array(3 * pixels);
  feeding.colours.forEach((colour, plane) => {
    const [mean, spread] = [feeding.means[plane], feeding.spreads[plane]];
    for (let pixel = 0; pixel < pixels; pixel++)
      planes[plane * pixels + pixel] = (rgba[4 * pixel + colour] - mean) / spread;
  });
  return planes;
}

function feedsOf(
  { inputs: [picture, ...others] }: OnnxFile,
  planes: Float32Array,
  { widthPx, heightPx }: PictureSize,
): Record<string, Tensor> {
  const feeds: Record<string, Tensor> = { [picture.name]: new ort.Tensor(planes, [1, 3, heightPx, widthPx]) };
  for (const { name, shape, type } of others) {
    // The mask says that no part of the picture is padding.
    const mask = [1, shape[1] || heightPx, shape[2] || widthPx];
    const [values, dims] =
      name === 'pixel_mask'
        ? [Array(mask[1] * mask[2]).fill(1), mask]
        : [
            [widthPx, heightPx],
            [1, 2],
          ];
    feeds[name] = new ort.Tensor(type as 'int64', values, dims);
  }
  return feeds;
}
