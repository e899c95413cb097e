import type { CropShape } from '@main/domain/augmentation/crop';
import type { Random } from '@main/signal/random';
import { ascending, group } from 'd3-array';

export const cellsOf = ({ planes, rows, columns }: CropShape): number => planes * rows * columns;

/** The shape of a batch, as networks take it. */
export const batchShape = (count: number, { planes, rows, columns }: CropShape): number[] => [
  count,
  planes,
  rows,
  columns,
];

export function stack(crops: Float32Array[]): Float32Array {
  const stacked = new Float32Array(crops.length * (crops[0]?.length ?? 0));
  crops.forEach((crop, index) => stacked.set(crop, index * crop.length));
  return stacked;
}

export function unstack(stacked: Float32Array, count: number): Float32Array[] {
  const size = stacked.length / count;
  return Array.from({ length: count }, (_, index) => stacked.slice(index * size, (index + 1) * size));
}

export function* inBatches<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let first = 0; first < items.length; first += size) yield items.slice(first, first + size);
}

export function drawFrom<Item>(items: Item[], count: number, random: Random): Item[] {
  return Array.from({ length: count }, () => items[random.integer(items.length)]);
}

export function classIdsOf(crops: { classId: number | null }[]): number[] {
  return [...new Set(crops.flatMap(({ classId }) => classId ?? []))].sort(ascending);
}

/** Draws every class equally often, however few crops it has. */
export function balancedDrawer<Item extends { classId: number }>(
  examples: Item[],
): (count: number, random: Random) => Item[] {
  const classes = [...group(examples, ({ classId }) => classId).values()];
  return (count, random) => drawFrom(classes, count, random).map((ofClass) => ofClass[random.integer(ofClass.length)]);
}
