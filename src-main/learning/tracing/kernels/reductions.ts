import * as tf from '@tensorflow/tfjs-core';
import { cast, reduce, reshape } from '../algebra';
import { operation, type Node } from '../node';
import type { Kernels, Operands } from './kernel';

const without = (shape: number[], axes: number[]): number[] => shape.filter((_, axis) => !axes.includes(axis));

function reduceAxes(operator: string, x: Node, { axis, keepDims }: tf.SumAttrs): Node {
  const axes = tf.util.parseAxisParam(axis, x.shape);
  const reduced = reduce(operator, x, axes);
  return keepDims ? reduced : reshape(reduced, without(x.shape, axes));
}

const position =
  (operator: string) =>
  ({ x }: Operands, { axis }: tf.ArgMaxAttrs): Node =>
    cast(operation(operator, [x], x.shape.toSpliced(axis, 1), { axis, keepdims: 0 }, 'int64'), 'int32');

export const reductionKernels: Kernels = {
  Sum: ({ x }, attributes: tf.SumAttrs) => reduceAxes('ReduceSum', x, attributes),
  Mean: ({ x }, attributes: tf.MeanAttrs) => reduceAxes('ReduceMean', cast(x, 'float32'), attributes),
  Min: ({ x }, attributes: tf.MinAttrs) => reduceAxes('ReduceMin', x, attributes),
  Max: ({ x }, { reductionIndices, keepDims }: tf.MaxAttrs) =>
    reduceAxes('ReduceMax', x, { axis: reductionIndices, keepDims }),
  ArgMax: position('ArgMax'),
  ArgMin: position('ArgMin'),
  Softmax: ({ logits }, { dim }: tf.SoftmaxAttrs) => operation('Softmax', [logits], logits.shape, { axis: dim }),
};
