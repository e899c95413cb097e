import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';

const DOUBLING = { kernel: 4, stride: 2, bias: false };

/** The standard DCGAN on two 64 x 64 planes, with both updates from one forward pass. Its full width is 64. */
export function dcganStep(width: number, batch: number) {
  function generator(scope: nn.Scope, noise: tf.Tensor) {
    let x = tf.reshape(nn.dense(scope.at('project'), noise, 8 * width * 16, { bias: false }), [batch, -1, 4, 4]);
    for (const [stage, channels] of [4 * width, 2 * width, width, 2].entries())
      x = nn.conv2dTranspose(
        scope.at(`up${stage}`),
        tf.relu(nn.batchNorm(scope.at(`norm${stage}`), x)),
        channels,
        DOUBLING,
      );
    return tf.tanh(x);
  }
  function discriminator(scope: nn.Scope, x: tf.Tensor) {
    for (const stage of [0, 1, 2, 3]) {
      x = nn.conv2d(scope.at(`down${stage}`), x, width << stage, DOUBLING);
      x = tf.leakyRelu(stage === 0 ? x : nn.batchNorm(scope.at(`norm${stage}`), x), 0.2);
    }
    return nn.dense(scope.at('logit'), nn.flatten(x), 1);
  }
  return (root: nn.Scope) => {
    const [g, d] = [root.at('generator'), root.at('discriminator')];
    const real = discriminator(d, root.input('data', [batch, 2, 64, 64]));
    const fake = discriminator(d, generator(g, root.random([batch, 100], nn.normal())));
    const loss = tf.mean(tf.add(tf.softplus(tf.neg(real)), tf.softplus(fake)));
    nn.adam(d, loss, { learningRate: 2e-4, beta1: 0.5 });
    nn.adam(g, tf.mean(tf.softplus(tf.neg(fake))), { learningRate: 2e-4, beta1: 0.5 });
    return { loss };
  };
}

/** Three encoder layers of width 64 with four heads, on ten tokens of 200 values. */
export function transformerStep(batch: number) {
  return (root: nn.Scope) => {
    let x = nn.dense(root.at('embed'), root.input('data', [batch, 10, 200]), 64);
    for (const layer of ['first', 'second', 'third'].map(root.at)) {
      x = nn.layerNorm(layer.at('norm1'), tf.add(x, nn.attention(layer.at('attention'), x, x, 4).output));
      const hidden = nn.gelu(nn.dense(layer.at('widen'), x, 256));
      x = nn.layerNorm(layer.at('norm2'), tf.add(x, nn.dense(layer.at('narrow'), hidden, 64)));
    }
    const loss = tf.mean(nn.binaryCrossEntropy(nn.dense(root.at('logit'), tf.mean(x, 1), 1), 0.5));
    nn.adam(root, loss, { learningRate: 1e-3 });
    return { loss };
  };
}

/** The MathWorks GAN on one 64 x 64 plane, with both updates from one forward pass. The paper's width is 64. */
export function paperGanStep(width: number, batch: number) {
  const doubling = { kernel: 5, stride: 2 };
  function generator(scope: nn.Scope, noise: tf.Tensor) {
    let x = tf.reshape(nn.dense(scope.at('project'), noise, 8 * width * 16), [batch, -1, 4, 4]);
    for (const stage of [2, 1, 0]) {
      const options = stage === 2 ? { kernel: 5, padding: 'valid' as const } : doubling;
      x = nn.conv2dTranspose(scope.at(`up${stage}`), x, width << stage, options);
      x = tf.relu(nn.batchNorm(scope.at(`norm${stage}`), x));
    }
    return tf.tanh(nn.conv2dTranspose(scope.at('last'), x, 1, doubling));
  }
  function discriminator(scope: nn.Scope, images: tf.Tensor) {
    let x = nn.dropout(scope, images, 0.5);
    for (const stage of [0, 1, 2, 3]) {
      x = nn.conv2d(scope.at(`down${stage}`), x, width << stage, doubling);
      x = tf.leakyRelu(stage === 0 ? x : nn.batchNorm(scope.at(`norm${stage}`), x), 0.2);
    }
    return nn.dense(scope.at('logit'), nn.flatten(x), 1);
  }
  return (root: nn.Scope) => {
    const [g, d] = [root.at('generator'), root.at('discriminator')];
    const real = discriminator(d, root.input('data', [batch, 1, 64, 64]));
    const fake = discriminator(d, generator(g, root.random([batch, 100], nn.normal())));
    const loss = tf.mean(tf.add(tf.softplus(tf.neg(real)), tf.softplus(fake)));
    nn.adam(d, loss, { learningRate: 2e-4, beta1: 0.5 });
    nn.adam(g, tf.mean(tf.softplus(tf.neg(fake))), { learningRate: 2e-4, beta1: 0.5 });
    return { loss };
  };
}
