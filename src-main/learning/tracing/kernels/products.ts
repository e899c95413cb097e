import type * as tf from '@tensorflow/tfjs-core';
import { matrixProduct } from '../algebra';
import type { Kernels } from './kernel';

export const productKernels: Kernels = {
  BatchMatMul: ({ a, b }, { transposeA, transposeB }: tf.BatchMatMulAttrs) =>
    matrixProduct(a, b, transposeA, transposeB),
};
