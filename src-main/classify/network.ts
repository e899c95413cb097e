import type { Scaling } from '@main/datasets/batches';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';

const WIDTHS = [16, 32, 64];
const FEATURE_COUNT = 64;
const SIDE_AFTER_FIRST_LAYER = 16;

export function standardise(cropsDb: tf.Tensor, { meanDb, deviationDb, lowDb }: Scaling): tf.Tensor {
  return tf.mul(tf.sub(tf.maximum(cropsDb, lowDb), meanDb), 1 / deviationDb);
}

/** Larger crops take a longer first stride, so that every size costs about the same. */
export function firstStrideOf(rows: number, columns: number): number {
  return Math.max(2, Math.round(Math.sqrt(rows * columns) / SIDE_AFTER_FIRST_LAYER));
}

/** Three strided convolutions and a dense layer of features. */
export function classifierNetwork(
  scope: nn.Scope,
  crops: tf.Tensor,
  classCount: number,
): { features: tf.Tensor; logits: tf.Tensor } {
  const [, , rows, columns] = crops.shape as number[];
  const maps = WIDTHS.reduce((input, width, depth) => {
    const stride = depth === 0 ? firstStrideOf(rows, columns) : 2;
    const convolved = nn.conv2d(scope.at(`conv${depth}`), input, width, { kernel: stride + 1, stride, bias: false });
    return tf.relu(nn.batchNorm(scope.at(`norm${depth}`), convolved));
  }, crops);
  const features = tf.relu(nn.dense(scope.at('features'), nn.flatten(maps), FEATURE_COUNT));
  return { features, logits: nn.dense(scope.at('logits'), features, classCount) };
}
