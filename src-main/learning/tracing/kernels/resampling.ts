import * as tf from '@tensorflow/tfjs-core';
import { CHANNELS_FIRST, CHANNELS_LAST } from '../../layouts';
import { multiply, pad, transpose } from '../algebra';
import { constant, operation, scalar, type Node } from '../node';
import type { Kernels, Operands } from './kernel';

const channelsFirst = (x: Node): Node => transpose(x, CHANNELS_FIRST);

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

export const resamplingKernels: Kernels = {
  AvgPool: ({ x }, attributes: tf.AvgPoolGradAttrs) => averageBlocks(x, poolingBlock(attributes)),
  AvgPoolGrad: poolingGradient,
  ResizeNearestNeighbor: ({ images }, attributes: tf.ResizeNearestNeighborAttrs) =>
    repeatPixels(images, upsamplingBlock(images, attributes)),
};
