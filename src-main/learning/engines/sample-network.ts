// One shallow network with every kind of layer that RadarDesk trains. It is smooth, so rounding cannot flip a gradient.
import * as tf from '@tensorflow/tfjs-core';
import type { Arrays } from '../engine';
import { dropout } from '../layers/activations';
import { attention } from '../layers/attention';
import { conv2d, conv2dTranspose } from '../layers/convolution';
import { dense, embedding } from '../layers/dense';
import { batchNorm, layerNorm } from '../layers/normalisation';
import { softmaxCrossEntropy } from '../losses';
import { adam } from '../optimisers';
import type { Scope, Tensors } from '../scope';

export interface SampleSize {
  width: number;
  batch: number;
}

export const SIZES = { small: { width: 8, batch: 8 }, large: { width: 64, batch: 32 } };

const IMAGE = [2, 32, 32];
const CLASSES = 4;
const HALVING = { kernel: 5, stride: 2, bias: false };

export function sampleInputs(batch: number, draw: (shape: number[]) => Float32Array): Arrays {
  return { images: draw([batch, ...IMAGE]), classes: Int32Array.from({ length: batch }, (_, item) => item % CLASSES) };
}

export function sampleNetwork(root: Scope, { width, batch }: SampleSize): tf.Tensor {
  const images = dropout(root, root.input('images', [batch, ...IMAGE]), 0.1);
  const fine = conv2d(root.at('fine'), tf.leakyRelu(images, 0.2), width, HALVING);
  const coarse = tf.softplus(batchNorm(root.at('norm'), conv2d(root.at('coarse'), tf.tanh(fine), 2 * width, HALVING)));
  const grown = conv2dTranspose(root.at('grown'), coarse, width, HALVING);
  const label = embedding(root.at('class'), root.input('classes', [batch], 'int32'), CLASSES, 256);
  const maps = tf.add(tf.reshape(grown, [batch, width, 256]), tf.reshape(label, [batch, 1, 256]));
  const tokens = layerNorm(root.at('tokens'), dense(root.at('embed'), maps, width));
  const { output } = attention(root.at('attention'), tokens, tokens, 2);
  return dense(root.at('logits'), tf.mean(tf.add(tokens, output), 1), CLASSES);
}

export function sampleStep(root: Scope, size: SampleSize): Tensors {
  const loss = tf.mean(softmaxCrossEntropy(sampleNetwork(root, size), root.input('classes', [size.batch], 'int32')));
  // With the usual epsilon, Adam would turn the rounding of a gradient near zero into a whole step.
  adam(root, loss, { learningRate: 1e-2, epsilon: 1e-1, clipNorm: 1 });
  return { loss };
}
