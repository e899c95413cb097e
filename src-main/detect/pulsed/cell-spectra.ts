import type { CompressedCpi } from '@main/signal/pulse-compression';
import { type Block, referenceCell, type ReferenceCells } from './reference-cells';

/** The Doppler spectra of the cells of one CPI at a time, each worked out when it is first needed. */
export interface CellSpectra {
  load(cpi: CompressedCpi): void;
  /** Takes a block's reference cells, and gives their mean power. It is quickest for a block beside the last. */
  average(block: Block): number;
  /** Those of the last block, for each searched bin. */
  means: Float64Array;
  powersOf(cell: number): Float32Array;
  /** The cell whose pulses start at `iq[from]`, or -1 where they are no cell's. */
  cellAt(iq: Float32Array, from: number): number;
}

interface Bank {
  bins: number;
  /** Consecutive bins. */
  searched: number[];
  powers(iq: Float32Array, from: number, into: Float32Array): unknown;
}

export function cellSpectra({ cells, count, offsetOf }: ReferenceCells, { bins, searched, powers }: Bank): CellSpectra {
  // A row for each cell, and one of zeros.
  const [table, none] = [new Float32Array((cells + 1) * bins), cells * bins];
  const rows = Array.from({ length: cells }, (_, cell) => table.subarray(cell * bins, (cell + 1) * bins));
  const [isKnown, means] = [new Uint8Array(cells), new Float64Array(bins)];
  const [start, stride] = [offsetOf(0), offsetOf(1) - offsetOf(0)];
  let loaded: Float32Array = new Float32Array(0);
  let last: Block | undefined;

  function powersOf(cell: number): Float32Array {
    if (!isKnown[cell]) powers(loaded, start + cell * stride, rows[cell]);
    isKnown[cell] = 1;
    return rows[cell];
  }

  /** Where a cell's spectrum starts in the table. */
  function rowOf(cell: number): number {
    powersOf(cell);
    return cell * bins;
  }

  /** The row of the cell that an edge of the window passes over. */
  const between = (from: number, to: number): number => (from === to ? none : rowOf(Math.min(from, to)));

  function slide(from: Block, to: Block, way: number): number {
    const nearIn = between(from.guardFirst, to.guardFirst);
    const farIn = between(from.end, to.end);
    const nearOut = between(from.first, to.first);
    const farOut = between(from.guardEnd, to.guardEnd);
    return exchange(means, searched, table, nearIn, farIn, nearOut, farOut, way / count);
  }

  function refill(block: Block): number {
    const at = (index: number): number => rowOf(referenceCell(block, index));
    let mean = 0;
    means.fill(0);
    for (let index = 0; index < count; index += 2)
      mean = exchange(means, searched, table, at(index), at(index + 1), none, none, 1 / count);
    return mean;
  }

  return {
    means,
    load({ iq }) {
      [loaded, last] = [iq, undefined];
      isKnown.fill(0);
    },
    powersOf,
    cellAt: (iq, from) =>
      iq === loaded && from >= start && from < start + cells * stride && (from - start) % stride === 0
        ? (from - start) / stride
        : -1,
    average(block) {
      const before = last;
      last = block;
      if (before && isOneOn(before, block)) return slide(before, block, 1);
      return before && isOneOn(block, before) ? slide(before, block, -1) : refill(block);
    },
  };
}

/** Whether each edge has stayed, or moved out by one cell. */
function isOneOn(from: Block, to: Block): boolean {
  const moves = (to.first - from.first) | (to.guardFirst - from.guardFirst);
  return (moves | (to.guardEnd - from.guardEnd) | (to.end - from.end)) >> 1 === 0;
}

/** Adds two rows of the table to the means, takes two out, and gives their mean. `| 0` spares the overflow checks. */
function exchange(
  means: Float64Array,
  searched: number[],
  table: Float32Array,
  added: number,
  alsoAdded: number,
  taken: number,
  alsoTaken: number,
  weight: number,
): number {
  let total = 0;
  for (let bin = searched[0] | 0, end = (bin + searched.length) | 0; bin < end; bin = (bin + 1) | 0) {
    const near = table[(added + bin) | 0] - table[(taken + bin) | 0];
    const far = table[(alsoAdded + bin) | 0] - table[(alsoTaken + bin) | 0];
    total += means[bin] += weight * (near + far);
  }
  return total / searched.length;
}
