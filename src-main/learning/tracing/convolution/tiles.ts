// A convolution as one matrix product for each of a few points (see toom-cook.ts). A 5 x 5 filter of stride 2 then
// takes 36 % of the multiplications, and the gradients reuse the forward pass's transforms.
import type { Matrix } from 'ml-matrix';
import { FILTER_FROM_TENSORFLOW } from '../../layouts';
import { inverseOf, matrixProduct, pad, reshape, slice, transpose } from '../algebra';
import { constant, type Node } from '../node';
import { shapesOf, type Geometry, type Method } from './geometry';
import { tilingLarge, tilingSmall, type Scheme } from './toom-cook';

/** A linear map, and its transpose. */
interface Stage {
  forward(x: Node): Node;
  backward(x: Node): Node;
}

const chain = (...stages: Stage[]): Stage => ({
  forward: (x) => stages.reduce((y, stage) => stage.forward(y), x),
  backward: (x) => stages.reduceRight((y, stage) => stage.backward(y), x),
});

const constantOf = (matrix: Matrix, ...leading: number[]): Node =>
  constant(Float32Array.from(matrix.to1DArray()), [...leading, matrix.rows, matrix.columns], 'float32');

/** Multiplies the axis that has `run` values after it. */
function multiplying(matrix: Matrix, run: number): Stage {
  const by = (factor: Matrix, x: Node): Node =>
    matrixProduct(constantOf(factor, 1), reshape(x, [-1, factor.columns, run]));
  return { forward: (x) => by(matrix, x), backward: (x) => by(matrix.transpose(), x) };
}

function reordering(lengths: number[], order: number[]): Stage {
  const reordered = order.map((axis) => lengths[axis]);
  return {
    forward: (x) => transpose(reshape(x, lengths), order),
    backward: (x) => transpose(reshape(x, reordered), inverseOf(order)),
  };
}

function padding(shape: number[], padded: number[]): Stage {
  const widths = shape.map((length, axis) => [0, padded[axis] - length]);
  return {
    forward: (x) => pad(x, widths, 'constant'),
    backward: (x) => slice(reshape(x, padded), [0, 0, 0, 0], shape),
  };
}

// Both transforms take a map to [phases and channels, points, tiles and batch].

function tiledTransform(shape: number[], phases: number[], rows: Scheme, columns: Scheme): Stage {
  const [channels, , , batch] = shape;
  const [down, across] = [rows, columns].map(({ tiles, tile }, axis) => [tiles, tile.columns, phases[axis]]);
  const [height, width] = [down, across].map(([tiles, span, stride]) => tiles * span * stride);
  return chain(
    padding(shape, [channels, height, width, batch]),
    reordering([channels, ...down, ...across, batch], [3, 6, 0, 2, 5, 1, 4, 7]),
    multiplying(rows.tile.kroneckerProduct(columns.tile), rows.tiles * columns.tiles * batch),
  );
}

function overlappedTransform(shape: number[], phases: number[], rows: Scheme, columns: Scheme): Stage {
  const [channels, , width, batch] = shape;
  const [down, across] = [rows, columns].map(({ points, tiles }, axis) => [phases[axis], points, tiles]);
  return chain(
    multiplying(rows.overlapped, width * batch),
    multiplying(columns.overlapped, batch),
    reordering([channels, ...down, ...across, batch], [1, 4, 0, 2, 5, 3, 6, 7]),
  );
}

/** Takes a filter to [point, small channel, phase and large channel], and a gradient, its last axes swapped, back. */
function filterTransform(geometry: Geometry, rows: Scheme, columns: Scheme): Stage {
  const { smallChannels, largeChannels } = geometry;
  const joint = rows.filter.kroneckerProduct(columns.filter);
  const lengths = [rows.points, geometry.rows.stride, columns.points, geometry.columns.stride, joint.columns];
  const matrix = reshape(transpose(reshape(constantOf(joint), lengths), [0, 2, 1, 3, 4]), [joint.rows, -1]);
  return {
    forward(filter) {
      const taps = reshape(filter, [smallChannels, largeChannels, -1]);
      const atPoints = matrixProduct(reshape(matrix, [1, ...matrix.shape]), taps, false, true);
      return transpose(reshape(atPoints, [smallChannels, rows.points * columns.points, -1]), [1, 0, 2]);
    },
    backward(gradient) {
      const taps = matrixProduct(transpose(matrix, [1, 0]), reshape(gradient, [joint.rows, -1]));
      return transpose(reshape(taps, [geometry.rows.taps, -1, largeChannels, smallChannels]), FILTER_FROM_TENSORFLOW);
    },
  };
}

/** Undefined where the filter is too long. */
export function byTiles(geometry: Geometry, tiled: 'large' | 'small'): Method | undefined {
  const [rows, columns] = [geometry.rows, geometry.columns].map(tiled === 'large' ? tilingLarge : tilingSmall);
  if (!rows || !columns) return undefined;
  const shapes = shapesOf(geometry);
  const phases = { large: [geometry.rows.stride, geometry.columns.stride], small: [1, 1] };
  const [large, small] = (['large', 'small'] as const).map((map) => {
    const transform = map === tiled ? tiledTransform : overlappedTransform;
    const channels = shapes[map][0] * phases[map][0] * phases[map][1];
    // ONNX Runtime folds this last swap into the matrix products beside it.
    const pointsFirst = [channels, rows.points * columns.points, rows.tiles * columns.tiles * geometry.batch];
    return chain(transform(shapes[map], phases[map], rows, columns), reordering(pointsFirst, [1, 0, 2]));
  });
  const filter = filterTransform(geometry, rows, columns);
  return {
    shrink: (x, weights) =>
      reshape(small.backward(matrixProduct(filter.forward(weights), large.forward(x))), shapes.small),
    grow: (y, weights) =>
      reshape(large.backward(matrixProduct(filter.forward(weights), small.forward(y), true)), shapes.large),
    filterGradient: (x, y) => filter.backward(matrixProduct(large.forward(x), small.forward(y), false, true)),
  };
}
