// ReLU, leaky ReLU, tanh, sigmoid and softplus are TensorFlow.js's own.
import * as tf from '@tensorflow/tfjs-core';
import { keeping } from '../initialisers';
import type { Scope } from '../scope';

/** The exact form, x times the normal distribution function of x. */
export function gelu(x: tf.Tensor): tf.Tensor {
  return tf.mul(x, tf.mul(tf.add(tf.erf(tf.mul(x, Math.SQRT1_2)), 1), 0.5));
}

/** In training, zeroes each value with probability `rate` and scales up the others. */
export function dropout(scope: Scope, x: tf.Tensor, rate: number): tf.Tensor {
  if (!scope.training || rate === 0) return x;
  return tf.mul(x, scope.random(x.shape, keeping(1 - rate)));
}
