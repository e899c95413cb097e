import * as tf from '@tensorflow/tfjs-core';
import { cast, reshape } from '../algebra';
import { integers, operation, type Node } from '../node';
import type { Kernels, Operands } from './kernel';

const without = (shape: number[], axes: number[]): number[] => shape.filter((_, axis) => !axes.includes(axis));

function reduce(operator: string, x: Node, { axis, keepDims }: tf.SumAttrs): Node {
  const axes = tf.util.parseAxisParam(axis, x.shape);
  const keptShape = x.shape.map((length, index) => (axes.includes(index) ? 1 : length));
  const longAxes = axes.filter((index) => x.shape[index] > 1);
  const reduced = longAxes.length === 0 ? x : operation(operator, [x, integers(longAxes)], keptShape);
  return reshape(reduced, keepDims ? keptShape : without(x.shape, axes));
}

const position =
  (operator: string) =>
  ({ x }: Operands, { axis }: tf.ArgMaxAttrs): Node =>
    cast(operation(operator, [x], x.shape.toSpliced(axis, 1), { axis, keepdims: 0 }, 'int64'), 'int32');

export const reductionKernels: Kernels = {
  Sum: ({ x }, attributes: tf.SumAttrs) => reduce('ReduceSum', x, attributes),
  Mean: ({ x }, attributes: tf.MeanAttrs) => reduce('ReduceMean', cast(x, 'float32'), attributes),
  Min: ({ x }, attributes: tf.MinAttrs) => reduce('ReduceMin', x, attributes),
  Max: ({ x }, { reductionIndices, keepDims }: tf.MaxAttrs) =>
    reduce('ReduceMax', x, { axis: reductionIndices, keepDims }),
  ArgMax: position('ArgMax'),
  ArgMin: position('ArgMin'),
  Softmax: ({ logits }, { dim }: tf.SoftmaxAttrs) => operation('Softmax', [logits], logits.shape, { axis: dim }),
};
