// The recommended generator draws the object alone: the flat noise floor and the speckle come from physics.
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { halved, LEAK, type Design } from './recipe';
import { DB_PER_NEPER } from './speckle';

export interface Scene {
  /** Each cell's mean level. */
  levelDb: tf.Tensor;
  /** How much of the speckle shows in it: 1 for noise, 0 for a steady echo. */
  depth: tf.Tensor;
  /** Wheels, limbs and clutter glint here and there: the mean and deviation of their level, mostly under the floor. */
  glintDb: tf.Tensor;
  glintSpreadDb: tf.Tensor;
}

export const LATENT_SIZE = 24;
export const HIDDEN_SIZE = 128;
const CLASS_CODE_SIZE = 8;

/** No layer is normalised, so the first weights make up for what the activations lose. */
const initialise: nn.Initialiser = (shape, random) => nn.glorot(shape, random).map((weight) => 1.5 * weight);
export const DOUBLING = { kernel: 4, stride: 2, initialise };

// With these, a new generator starts near plain speckle, and outputs of a few units span a radar's range of levels.
const ECHO = { gain: 3, offset: -1 };
const ROUGHNESS = { gain: 2, offset: 3, perExcess: -0.5 };
const GLINT_OVER_FLOOR_DB = { gain: 15, offset: -25 };
const GLINT_SPREAD_DB = { gain: 20, offset: 5 };
const FLOOR_DEVIATIONS = { gain: 1 / 4, offset: -1 / 3 };

const scaled = (x: tf.Tensor, { gain, offset }: { gain: number; offset: number }): tf.Tensor =>
  tf.add(tf.mul(x, gain), offset);

/** Four maps for each plane, at the crop's size. */
function paint(scope: nn.Scope, { settings: { width }, shape }: Design, code: tf.Tensor): tf.Tensor[] {
  const hidden = tf.leakyRelu(nn.dense(scope.at('hidden'), code, HIDDEN_SIZE, { initialise }), LEAK);
  const [rows, columns] = halved(shape, 3);
  const projected = nn.dense(scope.at('project'), hidden, 4 * width * rows * columns, { initialise });
  let maps = tf.reshape(projected, [-1, 4 * width, rows, columns]);
  for (const depth of [2, 1, 0]) {
    const channels = depth === 0 ? 4 * shape.planes : width * depth;
    const options = { ...DOUBLING, outputSize: halved(shape, depth) };
    maps = nn.conv2dTranspose(scope.at(`conv${depth}`), tf.leakyRelu(maps, LEAK), channels, options);
  }
  return tf.split(maps, 4, 1);
}

export function sceneOf(scope: nn.Scope, design: Design, latent: tf.Tensor, classes: tf.Tensor): Scene {
  const { shape, classCount, scaling } = design;
  const joined = tf.concat([latent, nn.embedding(scope.at('class'), classes, classCount, CLASS_CODE_SIZE)], 1);
  const code = tf.leakyRelu(nn.dense(scope.at('first'), joined, HIDDEN_SIZE, { initialise }), LEAK);
  const [echo, roughness, glint, glintSpread] = paint(scope, design, code);
  const floor = tf.reshape(nn.dense(scope.at('floor'), code, shape.planes), [-1, shape.planes, 1, 1]);
  const floorDb = tf.add(tf.mul(scaled(floor, FLOOR_DEVIATIONS), scaling.deviationDb), scaling.meanDb);
  // log(1 + echo power / floor power): where the echo is weak the floor is flat, and says nothing of the class.
  const excess = tf.softplus(scaled(echo, ECHO));
  return {
    levelDb: tf.add(tf.mul(excess, DB_PER_NEPER), floorDb),
    depth: tf.sigmoid(tf.add(scaled(roughness, ROUGHNESS), tf.mul(excess, ROUGHNESS.perExcess))),
    glintDb: tf.add(scaled(glint, GLINT_OVER_FLOOR_DB), floorDb),
    glintSpreadDb: scaled(tf.sigmoid(glintSpread), GLINT_SPREAD_DB),
  };
}
