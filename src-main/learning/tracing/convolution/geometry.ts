import type { Node } from '../node';

/** Along one axis, cell `tap` of the filter joins cell i of the small map to cell i * stride + tap - padding of the large. */
export interface Axis {
  large: number;
  small: number;
  taps: number;
  stride: number;
  padding: number;
}

export interface Geometry {
  rows: Axis;
  columns: Axis;
  largeChannels: number;
  smallChannels: number;
  batch: number;
}

/**
 * One way to compute a convolution and its two gradients. Maps are [channels, height, width, batch], so that a pixel
 * moves as one run of memory; filters are [small channels, large channels, height, width].
 */
export interface Method {
  shrink(large: Node, filter: Node): Node;
  grow(small: Node, filter: Node): Node;
  filterGradient(large: Node, small: Node): Node;
}

export function shapesOf(geometry: Geometry): Record<'large' | 'small' | 'filter', number[]> {
  const { rows, columns, largeChannels, smallChannels, batch } = geometry;
  return {
    large: [largeChannels, rows.large, columns.large, batch],
    small: [smallChannels, rows.small, columns.small, batch],
    filter: [smallChannels, largeChannels, rows.taps, columns.taps],
  };
}
