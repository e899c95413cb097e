import { FileError } from '@main/domain/errors';

const JPEG_QUALITY = 92;

/** The left camera's picture as a JPEG, from a stereo pair that is saved side by side. */
export async function leftHalfOf(path: string, pair: Buffer): Promise<Uint8Array> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(pair).catch(() => Promise.reject(new FileError(path, 'the picture is damaged.')));
  const canvas = createCanvas(Math.ceil(image.width / 2), image.height);
  canvas.getContext('2d').drawImage(image, 0, 0);
  return new Uint8Array(await canvas.encode('jpeg', JPEG_QUALITY));
}
