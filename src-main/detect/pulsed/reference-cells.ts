import { clamp } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import { counted } from '@main/domain/wording';
import type { Swath } from './swath';

/** Consecutive cells that share their reference cells: those from `first` to `end`, less the guard among them. */
export interface Block {
  first: number;
  guardFirst: number;
  guardEnd: number;
  end: number;
}

/** Cells are the gates that lie a resolution cell apart, or a little more, so that their noise is independent. */
export interface ReferenceCells {
  cells: number;
  /** Of each block: the same even number everywhere, since near either end the window slides inwards. */
  count: number;
  blocks: Block[];
  /** How far a tested sample's reference cells reach, in samples, away from the ends. */
  reach: number;
  blockAt(sample: number): number;
  /** Where a cell's pulses start in a compressed CPI of one channel. */
  offsetOf(cell: number): number;
  /** Those of a block's reference cells, nearest range first. */
  offsetsOf(block: number): number[];
}

export const REFERENCE_CELLS = 32;
export const GUARD_CELLS = 1;
const FEWEST_REFERENCE_CELLS = 2;

export function referenceCells({ radar, chain, step, cell, whole }: Swath, cellsPerBlock = 1): ReferenceCells {
  const { referenceCells: wanted = REFERENCE_CELLS, guardCells = GUARD_CELLS } = chain;
  const spacing = step * Math.ceil(cell / step - 0.1);
  const start = step * Math.ceil(whole.first / step);
  const cells = Math.max(0, Math.ceil((whole.end - start) / spacing));
  const blockCells = clamp(cellsPerBlock, 1, Math.max(1, Math.ceil(cells / 8)));
  const count = 2 * Math.floor(Math.min(wanted, cells - blockCells - 2 * guardCells) / 2);
  if (count < FEWEST_REFERENCE_CELLS) {
    throw new InputError(
      `The recording spans ${counted(cells, 'range cell')}, too few to measure the noise around a target. ` +
        'Check the guard cells, and the bandwidth, the pulse width and the axis order in the radar file.',
    );
  }
  const blocks = Array.from({ length: Math.ceil(cells / blockCells) }, (_, block): Block => {
    const guardFirst = Math.max(0, block * blockCells - guardCells);
    const guardEnd = Math.min(cells, (block + 1) * blockCells + guardCells);
    const nearer = clamp(count / 2, count - (cells - guardEnd), guardFirst);
    return { first: guardFirst - nearer, guardFirst, guardEnd, end: guardEnd + count - nearer };
  });
  const blockOf = new Int32Array(whole.end).map((_, sample) =>
    clamp(Math.floor(((sample - start) / spacing + 0.5) / blockCells), 0, blocks.length - 1),
  );
  const offsetOf = (index: number): number => (2 * radar.pulses * (start + index * spacing)) / step;
  const offsets: number[][] = [];
  return {
    cells,
    count,
    blocks,
    reach: spacing * (count / 2 + blockCells + guardCells),
    blockAt: (sample) => blockOf[sample < 0 ? 0 : Math.min(sample, whole.end - 1)],
    offsetOf,
    offsetsOf: (block) =>
      (offsets[block] ??= Array.from({ length: count }, (_, index) => offsetOf(referenceCell(blocks[block], index)))),
  };
}

/** The `index`th of a block's reference cells. */
export function referenceCell({ first, guardFirst, guardEnd }: Block, index: number): number {
  return first + index < guardFirst ? first + index : first + index + guardEnd - guardFirst;
}
