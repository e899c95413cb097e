// The codes of real crops do not fill a standard normal evenly, and a generator that is fed one misses a sixth of the
// real looks. So the prior is fitted to the codes afterwards (Ghosh et al. 2020): an even mixture of Gaussians a class.
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { sort } from 'd3-array';
import { dot } from '../likeness';

export const CLUSTERS = 32;
export const CODES_A_CLUSTER = 32;
export const CODES_A_CLASS = CLUSTERS * CODES_A_CLUSTER;

// A cluster of fewer crops could only redraw them.
const FEWEST_CROPS_A_CLUSTER = 4;
const POWER_ITERATIONS = 8;

/** The direction in which the codes vary most, by power iteration. */
function mainAxisOf(codes: Float32Array[]): Float32Array {
  const centre = new Float32Array(codes[0].length);
  for (const code of codes) addScaled(centre, code, 1 / codes.length);
  let axis = new Float32Array(centre.length).fill(1);
  for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
    const [next, offset, length] = [new Float32Array(axis.length), dot(centre, axis), Math.hypot(...axis) || 1];
    for (const code of codes) addScaled(next, code, (dot(code, axis) - offset) / length);
    axis = next;
  }
  return axis;
}

function addScaled(total: Float32Array, values: Float32Array, factor: number): void {
  for (let index = 0; index < total.length; index++) total[index] += factor * values[index];
}

/**
 * Puts the shuffled codes of one class in clusters, one after the other, by halving them across their main axis again
 * and again. They stem from `cropCount` different crops.
 */
export function clustered(codes: Float32Array[], cropCount: number): Float32Array[] {
  if (codes.length <= CODES_A_CLUSTER || cropCount < 2 * FEWEST_CROPS_A_CLUSTER) return codes;
  const axis = mainAxisOf(codes);
  const ordered = sort(codes, (code) => dot(code, axis));
  const lower = new Set(ordered.slice(0, codes.length / 2));
  const halves = [true, false].map((isLower) => codes.filter((code) => lower.has(code) === isLower));
  return halves.flatMap((half) => clustered(half, cropCount / 2));
}

/**
 * A draw from the Gaussian that has the mean and covariance of one of the class's clusters. `codes` is [class, cluster,
 * code, value]; the standard normal `cluster` picks by its largest value, and `blend` weighs the codes' deviations.
 */
export function drawLatent(codes: tf.Tensor, classes: tf.Tensor, { cluster, blend }: nn.Tensors): tf.Tensor {
  const [, clusters, count, size] = codes.shape as number[];
  const index = tf.add(tf.mul(classes, tf.scalar(clusters, 'int32')), tf.argMax(cluster, 1));
  const members = tf.gather(tf.reshape(codes, [-1, count, size]), index);
  const centre = tf.mean(members, 1, true);
  const deviation = tf.sum(tf.mul(tf.sub(members, centre), tf.expandDims(blend, 2)), 1);
  return tf.add(tf.reshape(centre, [-1, size]), tf.mul(deviation, 1 / Math.sqrt(count)));
}
