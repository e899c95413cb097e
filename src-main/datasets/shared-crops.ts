// Crops that several threads read lie in shared memory, once.
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Sample } from '@main/domain/augmentation/dataset';
import { cellsOf, inBatches } from './batches';

/** Beyond this, crops stay in the library and are read as they are needed. */
const MOST_SHARED_BYTES = 2 ** 30;
const CROPS_A_BUFFER = 1024;

const bytesOf = (count: number, shape: CropShape): number => count * cellsOf(shape) * Float32Array.BYTES_PER_ELEMENT;

export const canShare = (count: number, shape: CropShape): boolean => bytesOf(count, shape) <= MOST_SHARED_BYTES;

export function sharedValuesOf(samples: Sample[], shape: CropShape): Float32Array[] {
  const cells = cellsOf(shape);
  return [...inBatches(samples, CROPS_A_BUFFER)].flatMap((batch) => {
    const values = new Float32Array(new SharedArrayBuffer(bytesOf(batch.length, shape)));
    return batch.map(({ valuesDb }, index) => {
      values.set(valuesDb, index * cells);
      return values.subarray(index * cells, (index + 1) * cells);
    });
  });
}
