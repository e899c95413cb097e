import * as tf from '@tensorflow/tfjs-core';
import { stopGradient } from '../gradients';
import { glorot, normal, zeros, type Initialiser } from '../initialisers';
import type { Scope } from '../scope';

export interface WeightOptions {
  /** Glorot by default. */
  initialise?: Initialiser;
  /** True by default. */
  bias?: boolean;
  spectralNorm?: boolean;
}

const unitLength = (vector: tf.Tensor): tf.Tensor =>
  stopGradient(tf.mul(vector, tf.rsqrt(tf.add(tf.sum(tf.square(vector)), 1e-24))));

/** Divides by the largest singular value, refined by a power iteration at each training call (Miyato et al. 2018). */
export function spectralNorm(scope: Scope, weight: tf.Tensor): tf.Tensor {
  const matrix = tf.reshape(weight, [weight.shape[0], -1]);
  const left = scope.state('singularVector', [1, weight.shape[0]], normal());
  const right = unitLength(tf.matMul(left, matrix));
  const image = tf.matMul(right, matrix, false, true);
  const nextLeft = unitLength(image);
  if (scope.training) scope.assign('singularVector', nextLeft);
  return tf.mul(weight, tf.reciprocal(tf.sum(tf.mul(nextLeft, image))));
}

export function weightOf(scope: Scope, shape: number[], options: WeightOptions): tf.Tensor {
  const weight = scope.parameter('weight', shape, options.initialise ?? glorot);
  return options.spectralNorm ? spectralNorm(scope, weight) : weight;
}

/** Adds a bias along axis 1. */
export function withBias(scope: Scope, x: tf.Tensor, { bias = true }: WeightOptions): tf.Tensor {
  if (!bias) return x;
  const [, channels, ...trailing] = x.shape as number[];
  return tf.add(x, tf.reshape(scope.parameter('bias', [channels], zeros), [channels, ...trailing.map(() => 1)]));
}
