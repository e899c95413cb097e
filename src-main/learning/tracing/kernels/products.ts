import type * as tf from '@tensorflow/tfjs-core';
import { broadcastShape, transpose } from '../algebra';
import { operation, type Node } from '../node';
import type { Kernels } from './kernel';

function swapLastAxes(x: Node): Node {
  const last = x.shape.length - 1;
  return transpose(x, [...x.shape.keys()].toSpliced(-2, 2, last, last - 1));
}

export function matrixProduct(a: Node, b: Node, transposeA: boolean, transposeB: boolean): Node {
  const [left, right] = [transposeA ? swapLastAxes(a) : a, transposeB ? swapLastAxes(b) : b];
  const [rows, inner] = left.shape.slice(-2);
  const [rightInner, columns] = right.shape.slice(-2);
  if (inner !== rightInner) throw new Error(`Cannot multiply matrices of shapes [${left.shape}] and [${right.shape}].`);
  const shape = [...broadcastShape([a.shape.slice(0, -2), b.shape.slice(0, -2)]), rows, columns];
  if (shape.length > 2) return operation('MatMul', [left, right], shape);
  return operation('Gemm', [a, b], shape, { transA: Number(transposeA), transB: Number(transposeB) });
}

export const productKernels: Kernels = {
  BatchMatMul: ({ a, b }, { transposeA, transposeB }: tf.BatchMatMulAttrs) =>
    matrixProduct(a, b, transposeA, transposeB),
};
