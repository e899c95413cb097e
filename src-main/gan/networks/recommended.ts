// A small conditional GAN whose generator draws the object alone: the noise floor and the speckle come from physics.
import { standardise } from '@main/classify/network';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { flipped, halved, LEAK, type Design, type Recipe } from './recipe';
import { DB_PER_NEPER, speckleDb } from './speckle';

const LATENT_SIZE = 32;
const HIDDEN_SIZE = 128;
const DOUBLING = { kernel: 4, stride: 2 };
const DISCRIMINATOR_PACE = 2;
const AVERAGE_DECAY = 0.995;

// With these, a new generator starts near plain speckle, and its outputs of a few units span a radar's range of levels.
const ECHO = { gain: 3, offset: -2 };
const SPECKLE_OFFSET = 3;

/** For each plane: the echo's log power over the floor, how much of the speckle shows, and the floor's level. */
function scene(scope: nn.Scope, design: Design, latent: tf.Tensor, classes: tf.Tensor): nn.Tensors {
  const { settings, shape, classCount } = design;
  const code = tf.concat([latent, nn.embedding(scope.at('class'), classes, classCount, LATENT_SIZE / 2)], 1);
  const hidden = tf.leakyRelu(nn.dense(scope.at('hidden'), code, HIDDEN_SIZE), LEAK);
  const [rows, columns] = halved(shape, 3);
  const projected = nn.dense(scope.at('project'), hidden, 4 * settings.width * rows * columns);
  let maps = tf.reshape(projected, [-1, 4 * settings.width, rows, columns]);
  for (const depth of [2, 1, 0]) {
    maps = tf.relu(nn.batchNorm(scope.at(`norm${depth}`), maps));
    const channels = depth === 0 ? 2 * shape.planes : settings.width * depth;
    const options = { ...DOUBLING, outputSize: halved(shape, depth), bias: depth === 0 };
    maps = nn.conv2dTranspose(scope.at(`conv${depth}`), maps, channels, options);
  }
  const [echo, roughness] = tf.split(maps, 2, 1);
  const floor = tf.reshape(nn.dense(scope.at('floor'), hidden, shape.planes), [-1, shape.planes, 1, 1]);
  return { echo, roughness, floor };
}

function generate(root: nn.Scope, design: Design, noise: nn.Tensors, classes: tf.Tensor): tf.Tensor {
  const scope = root.at('generator');
  const { meanDb, deviationDb } = design.scaling;
  const { echo, roughness, floor } = scene(scope, design, noise.latent, classes);
  // log(1 + echo power / floor power): where the echo is weak the floor is flat, and says nothing of the class.
  const excess = tf.softplus(tf.add(tf.mul(echo, ECHO.gain), ECHO.offset));
  const depth = tf.sigmoid(tf.sub(tf.add(tf.mul(roughness, 2), SPECKLE_OFFSET), tf.mul(excess, 0.5)));
  const floorDb = tf.add(tf.mul(floor, deviationDb / 2), meanDb);
  const speckle = tf.mul(depth, speckleDb(scope.at('speckle'), noise.speckle));
  return tf.add(tf.add(tf.mul(excess, DB_PER_NEPER), speckle), floorDb);
}

/** Spectral norm (Miyato et al. 2018) and a projection on the class (Miyato and Koyama 2018). */
function discriminator(scope: nn.Scope, design: Design, cropsDb: tf.Tensor, classes: tf.Tensor): tf.Tensor {
  const { settings, classCount, scaling } = design;
  const normed = { spectralNorm: true };
  let maps = nn.dropout(scope, standardise(cropsDb, scaling), settings.dropout);
  for (const depth of [0, 1, 2]) {
    maps = nn.conv2d(scope.at(`conv${depth}`), maps, settings.width * 2 ** depth, { ...DOUBLING, ...normed });
    maps = tf.leakyRelu(maps, LEAK);
  }
  const features = tf.leakyRelu(nn.dense(scope.at('hidden'), nn.flatten(maps), HIDDEN_SIZE / 2, normed), LEAK);
  const direction = nn.embedding(scope.at('class'), classes, classCount, HIDDEN_SIZE / 2, { initialise: nn.glorot });
  return tf.add(nn.dense(scope.at('logit'), features, 1), tf.sum(tf.mul(features, direction), 1, true));
}

export const recommendedRecipe: Recipe = {
  noiseShapes: ({ planes, rows, columns }) => ({ latent: [LATENT_SIZE], speckle: [planes, 2, rows, columns] }),
  generate,
  train(root, design, { realDb, classes, noise }) {
    const { settings } = design;
    const [real, fake] = [realDb, generate(root, design, noise, classes)].map((cropsDb) =>
      discriminator(root.at('discriminator'), design, cropsDb, classes),
    );
    const hinge = (margins: tf.Tensor): tf.Tensor => tf.mean(tf.relu(tf.sub(1, margins)));
    nn.adam(root.at('discriminator'), tf.add(hinge(flipped(real, settings.flipFactor)), hinge(tf.neg(fake))), {
      ...settings,
      learningRate: settings.learningRate * DISCRIMINATOR_PACE,
    });
    nn.adam(root.at('generator'), tf.neg(tf.mean(fake)), settings);
    nn.averageWeights(root.at('generator'), AVERAGE_DECAY);
    return { real, fake };
  },
};
