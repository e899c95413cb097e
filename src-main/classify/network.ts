import type { Scaling } from '@main/datasets/scaling';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { range } from 'd3-array';

/** One network of a classifier. */
export interface Member {
  /** Levels up to this many deviations over a crop's mean are flattened, so that no crop is learnt by its speckle. */
  knee?: number;
  /**
   * Its maps are finer and fewer, and it pools the last: it heeds an echo's shape more than its place. The average is
   * taken over the whole crop, or about the centre, where the object is and its neighbours are not.
   */
  pooling?: 'whole' | 'centre';
}

export const PLAIN: Member[] = [{}];

/** Unlike networks make unlike mistakes. From few labels, their vote is better than `PLAIN`, at three times the cost. */
export const COMMITTEE: Member[] = [
  { knee: 0.7, pooling: 'whole' },
  { knee: 0.7, pooling: 'centre' },
  { knee: 0, pooling: 'centre' },
];

const KNEE_SHARPNESS = 3;
const CENTRE_DEVIATION_CELLS = 1.25;
const WIDTHS = [16, 32, 64];
const FEATURE_COUNT = 64;
const SIDE_AFTER_FIRST_LAYER = 16;

export function standardise(cropsDb: tf.Tensor, { meanDb, deviationDb, lowDb }: Scaling): tf.Tensor {
  return tf.mul(tf.sub(tf.maximum(cropsDb, lowDb), meanDb), 1 / deviationDb);
}

/** Larger crops take a longer first stride, so that every size costs about the same. */
function firstStrideOf(rows: number, columns: number): number {
  return Math.max(2, Math.round(Math.sqrt(rows * columns) / SIDE_AFTER_FIRST_LAYER));
}

function denoised(crops: tf.Tensor, knee: number): tf.Tensor {
  const level = tf.mean(crops, [2, 3], true);
  const excess = tf.mul(tf.sub(crops, tf.add(level, knee)), KNEE_SHARPNESS);
  return tf.add(tf.mul(tf.softplus(excess), 1 / KNEE_SHARPNESS), level);
}

function meanAboutCentre(maps: tf.Tensor): tf.Tensor {
  const [rows, columns] = maps.shape
    .slice(2)
    .map((length) =>
      range(length).map((cell) => Math.exp(-(((cell - (length - 1) / 2) / CENTRE_DEVIATION_CELLS) ** 2) / 2)),
    );
  const weights = tf.tensor([[rows.map((row) => columns.map((column) => row * column))]]);
  return tf.sum(tf.mul(maps, tf.div(weights, tf.sum(weights))), [2, 3]);
}

function summaryOf(maps: tf.Tensor, pooling: Member['pooling']): tf.Tensor {
  if (!pooling) return nn.flatten(maps);
  return tf.concat([pooling === 'centre' ? meanAboutCentre(maps) : tf.mean(maps, [2, 3]), tf.max(maps, [2, 3])], 1);
}

/** Three strided convolutions and a dense layer of features. */
export function classifierNetwork(
  scope: nn.Scope,
  crops: tf.Tensor,
  classCount: number,
  { knee, pooling }: Member,
): { features: tf.Tensor; logits: tf.Tensor } {
  const [, , rows, columns] = crops.shape as number[];
  const fineness = pooling ? 2 : 1;
  let maps = knee === undefined ? crops : denoised(crops, knee);
  for (const [depth, width] of WIDTHS.entries()) {
    const stride = depth === 0 ? Math.ceil(firstStrideOf(rows, columns) / fineness) : 2;
    const options = { kernel: Math.max(3, stride + 1), stride, bias: false };
    maps = nn.conv2d(scope.at(`conv${depth}`), maps, width / fineness, options);
    maps = tf.relu(nn.batchNorm(scope.at(`norm${depth}`), maps));
  }
  const features = tf.relu(nn.dense(scope.at('features'), summaryOf(maps, pooling), FEATURE_COUNT));
  return { features, logits: nn.dense(scope.at('logits'), features, classCount) };
}
