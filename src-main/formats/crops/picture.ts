import { inflateSync } from 'node:zlib';
import { FileError, InputError } from '@main/domain/errors';
import { MAX_CROP_BYTES } from '../limits';
import { isPng, pictureSizeOf } from '../picture-size';
import { messageOf } from '../text';
import { type CropValues, requireCropSize } from './values';

/** A picture does not say what its levels mean, so black to white is given this span. */
export const PICTURE_SPAN_DB = 60;

const PNG_SIGNATURE_BYTES = 8;
// ITU-R BT.601.
const LUMA = [0.299, 0.587, 0.114];

interface Pixels {
  width: number;
  height: number;
  channels: number;
  white: number;
  data: ArrayLike<number>;
  texts?: Record<string, string>;
}

export async function readPicture(path: string, content: Buffer): Promise<CropValues> {
  const { widthPx, heightPx } = pictureSizeOf(path, content);
  requireCropSize(path, heightPx, widthPx);
  try {
    return levelsOf(await (isPng(content) ? pngPixels(path, content) : jpegPixels(content)));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new FileError(path, `the picture is truncated or damaged (${messageOf(error)}). Replace or remove it.`);
  }
}

async function pngPixels(path: string, content: Buffer): Promise<Pixels> {
  const { convertIndexedToRgb, decode } = await import('fast-png');
  const png = decode(essentialChunks(content));
  const { width, height, palette, depth, text: texts } = png;
  if (palette && png.channels === 1)
    return { width, height, channels: palette[0].length, white: 255, data: convertIndexedToRgb(png), texts };
  if (depth < 8) throw new FileError(path, `a picture of ${depth}-bit grey is no crop. Save it with 8 or 16 bits.`);
  return { width, height, channels: png.channels, white: 2 ** depth - 1, data: png.data, texts };
}

/** The decoder inflates without a limit, so it is given only the chunks it needs, once they are known to be small. */
function essentialChunks(content: Buffer): Buffer {
  const chunks: { kind: string; whole: Buffer }[] = [];
  for (let at = PNG_SIGNATURE_BYTES; chunks.at(-1)?.kind !== 'IEND';) {
    const whole = content.subarray(at, at + 12 + content.readUInt32BE(at));
    at += whole.length;
    const kind = whole.toString('latin1', 4, 8);
    if (['PLTE', 'tEXt', 'IDAT', 'IEND'].includes(kind) || chunks.length === 0) chunks.push({ kind, whole });
  }
  const pixels = chunks.filter(({ kind }) => kind === 'IDAT').map(({ whole }) => whole.subarray(8, -4));
  inflateSync(Buffer.concat(pixels), { maxOutputLength: MAX_CROP_BYTES });
  return Buffer.concat([content.subarray(0, PNG_SIGNATURE_BYTES), ...chunks.map(({ whole }) => whole)]);
}

async function jpegPixels(content: Buffer): Promise<Pixels> {
  // The decoder would fill the missing part in without a word.
  if (content.lastIndexOf('ffd9', undefined, 'hex') < content.lastIndexOf('ffda', undefined, 'hex'))
    throw new Error('no end mark');
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(content);
  const { width, height } = image;
  const context = createCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0);
  return { width, height, channels: 4, white: 255, data: context.getImageData(0, 0, width, height).data };
}

/** A plane's row 0 is drawn at the bottom, so the picture's rows are reversed to keep it the right way up. */
function levelsOf({ width, height, channels, white, data, texts }: Pixels): CropValues {
  const values = new Float32Array(width * height);
  let isColour = false;
  for (let pixel = 0; pixel < values.length; pixel++) {
    const at = pixel * channels;
    const isGrey = channels < 3 || (data[at] === data[at + 1] && data[at] === data[at + 2]);
    const level = isGrey ? data[at] : LUMA[0] * data[at] + LUMA[1] * data[at + 1] + LUMA[2] * data[at + 2];
    values[(height - 1 - Math.floor(pixel / width)) * width + (pixel % width)] = (level / white) * PICTURE_SPAN_DB;
    isColour ||= !isGrey;
  }
  return { planes: 1, rows: height, columns: width, values, origin: isColour ? 'colour' : 'grey', texts };
}
