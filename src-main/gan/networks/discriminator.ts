import { standardise } from '@main/classify/network';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { LEAK, type Design } from './recipe';
import { DOUBLING, HIDDEN_SIZE, LATENT_SIZE } from './scene';

export interface Reading {
  /** Of the crop being real. */
  logit: tf.Tensor;
  /** The Gaussian of the latent values that would draw the crop. */
  mean: tf.Tensor;
  spread: tf.Tensor;
}

const VERDICT_SIZE = 64;

/** The recommended discriminator, which is also the encoder. The logit projects on the class (Miyato and Koyama 2018). */
export function readingOf(scope: nn.Scope, design: Design, cropsDb: tf.Tensor, classes: tf.Tensor): Reading {
  const { settings, classCount, scaling } = design;
  const ofClass = (name: string, size: number): tf.Tensor =>
    nn.embedding(scope.at(name), classes, classCount, size, { initialise: nn.glorot });
  let maps = nn.dropout(scope, standardise(cropsDb, scaling), settings.dropout);
  for (const depth of [0, 1, 2])
    maps = tf.leakyRelu(nn.conv2d(scope.at(`conv${depth}`), maps, settings.width * 2 ** depth, DOUBLING), LEAK);
  const hidden = nn.dense(scope.at('hidden'), nn.flatten(maps), HIDDEN_SIZE);
  const features = tf.leakyRelu(tf.add(hidden, ofClass('bias', HIDDEN_SIZE)), LEAK);
  const verdict = tf.leakyRelu(nn.dense(scope.at('top'), features, VERDICT_SIZE), LEAK);
  const projection = tf.sum(tf.mul(verdict, ofClass('class', VERDICT_SIZE)), 1, true);
  const code = nn.dense(scope.at('code'), features, 2 * LATENT_SIZE, { initialise: nn.normal(0.02) });
  const [mean, spreadLogit] = tf.split(code, 2, 1);
  return { logit: tf.add(nn.dense(scope.at('logit'), verdict, 1), projection), mean, spread: tf.sigmoid(spreadLogit) };
}

export function codeOf({ mean, spread }: Reading, noise: tf.Tensor): tf.Tensor {
  return tf.add(mean, tf.mul(spread, noise));
}
