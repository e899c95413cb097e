import type { TrainingData } from '@main/datasets/examples';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Sample } from '@main/domain/augmentation/dataset';
import { spreadOver } from '@main/domain/select';
import { cross, least, median, range } from 'd3-array';
import { signatureOf, signatureSearch } from './signatures';

export interface Neighbour {
  sample: Sample;
  /** The RMS difference at the best shift, mirror and gain. */
  distanceDb: number;
}

export interface Originals {
  shape: CropShape;
  /** All that a GAN trained on. */
  training: Sample[];
  /** Where there are some, they set the scale. */
  heldOut: Sample[];
}

export interface CopyFinder {
  nearest(sample: Sample): Neighbour | undefined;
  isCopy(sample: Sample): boolean;
}

type Shift = { row: number; column: number; isMirrored: boolean };

/** Where each compared row starts in one plane and in the other, which is read in `direction`. */
type Overlap = { cells: Int32Array; sources: Int32Array; length: number; direction: number };

const SHIFTS = cross([-1, 0, 1], [-2, -1, 0, 1, 2]).flatMap(([row, column]) =>
  [false, true].map((isMirrored): Shift => ({ row, column, isMirrored })),
);
const SHORTLIST = 12;
const COMPARED_CELLS = 256;
const PROBES = 100;
// A copy is at most this far from a training crop, as a share of how far real crops typically are.
const COPY_SHARE = 0.5;

/** The rows that a shift compares, every few of them. */
function overlapOf({ rows, columns }: CropShape, shift: Shift): Overlap {
  const rowStep = Math.ceil((rows * columns) / COMPARED_CELLS);
  const direction = shift.isMirrored ? -1 : 1;
  const firstSource = shift.column + (shift.isMirrored ? 2 * (columns >> 1) : 0);
  const from = Math.max(0, shift.isMirrored ? firstSource - columns + 1 : -firstSource);
  const to = Math.min(columns, shift.isMirrored ? firstSource + 1 : columns - firstSource);
  const compared = range((rows >> 1) % rowStep, rows, rowStep).filter(
    (row) => row + shift.row >= 0 && row + shift.row < rows,
  );
  return {
    cells: Int32Array.from(compared, (row) => row * columns + from),
    sources: Int32Array.from(compared, (row) => (row + shift.row) * columns + firstSource + direction * from),
    length: Math.max(0, to - from),
    direction,
  };
}

/** The variance of the difference between two planes where they overlap. It gives up past `most`. */
function mismatch(
  { cells, sources, length, direction }: Overlap,
  ours: Float32Array,
  theirs: Float32Array,
  most: number,
): number {
  const count = cells.length * length;
  let total = 0;
  let squares = 0;
  for (let row = 0; row < cells.length; row++) {
    let source = sources[row];
    for (let cell = cells[row], end = cell + length; cell < end; cell++, source += direction) {
      const difference = ours[cell] - theirs[source];
      total += difference;
      squares += difference * difference;
    }
    // Further cells can only add to the sum of squared deviations.
    if (squares - (total * total) / ((row + 1) * length) > most * count) return Infinity;
  }
  return count < 2 ? Infinity : Math.max(0, squares / count - (total / count) ** 2);
}

/** It may be infinite where it is over `mostDb`. */
function distanceDbOf(shape: CropShape, overlaps: Overlap[], crops: Float32Array[], mostDb: number): number {
  const { planes, rows, columns } = shape;
  let variance = 0;
  for (let plane = 0; plane < planes && variance < Infinity; plane++) {
    const [ours, theirs] = crops.map((crop) => crop.subarray(plane * rows * columns));
    const most = planes * (mostDb ** 2 - variance);
    let best = Infinity;
    for (const overlap of overlaps) best = Math.min(best, mismatch(overlap, ours, theirs, Math.min(most, best)));
    variance += best / planes;
  }
  return Math.sqrt(variance);
}

export function originalsOf({ shape, labelled, unlabelled, validation }: TrainingData): Originals {
  return { shape, training: [...labelled, ...unlabelled], heldOut: spreadOver(validation, PROBES) };
}

export function copyFinder({ shape, training, heldOut }: Originals): CopyFinder {
  const overlaps = SHIFTS.map((shift) => overlapOf(shape, shift));
  const signatures = training.map(({ valuesDb }) => signatureOf(valuesDb));
  const shortlistOf = signatureSearch(signatures, SHORTLIST);
  function neighbours(sample: Sample, mostDb: number): Neighbour[] {
    const { valuesDb } = sample;
    return shortlistOf(signatureOf(valuesDb))
      .map((index) => training[index])
      .filter((other) => other !== sample)
      .map((other) => ({
        sample: other,
        distanceDb: distanceDbOf(shape, overlaps, [valuesDb, other.valuesDb], mostDb),
      }));
  }
  const nearest: CopyFinder['nearest'] = (sample) =>
    least(neighbours(sample, Infinity), ({ distanceDb }) => distanceDb);
  const probes = heldOut.length > 0 ? heldOut : spreadOver(training, PROBES);
  const copyDb = COPY_SHARE * (median(probes, (probe) => nearest(probe)?.distanceDb) ?? 0);
  return { nearest, isCopy: (sample) => neighbours(sample, copyDb).some(({ distanceDb }) => distanceDb <= copyDb) };
}
