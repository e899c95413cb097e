// How a scene becomes a crop, and how likely a crop is under a scene. A cell shows the speckled level or a glint,
// whichever is stronger.
import type * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import type { Scene } from './scene';
import { SPECKLE_VARIANCE_DB2, speckleDb, windowed } from './speckle';

/** The speckle's I and Q, and the glints' flicker. */
export const NOISE_FIELDS = 3;

/** A point scatterer's main lobe, against the grain of speckle. */
const GLINT_BREADTH = 1.45;
const LEAST_VARIANCE_DB2 = 1;
/** The standard normal distribution function is close to the sigmoid of this many times its argument. */
const LOGISTIC_SLOPE = 1.7;
/** Part of the fit goes without glints. They could otherwise stand in for any echo that is hard to place. */
const STEADY_SHARE = 0.2;
const HEADROOM_DB = 3;

/** Crops in dB, from white noise of shape [batch, plane, field, row, column]. */
export function render(scope: nn.Scope, scene: Scene, whiteNoise: tf.Tensor): tf.Tensor {
  const [fine, coarse] = tf.split(whiteNoise, [2, 1], 2);
  const [inPhase, quadrature] = tf.unstack(windowed(scope, fine), 2);
  const flicker = tf.reshape(windowed(scope, coarse, GLINT_BREADTH), inPhase.shape);
  return tf.maximum(
    tf.add(scene.levelDb, tf.mul(scene.depth, speckleDb(inPhase, quadrature))),
    tf.add(scene.glintDb, tf.mul(scene.glintSpreadDb, flicker)),
  );
}

/** Rounds off what would rise far over the strongest real echo, as a rare code or a glint can by tens of dB. */
export function limited(cropsDb: tf.Tensor, highDb: number): tf.Tensor {
  const excess = tf.mul(tf.sub(cropsDb, highDb + HEADROOM_DB), 1 / HEADROOM_DB);
  return tf.sub(cropsDb, tf.mul(tf.softplus(excess), HEADROOM_DB));
}

/** In nats and without constants: how unlikely a Gaussian is to be at each value, and to stay below it. */
function surprise(values: tf.Tensor, mean: tf.Tensor, spread: tf.Tensor): { at: tf.Tensor; below: tf.Tensor } {
  const score = tf.div(tf.sub(values, mean), spread);
  return {
    at: tf.add(tf.mul(tf.square(score), 0.5), tf.log(spread)),
    below: tf.softplus(tf.mul(score, -LOGISTIC_SLOPE)),
  };
}

/** The mean negative log-likelihood of a cell. The larger of two values has the density f1 F2 + f2 F1. */
export function misfitOf({ levelDb, depth, glintDb, glintSpreadDb }: Scene, cropsDb: tf.Tensor): tf.Tensor {
  const spreadDb = tf.sqrt(tf.add(tf.mul(tf.square(depth), SPECKLE_VARIANCE_DB2), LEAST_VARIANCE_DB2));
  const [steady, glint] = [surprise(cropsDb, levelDb, spreadDb), surprise(cropsDb, glintDb, glintSpreadDb)];
  const [asSteady, asGlint] = [tf.add(steady.at, glint.below), tf.add(glint.at, steady.below)];
  const asEither = tf.sub(asSteady, tf.softplus(tf.sub(asSteady, asGlint)));
  return tf.add(tf.mul(tf.mean(asEither), 1 - STEADY_SHARE), tf.mul(tf.mean(steady.at), STEADY_SHARE));
}
