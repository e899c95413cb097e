import type { CompressedCpi } from '@main/signal/pulse-compression';
import { type Block, referenceCell, type ReferenceCells } from './reference-cells';

/** The Doppler spectra of the cells of one CPI at a time, each worked out when it is first needed. */
export interface CellSpectra {
  load(cpi: CompressedCpi): void;
  /** Per bin, in an array that the next call reuses. It is quickest for a block beside the last. */
  means(block: Block): Float64Array;
  powersOf(cell: number): Float32Array;
  /** The cell whose pulses start at `iq[from]`, or -1 where they are no cell's. */
  cellAt(iq: Float32Array, from: number): number;
}

export function cellSpectra(
  { cells, count, offsetOf }: ReferenceCells,
  bins: number,
  writePowers: (iq: Float32Array, from: number, powers: Float32Array) => void,
): CellSpectra {
  const spectra = Array.from({ length: cells }, () => new Float32Array(bins));
  const [isKnown, means, none] = [new Uint8Array(cells), new Float64Array(bins), new Float32Array(bins)];
  const [start, stride] = [offsetOf(0), offsetOf(1) - offsetOf(0)];
  let loaded: Float32Array = none;
  let last: Block | undefined;

  function powersOf(cell: number): Float32Array {
    if (!isKnown[cell]) writePowers(loaded, start + cell * stride, spectra[cell]);
    isKnown[cell] = 1;
    return spectra[cell];
  }

  /** The cell that an edge of the window passes over. */
  const between = (from: number, to: number): Float32Array => (from === to ? none : powersOf(Math.min(from, to)));

  function slide(from: Block, to: Block, way: number): void {
    const [nearIn, nearOut] = [between(from.guardFirst, to.guardFirst), between(from.first, to.first)];
    const [farIn, farOut] = [between(from.end, to.end), between(from.guardEnd, to.guardEnd)];
    exchange(means, nearIn, farIn, nearOut, farOut, way / count);
  }

  function refill(block: Block): void {
    const at = (index: number): Float32Array => powersOf(referenceCell(block, index));
    means.fill(0);
    for (let index = 0; index < count; index += 2) exchange(means, at(index), at(index + 1), none, none, 1 / count);
  }

  return {
    load({ iq }) {
      [loaded, last] = [iq, undefined];
      isKnown.fill(0);
    },
    powersOf,
    cellAt: (iq, from) =>
      iq === loaded && from >= start && from < start + cells * stride && (from - start) % stride === 0
        ? (from - start) / stride
        : -1,
    means(block) {
      if (last && isOneOn(last, block)) slide(last, block, 1);
      else if (last && isOneOn(block, last)) slide(last, block, -1);
      else refill(block);
      last = block;
      return means;
    },
  };
}

/** Whether each edge has stayed, or moved out by one cell. */
function isOneOn(from: Block, to: Block): boolean {
  const moves = (to.first - from.first) | (to.guardFirst - from.guardFirst);
  return (moves | (to.guardEnd - from.guardEnd) | (to.end - from.end)) >> 1 === 0;
}

function exchange(
  means: Float64Array,
  added: Float32Array,
  alsoAdded: Float32Array,
  taken: Float32Array,
  alsoTaken: Float32Array,
  weight: number,
): void {
  for (let bin = 0, bins = means.length | 0; bin < bins; bin = (bin + 1) | 0)
    means[bin] += weight * (added[bin] - taken[bin] + (alsoAdded[bin] - alsoTaken[bin]));
}
