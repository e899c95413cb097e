// A convolution as one matrix product with a copy of every window. It suits layers with few channels.
import { concatenate, filled, matrixProduct, reduce, reshape } from '../algebra';
import { constant, operation, type Node } from '../node';
import { shapesOf, type Axis, type Geometry, type Method } from './geometry';

const PADDING = -1;

function cellUnder({ large, stride, padding }: Axis, tap: number, window: number): number {
  const cell = window * stride + tap - padding;
  return cell >= 0 && cell < large ? cell : NaN;
}

/** For each cell of the filter, and then each window, the pixel that the cell lies on. */
function pixelsUnderFilter({ rows, columns }: Geometry): number[] {
  const windows = rows.small * columns.small;
  return Array.from({ length: rows.taps * columns.taps * windows }, (_, index) => {
    const [tap, window] = [Math.floor(index / windows), index % windows];
    const row = cellUnder(rows, Math.floor(tap / columns.taps), Math.floor(window / columns.small));
    const pixel = row * columns.large + cellUnder(columns, tap % columns.taps, window % columns.small);
    return Number.isNaN(pixel) ? PADDING : pixel;
  });
}

/** Picks along the middle axis of [channels, places, batch]. PADDING picks zeros. */
function pick(x: Node, places: number[]): Node {
  const padded = places.includes(PADDING) ? concatenate([x, filled(0, x.shape.with(1, 1))], 1) : x;
  const indices = constant(Int32Array.from(places), [places.length], 'int32');
  return operation('Gather', [padded, indices], x.shape.with(1, places.length), { axis: 1 });
}

/** Sums, for each pixel, the shares that the windows give it. */
function sumShares(shares: Node, geometry: Geometry): Node {
  const { rows, columns, largeChannels, batch } = geometry;
  const sharesByPixel = Array.from({ length: rows.large * columns.large }, (): number[] => []);
  pixelsUnderFilter(geometry).forEach((pixel, share) => sharesByPixel[pixel]?.push(share));
  const depth = sharesByPixel.reduce((most, { length }) => Math.max(most, length), 0);
  const layers = Array.from({ length: depth }, (_, layer) => sharesByPixel.map((found) => found[layer] ?? PADDING));
  const picked = pick(reshape(shares, [largeChannels, -1, batch]), layers.flat());
  return reduce('ReduceSum', reshape(picked, [largeChannels, depth, -1]), [1]);
}

export function byWindows(geometry: Geometry): Method {
  const { rows, columns, largeChannels, smallChannels, batch } = geometry;
  const shapes = shapesOf(geometry);
  const byChannel = (x: Node): Node => reshape(x, [smallChannels, -1]);
  function windowsOf(large: Node): Node {
    const picked = pick(reshape(large, [largeChannels, -1, batch]), pixelsUnderFilter(geometry));
    return reshape(picked, [largeChannels * rows.taps * columns.taps, -1]);
  }
  return {
    shrink: (large, filter) => reshape(matrixProduct(byChannel(filter), windowsOf(large)), shapes.small),
    grow: (small, filter) =>
      reshape(sumShares(matrixProduct(byChannel(filter), byChannel(small), true), geometry), shapes.large),
    filterGradient: (large, small) =>
      reshape(matrixProduct(byChannel(small), windowsOf(large), false, true), shapes.filter),
  };
}
