// TensorFlow.js puts channels last and ONNX first. The layers hold them first, so the transposes here cancel theirs.
import * as tf from '@tensorflow/tfjs-core';
import { CHANNELS_FIRST, CHANNELS_LAST, FILTER_FROM_TENSORFLOW, FILTER_TO_TENSORFLOW } from '../../layouts';
import { multiply, pad, slice, transpose } from '../algebra';
import { constant, operation, scalar, type Node } from '../node';
import type { Kernels, Operands } from './kernel';

type Shape4 = [number, number, number, number];

interface Geometry {
  strides: number[];
  /** Top, left, bottom, right. */
  pads: number[];
  /** Rows and columns at the far edges that no window reaches. */
  unused: number[];
  outputSize: number[];
}

const channelsFirst = (x: Node): Node => transpose(x, CHANNELS_FIRST);
const swapBatchAndChannels = (x: Node): Node => transpose(x, [1, 0, 2, 3]);

function geometryOf(imageShape: number[], filterShape: number[], attributes: Partial<tf.Conv2DAttrs>): Geometry {
  const { strides = 1, pad = 'valid', dilations = 1, dataFormat } = attributes;
  if (dataFormat === 'NCHW' || !tf.backend_util.tupleValuesAreOne(dilations))
    throw new Error('The Conv2D kernel is traced only with channels last and without dilation.');
  const info = tf.backend_util.computeConv2DInfo(imageShape as Shape4, filterShape as Shape4, strides, 1, pad);
  const steps = [info.strideHeight, info.strideWidth];
  const outputSize = [info.outHeight, info.outWidth];
  const before = [info.padInfo.top, info.padInfo.left];
  const after = [0, 1].map(
    (axis) => (outputSize[axis] - 1) * steps[axis] + filterShape[axis] - before[axis] - imageShape[axis + 1],
  );
  return {
    strides: steps,
    pads: [...before, ...after.map((width) => Math.max(width, 0))],
    unused: after.map((width) => Math.max(-width, 0)),
    outputSize,
  };
}

function convolve({ x, filter }: Operands, attributes: tf.Conv2DAttrs): Node {
  const { strides, pads, outputSize } = geometryOf(x.shape, filter.shape, attributes);
  const inputs = [channelsFirst(x), transpose(filter, FILTER_FROM_TENSORFLOW)];
  const shape = [x.shape[0], filter.shape[3], ...outputSize];
  return transpose(operation('Conv', inputs, shape, { strides, pads }), CHANNELS_LAST);
}

function imageGradient({ dy, filter }: Operands, attributes: tf.Conv2DBackpropInputAttrs): Node {
  const { strides, pads, unused } = geometryOf(attributes.inputShape, filter.shape, attributes);
  const inputs = [channelsFirst(dy), transpose(filter, FILTER_FROM_TENSORFLOW)];
  const shape = CHANNELS_FIRST.map((axis) => attributes.inputShape[axis]);
  return transpose(operation('ConvTranspose', inputs, shape, { strides, pads, output_padding: unused }), CHANNELS_LAST);
}

/** The images convolved with the output's gradient, with the batch as their channels and the stride as dilation. */
function filterGradient({ x, dy }: Operands, attributes: tf.Conv2DBackpropFilterAttrs): Node {
  const { strides, pads, unused } = geometryOf(x.shape, attributes.filterShape, attributes);
  const [height, width, inputs, outputs] = attributes.filterShape;
  const operands = [x, dy].map(channelsFirst).map(swapBatchAndChannels);
  const shape = [inputs, outputs, height + unused[0], width + unused[1]];
  const oversized = operation('Conv', operands, shape, { dilations: strides, pads });
  const gradient = swapBatchAndChannels(slice(oversized, [0, 0, 0, 0], [inputs, outputs, height, width]));
  return transpose(gradient, FILTER_TO_TENSORFLOW);
}

function averageBlocks(x: Node, block: number[]): Node {
  const [batch, height, width, channels] = x.shape;
  const shape = [batch, channels, Math.floor(height / block[0]), Math.floor(width / block[1])];
  const pooled = operation('AveragePool', [channelsFirst(x)], shape, { kernel_shape: block, strides: block });
  return transpose(pooled, CHANNELS_LAST);
}

function repeatPixels(x: Node, block: number[]): Node {
  const [batch, height, width, channels] = x.shape;
  const noRegion = constant(new Float32Array(), [0], 'float32');
  const scales = constant(Float32Array.of(1, 1, ...block), [4], 'float32');
  const shape = [batch, channels, height * block[0], width * block[1]];
  const nearest = { coordinate_transformation_mode: 'asymmetric', nearest_mode: 'floor' };
  return transpose(operation('Resize', [channelsFirst(x), noRegion, scales], shape, nearest), CHANNELS_LAST);
}

function poolingBlock({ filterSize, strides, pad }: tf.AvgPoolGradAttrs): number[] {
  const [block, steps] = [filterSize, strides].map((size) => (typeof size === 'number' ? [size, size] : size));
  if (pad !== 'valid' || !tf.util.arraysEqual(block, steps))
    throw new Error(`The AvgPool kernel is traced only with 'valid' padding and a stride equal to its window.`);
  return block;
}

function poolingGradient({ dy, input }: Operands, attributes: tf.AvgPoolGradAttrs): Node {
  const block = poolingBlock(attributes);
  const shares = transpose(multiply(channelsFirst(dy), scalar(1 / (block[0] * block[1]))), CHANNELS_LAST);
  const spread = repeatPixels(shares, block);
  const leftOver = input.shape.map((length, axis) => [0, length - spread.shape[axis]]);
  return pad(spread, leftOver, 'constant');
}

function upsamplingBlock(images: Node, { size, alignCorners }: tf.ResizeNearestNeighborAttrs): number[] {
  const block = size.map((length, axis) => length / images.shape[axis + 1]);
  if (alignCorners || !block.every(Number.isInteger))
    throw new Error('The ResizeNearestNeighbor kernel is traced only for whole factors, without aligned corners.');
  return block;
}

export const imageKernels: Kernels = {
  Conv2D: convolve,
  Conv2DBackpropInput: imageGradient,
  Conv2DBackpropFilter: filterGradient,
  AvgPool: ({ x }, attributes: tf.AvgPoolGradAttrs) => averageBlocks(x, poolingBlock(attributes)),
  AvgPoolGrad: poolingGradient,
  ResizeNearestNeighbor: ({ images }, attributes: tf.ResizeNearestNeighborAttrs) =>
    repeatPixels(images, upsamplingBlock(images, attributes)),
};
