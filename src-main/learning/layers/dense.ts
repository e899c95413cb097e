import * as tf from '@tensorflow/tfjs-core';
import { normal } from '../initialisers';
import type { Scope } from '../scope';
import { weightOf, withBias, type WeightOptions } from './weight';

/** Maps the last axis to `width` values. */
export function dense(scope: Scope, x: tf.Tensor, width: number, options: WeightOptions = {}): tf.Tensor {
  const inputs = x.shape[x.rank - 1];
  const rows = tf.matMul(tf.reshape(x, [-1, inputs]), weightOf(scope, [width, inputs], options), false, true);
  return tf.reshape(withBias(scope, rows, options), x.shape.with(-1, width));
}

/** A learned vector of `width` values for each int32 index below `count`; standard normal at first by default. */
export function embedding(
  scope: Scope,
  indices: tf.Tensor,
  count: number,
  width: number,
  options: Omit<WeightOptions, 'bias'> = {},
): tf.Tensor {
  return tf.gather(weightOf(scope, [count, width], { initialise: normal(), ...options }), indices);
}

export const flatten = (x: tf.Tensor): tf.Tensor => tf.reshape(x, [x.shape[0], -1]);
