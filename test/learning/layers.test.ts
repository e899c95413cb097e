import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { describe, it } from 'vitest';
import { expectSameAsReference, type Layer } from './reference';

const IMAGES = [3, 2, 7, 6];
const TOKENS = [3, 5, 8];
const labels = () => tf.tensor([2, 0, 2], [3], 'int32');

const LAYERS: [string, number[], Layer][] = [
  ['dense', TOKENS, (scope, x) => nn.dense(scope, x, 4)],
  ['spectral norm', IMAGES, (scope, x) => nn.conv2d(scope, x, 4, { kernel: 3, spectralNorm: true })],
  ['embedding', [3, 4], (scope, x) => tf.mul(x, nn.embedding(scope, labels(), 5, 4))],
  ['convolution', IMAGES, (scope, x) => nn.conv2d(scope, x, 3, { kernel: 5, stride: 2 })],
  ['transposed convolution', IMAGES, (scope, x) => nn.conv2dTranspose(scope, x, 3, { kernel: 4, stride: 2 })],
  ['batch norm', IMAGES, (scope, x) => nn.batchNorm(scope, x)],
  ['batch norm of vectors', [6, 3], (scope, x) => nn.batchNorm(scope, x)],
  ['batch norm by running statistics', IMAGES, (scope, x) => nn.batchNorm(scope.evaluating(), nn.batchNorm(scope, x))],
  ['per-class batch norm', IMAGES, (scope, x) => nn.batchNorm(scope, x, { classes: { labels: labels(), count: 3 } })],
  ['layer norm', TOKENS, (scope, x) => nn.layerNorm(scope, x)],
  ['dropout', TOKENS, (scope, x) => nn.dropout(scope, x, 0.3)],
  ['self-attention', TOKENS, (scope, x) => nn.attention(scope, x, x, 2).output],
  [
    'shared queries’ attention weights',
    TOKENS,
    (scope, x) => {
      const { output, weights } = nn.attention(scope, scope.parameter('queries', [1, 2, 4], nn.normal()), x, 2);
      return tf.concat([nn.flatten(output), nn.flatten(weights)], 1);
    },
  ],
  ['GELU', TOKENS, (_, x) => nn.gelu(x)],
  ['average pooling', IMAGES, (_, x) => nn.averagePool(x, [2, 3])],
  ['upsampling', IMAGES, (_, x) => nn.upsample(x, 2)],
  ['softmax cross-entropy', [3, 4], (_, x) => nn.softmaxCrossEntropy(x, labels())],
  ['binary cross-entropy', [3], (_, x) => nn.binaryCrossEntropy(tf.mul(x, 40), tf.tensor([0, 1, 0.3]))],
];

describe('traced layers match the reference backend', () => {
  it.each(LAYERS)('%s', (_, shape, layer) => expectSameAsReference(shape, layer));
});
