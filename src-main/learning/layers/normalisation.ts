import * as tf from '@tensorflow/tfjs-core';
import { ones, zeros, type Initialiser } from '../initialisers';
import { blend } from '../optimisers';
import type { Scope } from '../scope';

export interface BatchNormOptions {
  /** The share of each batch in the running statistics. */
  momentum?: number;
  /** Gives each class its own gain and bias. `labels` is int32 [batch]. */
  classes?: { labels: tf.Tensor; count: number };
}

const EPSILON = 1e-5;

function moments(x: tf.Tensor, axes: number[]): Record<'mean' | 'centred' | 'variance', tf.Tensor> {
  const mean = tf.mean(x, axes, true);
  const centred = tf.sub(x, mean);
  return { mean, centred, variance: tf.mean(tf.square(centred), axes, true) };
}

function batchStatistics(scope: Scope, x: tf.Tensor, momentum: number): Record<'centred' | 'variance', tf.Tensor> {
  const perChannel = x.shape.map((length, axis) => (axis === 1 ? length : 1));
  const runningMean = scope.state('mean', perChannel, zeros);
  const runningVariance = scope.state('variance', perChannel, ones);
  if (!scope.training) return { centred: tf.sub(x, runningMean), variance: runningVariance };

  const { mean, centred, variance } = moments(x, [...x.shape.keys()].toSpliced(1, 1));
  const count = x.size / mean.size;
  blend(scope, 'mean', runningMean, mean, momentum);
  blend(scope, 'variance', runningVariance, tf.mul(variance, count / Math.max(count - 1, 1)), momentum);
  return { centred, variance };
}

/** Normalises each channel (axis 1): by the batch's statistics in training, and by running ones otherwise. */
export function batchNorm(scope: Scope, x: tf.Tensor, { momentum = 0.1, classes }: BatchNormOptions = {}): tf.Tensor {
  const [, channels, ...trailing] = x.shape as number[];
  function learned(name: string, initialise: Initialiser): tf.Tensor {
    const values = scope.parameter(name, classes ? [classes.count, channels] : [channels], initialise);
    return tf.reshape(classes ? tf.gather(values, classes.labels) : values, [-1, channels, ...trailing.map(() => 1)]);
  }
  const { centred, variance } = batchStatistics(scope, x, momentum);
  const scale = tf.mul(learned('gain', ones), tf.rsqrt(tf.add(variance, EPSILON)));
  return tf.add(tf.mul(centred, scale), learned('bias', zeros));
}

/** Normalises the last axis. */
export function layerNorm(scope: Scope, x: tf.Tensor): tf.Tensor {
  const width = x.shape.slice(-1);
  const { centred, variance } = moments(x, [x.rank - 1]);
  const standardised = tf.mul(centred, tf.rsqrt(tf.add(variance, EPSILON)));
  return tf.add(tf.mul(standardised, scope.parameter('gain', width, ones)), scope.parameter('bias', width, zeros));
}
