// ReLU, leaky ReLU, tanh, sigmoid and softplus are TensorFlow.js's own.
import * as tf from '@tensorflow/tfjs-core';
import { keeping } from '../initialisers';
import type { Scope } from '../scope';

/** The exact form, x times the normal distribution function of x. */
export function gelu(x: tf.Tensor): tf.Tensor {
  // TensorFlow.js's own gradient would take ten passes over memory, where this takes six.
  return tf.customGrad((input, save) => {
    const scaled = tf.mul(input as tf.Tensor, Math.SQRT1_2);
    const distribution = tf.mul(tf.add(tf.erf(scaled), 1), 0.5);
    (save as tf.GradSaveFunc)([scaled, distribution]);
    return {
      value: tf.mul(input as tf.Tensor, distribution),
      gradFunc(dy, saved) {
        const density = tf.exp(tf.sub(-Math.log(Math.PI) / 2, tf.square(saved[0])));
        return tf.mul(dy, tf.add(saved[1], tf.mul(saved[0], density)));
      },
    };
  })(x);
}

/** In training, zeroes each value with probability `rate` and scales up the others. */
export function dropout(scope: Scope, x: tf.Tensor, rate: number): tf.Tensor {
  if (!scope.training || rate === 0) return x;
  return tf.mul(x, scope.random(x.shape, keeping(1 - rate)));
}
