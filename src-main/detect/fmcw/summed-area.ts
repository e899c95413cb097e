import { wrap } from '@main/domain/axis';
import type { PowerMap } from '@main/domain/plane';
import type { Room } from '@main/domain/room';
import type { Reach } from '../cfar-threshold';

/** For each corner between cells, the sum of all cells before it in both directions. */
export interface Sums {
  table: Float64Array;
  stride: number;
}

/** The map is first widened by `margin` wrapped columns on either side. */
export function summedArea({ rows, columns, power }: PowerMap, margin: number, room: Room, use: string): Sums {
  const sources = room('wrapped columns', Int32Array, columns.length + 2 * margin);
  for (let at = 0; at < sources.length; at++) sources[at] = wrap(at - margin, columns.length);
  const stride = sources.length + 1;
  const table = room(use, Float64Array, (rows.length + 1) * stride).fill(0, 0, stride);
  for (let row = 0; row < rows.length; row++) addRow(power, row * columns.length, sources, table, row * stride);
  return { table, stride };
}

function addRow(power: Float32Array, from: number, sources: Int32Array, table: Float64Array, below: number): void {
  const own = (below + sources.length + 1) | 0;
  let rowSum = 0;
  table[own] = 0;
  for (let column = 0; column < sources.length; column++) {
    const cell = power[(from + sources[column]) | 0];
    // One NaN would otherwise blank everything after it.
    if (cell > 0) rowSum += cell;
    table[(own + column + 1) | 0] = table[(below + column + 1) | 0] + rowSum;
  }
}

/** Columns count from the start of the margin. */
export function boxSum({ table, stride }: Sums, rows: Reach, left: number, right: number): number {
  const below = rows[0] * stride;
  const above = (rows[1] + 1) * stride;
  return table[above + right + 1] - table[above + left] - table[below + right + 1] + table[below + left];
}
