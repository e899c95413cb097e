// TensorFlow.js puts channels last and ONNX first. The layers hold them first, so the transposes here cancel theirs.
import * as tf from '@tensorflow/tfjs-core';
import { CHANNELS_FIRST, CHANNELS_LAST, FILTER_FROM_TENSORFLOW } from '../../layouts';
import { pad, reshape, transpose } from '../algebra';
import { constant, integers, operation, sizeOf, type Node } from '../node';
import type { Kernels, Operands } from './kernel';
import { matrixProduct } from './products';

type Shape4 = [number, number, number, number];
type Geometry = tf.backend_util.Conv2DInfo;

// From [batch, height, width, channels] to [channels, height, width, batch], and back.
const BATCH_LAST = [3, 1, 2, 0];
const PADDING = -1;
// ConvTranspose multiplies image by image, which on maps this small is slower than one product for the batch.
const SMALL_MAP_PIXELS = 16;

function geometryOf(imageShape: number[], filterShape: number[], attributes: Partial<tf.Conv2DAttrs>): Geometry {
  const { strides = 1, pad = 'valid', dilations = 1, dataFormat } = attributes;
  if (dataFormat === 'NCHW' || !tf.backend_util.tupleValuesAreOne(dilations))
    throw new Error('The Conv2D kernel is traced only with channels last and without dilation.');
  return tf.backend_util.computeConv2DInfo(imageShape as Shape4, filterShape as Shape4, strides, 1, pad);
}

/** `unused` counts the rows and columns at the far edges that no window reaches. */
function onnxWindows(geometry: Geometry): Record<'strides' | 'pads' | 'unused', number[]> {
  const { inShape, outShape, filterShape, padInfo } = geometry;
  const strides = [geometry.strideHeight, geometry.strideWidth];
  const before = [padInfo.top, padInfo.left];
  const after = [0, 1].map(
    (axis) => (outShape[axis + 1] - 1) * strides[axis] + filterShape[axis] - before[axis] - inShape[axis + 1],
  );
  return {
    strides,
    pads: [...before, ...after.map((width) => Math.max(width, 0))],
    unused: after.map((width) => Math.max(-width, 0)),
  };
}

/** For each cell of the filter, and then each window, the pixel that the cell lies on. */
function pixelsUnderFilter(geometry: Geometry): number[] {
  const { inHeight, inWidth, outHeight, outWidth, filterHeight, filterWidth, padInfo } = geometry;
  return Array.from({ length: filterHeight * filterWidth * outHeight * outWidth }, (_, index) => {
    const [cell, window] = [Math.floor(index / (outHeight * outWidth)), index % (outHeight * outWidth)];
    const row = Math.floor(window / outWidth) * geometry.strideHeight + Math.floor(cell / filterWidth) - padInfo.top;
    const column = (window % outWidth) * geometry.strideWidth + (cell % filterWidth) - padInfo.left;
    return row >= 0 && row < inHeight && column >= 0 && column < inWidth ? row * inWidth + column : PADDING;
  });
}

/** Picks along the middle axis of [channels, places, batch], copying a whole batch at a time. PADDING picks zeros. */
function pick(x: Node, places: number[]): Node {
  const withZeros = pad(
    x,
    [
      [0, 0],
      [0, places.includes(PADDING) ? 1 : 0],
      [0, 0],
    ],
    'constant',
  );
  const indices = constant(Int32Array.from(places), [places.length], 'int32');
  return operation('Gather', [withZeros, indices], x.shape.with(1, places.length), { axis: 1 });
}

function convolve({ x, filter }: Operands, attributes: tf.Conv2DAttrs): Node {
  const geometry = geometryOf(x.shape, filter.shape, attributes);
  const { strides, pads } = onnxWindows(geometry);
  const inputs = [transpose(x, CHANNELS_FIRST), transpose(filter, FILTER_FROM_TENSORFLOW)];
  const shape = CHANNELS_FIRST.map((axis) => geometry.outShape[axis]);
  return transpose(operation('Conv', inputs, shape, { strides, pads }), CHANNELS_LAST);
}

/** Computes every window's share in one product, then sums for each pixel the shares that fall on it. */
function smallImageGradient(dy: Node, filter: Node, geometry: Geometry): Node {
  const { batchSize, inHeight, inWidth, inChannels, outChannels } = geometry;
  const filterRows = reshape(transpose(filter, FILTER_FROM_TENSORFLOW), [outChannels, -1]);
  const shares = matrixProduct(filterRows, reshape(transpose(dy, BATCH_LAST), [outChannels, -1]), true, false);

  const sharesByPixel = Array.from({ length: inHeight * inWidth }, (): number[] => []);
  pixelsUnderFilter(geometry).forEach((pixel, share) => sharesByPixel[pixel]?.push(share));
  const depth = Math.max(...sharesByPixel.map(({ length }) => length));
  const layers = Array.from({ length: depth }, (_, layer) => sharesByPixel.map((found) => found[layer] ?? PADDING));

  const stacked = reshape(pick(reshape(shares, [inChannels, -1, batchSize]), layers.flat()), [inChannels, depth, -1]);
  const summed = operation('ReduceSum', [stacked, integers([1])], stacked.shape.with(1, 1));
  return transpose(reshape(summed, [inChannels, inHeight, inWidth, batchSize]), BATCH_LAST);
}

function imageGradient({ dy, filter }: Operands, attributes: tf.Conv2DBackpropInputAttrs): Node {
  const geometry = geometryOf(attributes.inputShape, filter.shape, attributes);
  if (!tf.util.arraysEqual(dy.shape, geometry.outShape))
    throw new Error(`A transposed convolution cannot grow [${dy.shape}] to [${geometry.inShape}].`);
  if (sizeOf(dy.shape.slice(1, 3)) <= SMALL_MAP_PIXELS) return smallImageGradient(dy, filter, geometry);
  const { strides, pads, unused } = onnxWindows(geometry);
  const inputs = [transpose(dy, CHANNELS_FIRST), transpose(filter, FILTER_FROM_TENSORFLOW)];
  const shape = CHANNELS_FIRST.map((axis) => geometry.inShape[axis]);
  return transpose(operation('ConvTranspose', inputs, shape, { strides, pads, output_padding: unused }), CHANNELS_LAST);
}

/** One product of all the batch's windows with the output's gradient. */
function filterGradient({ x, dy }: Operands, attributes: tf.Conv2DBackpropFilterAttrs): Node {
  const geometry = geometryOf(x.shape, attributes.filterShape, attributes);
  const { batchSize, inChannels, outChannels, filterHeight, filterWidth } = geometry;
  const pixels = reshape(transpose(x, BATCH_LAST), [inChannels, -1, batchSize]);
  const windows = reshape(pick(pixels, pixelsUnderFilter(geometry)), [inChannels * filterHeight * filterWidth, -1]);
  const gradients = reshape(transpose(dy, [1, 2, 0, 3]), [-1, outChannels]);
  const product = matrixProduct(windows, gradients, false, false);
  return transpose(reshape(product, [inChannels, filterHeight, filterWidth, outChannels]), [1, 2, 0, 3]);
}

export const convolutionKernels: Kernels = {
  Conv2D: convolve,
  Conv2DBackpropInput: imageGradient,
  Conv2DBackpropFilter: filterGradient,
};
