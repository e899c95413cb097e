import { closeSync, openSync, readSync } from 'node:fs';
import { FileError } from '@main/domain/errors';
import { withBytes } from '../bytes';
import { describeArray, gather } from '../containers/nd-array';
import { npyArray } from '../containers/npy';
import { MAX_CROP_BYTES } from '../limits';
import { extensionOf } from '../listing';
import { parseGrid } from '../tables/grid';
import { readSmallFile } from '../text';
import { readPicture } from './picture';
import { type CropValues, requireCropSize } from './values';

const MAX_PLANES = 4;

export function readCropValues(path: string): CropValues | Promise<CropValues> {
  const extension = extensionOf(path);
  if (extension === '.npy') return npyValues(path);
  const content = readQuickly(path);
  if (content.length === 0) throw new FileError(path, 'the file is empty. Replace or remove it.');
  if (extension !== '.csv') return readPicture(path, Buffer.from(content));
  const { rows, columns, values } = parseGrid(path, content);
  requireCropSize(path, rows, columns);
  return { planes: 1, rows, columns, values, origin: 'stored' };
}

const scratch = Buffer.allocUnsafeSlow(2 ** 18);

/** For files this small, asking their size and allocating cost as much as reading. Valid until the next call. */
function readQuickly(path: string): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const length = readSync(descriptor, scratch, 0, scratch.length, 0);
    return length < scratch.length ? scratch.subarray(0, length) : readSmallFile(path, MAX_CROP_BYTES);
  } finally {
    closeSync(descriptor);
  }
}

function npyValues(path: string): CropValues {
  return withBytes(path, (bytes) => {
    const array = npyArray(bytes, '');
    if (typeof array === 'string') throw new FileError(path, `it holds ${array}, not numbers.`);
    if (array.cutShort) throw new FileError(path, 'the file is truncated. Copy or save it again.');
    const { shape, isComplex } = array;
    const isPlaneLast = shape.length === 3 && shape[0] > MAX_PLANES;
    const order = shape.length === 2 ? [-1, 0, 1] : isPlaneLast ? [2, 0, 1] : [0, 1, 2];
    const [planes, rows, columns] = order.map((axis) => (axis < 0 ? 1 : shape[axis]));
    if (isComplex || ![2, 3].includes(shape.length) || planes > MAX_PLANES || planes === 0) {
      throw new FileError(
        path,
        `it holds ${describeArray(array)}, but a crop is real, rows × columns, in up to ${MAX_PLANES} planes.`,
      );
    }
    requireCropSize(path, rows, columns);
    const block = array.read();
    const walks = order
      .filter((axis) => axis >= 0)
      .map((axis) => ({ length: shape[axis], stride: block.strides[axis] }));
    const stored = gather(block, walks, false);
    if (!stored.every(Number.isFinite))
      throw new FileError(path, 'it holds NaN or infinite values. Repair or remove the file.');
    return { planes, rows, columns, values: stored, origin: 'stored' };
  });
}
