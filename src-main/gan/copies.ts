import { spreadOver, stack } from '@main/datasets/batches';
import type { TrainingData } from '@main/datasets/examples';
import type { CropShape } from '@main/domain/crop';
import type { Sample } from '@main/domain/dataset';
import { least, median, quickselect } from 'd3-array';

export interface Neighbour {
  sample: Sample;
  /** The RMS difference at the best shift, mirror and gain. */
  distanceDb: number;
}

export interface CopyFinder {
  nearest(sample: Sample): Neighbour | undefined;
  isCopy(neighbour: Neighbour | undefined): boolean;
}

const SHIFTS = [-1, 0, 1].flatMap((row) => [-2, -1, 0, 1, 2].map((column) => ({ row, column })));
const SIGNATURE_CELLS = 16;
const SHORTLIST = 12;
const COMPARED_CELLS = 256;
const PROBES = 100;
// A copy is at most this far from a training crop, as a share of how far real crops typically are.
const COPY_SHARE = 0.5;

/** The strongest cells over the mean, in order: no shift, mirror or gain changes them. */
function signatureOf({ valuesDb }: Sample): Float32Array {
  const meanDb = valuesDb.reduce((total, level) => total + level, 0) / valuesDb.length;
  const first = Math.max(0, valuesDb.length - SIGNATURE_CELLS);
  const strongest = valuesDb.slice();
  quickselect(strongest, first);
  return strongest
    .subarray(first)
    .sort()
    .map((level) => level - meanDb);
}

/** The variance of the difference between two planes where they overlap, over every few rows. */
function mismatch(
  { rows, columns }: CropShape,
  [ours, theirs]: Float32Array[],
  shift: (typeof SHIFTS)[number],
  isMirrored: boolean,
): number {
  const rowStep = Math.ceil((rows * columns) / COMPARED_CELLS);
  let [count, total, squares] = [0, 0, 0];
  for (let row = (rows >> 1) % rowStep; row < rows; row += rowStep) {
    if (row + shift.row < 0 || row + shift.row >= rows) continue;
    for (let column = 0; column < columns; column++) {
      const source = (isMirrored ? 2 * (columns >> 1) - column : column) + shift.column;
      if (source < 0 || source >= columns) continue;
      const difference = ours[row * columns + column] - theirs[(row + shift.row) * columns + source];
      count++;
      total += difference;
      squares += difference * difference;
    }
  }
  return count < 2 ? Infinity : Math.max(0, squares / count - (total / count) ** 2);
}

function distanceDbOf(shape: CropShape, crops: Float32Array[]): number {
  let variance = 0;
  for (let plane = 0; plane < shape.planes; plane++) {
    const planes = crops.map((crop) => crop.subarray(plane * shape.rows * shape.columns));
    const each = SHIFTS.flatMap((shift) => [false, true].map((mirror) => mismatch(shape, planes, shift, mirror)));
    variance += Math.min(...each) / shape.planes;
  }
  return Math.sqrt(variance);
}

/** The positions of the signatures, given end to end, that are nearest to this one. */
function shortlistOf(signature: Float32Array, signatures: Float32Array): number[] {
  const best: { index: number; distance: number }[] = [];
  const { length } = signature;
  let limit = Infinity;
  for (let index = 0; index * length < signatures.length; index++) {
    let distance = 0;
    // The peaks come last and differ most, so most crops are ruled out at once.
    for (let cell = length - 1; cell >= 0 && distance < limit; cell--)
      distance += (signature[cell] - signatures[index * length + cell]) ** 2;
    if (distance >= limit) continue;
    best.splice(best.findLastIndex((other) => other.distance <= distance) + 1, 0, { index, distance });
    best.splice(SHORTLIST);
    limit = best[SHORTLIST - 1]?.distance ?? Infinity;
  }
  return best.map(({ index }) => index);
}

/** Compares crops with all that a GAN trained on. Held-out real crops, where there are some, set the scale. */
export function copyFinder({ shape, labelled, unlabelled, validation }: TrainingData): CopyFinder {
  const training = [...labelled, ...unlabelled];
  const signatures = stack(training.map(signatureOf));
  function nearest(sample: Sample): Neighbour | undefined {
    const neighbours = shortlistOf(signatureOf(sample), signatures)
      .map((index) => training[index])
      .filter((other) => other !== sample)
      .map((other) => ({ sample: other, distanceDb: distanceDbOf(shape, [sample.valuesDb, other.valuesDb]) }));
    return least(neighbours, ({ distanceDb }) => distanceDb);
  }
  const probes = spreadOver<Sample>(validation.length > 0 ? validation : training, PROBES);
  const typicalDb = median(probes, (probe) => nearest(probe)?.distanceDb) ?? 0;
  return { nearest, isCopy: (neighbour) => neighbour !== undefined && neighbour.distanceDb <= COPY_SHARE * typicalDb };
}
