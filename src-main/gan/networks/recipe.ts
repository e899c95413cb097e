import type { Scaling } from '@main/datasets/scaling';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Sample } from '@main/domain/augmentation/dataset';
import type { GanSettings } from '@main/domain/augmentation/gan';
import { averageWeights, binaryCrossEntropy, type Scope, type Tensors, type Weights } from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';

/** All that decides a GAN's graph. */
export interface Design {
  settings: GanSettings;
  shape: CropShape;
  classCount: number;
  scaling: Scaling;
}

/** Generated crops take the classes of the real ones beside them. `classes` holds positions in the class list. */
export interface Batch {
  realDb: tf.Tensor;
  classes: tf.Tensor;
}

/** One kind of GAN. Its generator's weights live under the scope 'generator'. */
export interface Recipe {
  /** The generator's standard normal inputs, by name, for one crop. */
  noiseShapes(shape: CropShape): Record<string, number[]>;
  /** Crops in dB. */
  generate(root: Scope, design: Design, noise: Tensors, classes: tf.Tensor): tf.Tensor;
  /** The weights that `generate` needs and no step trains, from at most `most` crops of each class. */
  fit?(design: Design, weights: Weights, byClass: Sample[][], most?: number): Promise<Weights>;
  /** Updates both networks once, and returns the discriminator's logits. */
  train(root: Scope, design: Design, batch: Batch): { real: tf.Tensor; fake: tf.Tensor };
}

export const LEAK = 0.2;

/** A crop's rows and columns after some convolutions of stride 2. */
export function halved({ rows, columns }: CropShape, times: number): [number, number] {
  return [Math.ceil(rows / 2 ** times), Math.ceil(columns / 2 ** times)];
}

/** Negates the logits of a share of the batch, which turns a probability p into 1 - p. Batches come in random order. */
export function flipped(logits: tf.Tensor, flipFactor: number): tf.Tensor {
  const flips = Math.floor(flipFactor * logits.size);
  const signs = Array.from({ length: logits.size }, (_, index) => (index < flips ? -1 : 1));
  return tf.mul(logits, tf.tensor(signs, logits.shape));
}

/** De Andrade et al. (2023), equations 1 and 2, from the discriminator's logits. */
export function contestLosses(
  real: tf.Tensor,
  fake: tf.Tensor,
  flipFactor: number,
): Record<'generator' | 'discriminator', tf.Tensor> {
  const lossOf = (logits: tf.Tensor, target: number): tf.Tensor => tf.mean(binaryCrossEntropy(logits, target));
  return { generator: lossOf(fake, 1), discriminator: tf.add(lossOf(flipped(real, flipFactor), 1), lossOf(fake, 0)) };
}

/** The weights are averaged over about the last one in so many of the steps taken, however many those are. */
const AVERAGE_PARTS = 16;

export function averageRecentWeights(scope: Scope): void {
  const steps = tf.add(scope.state('steps', []), 1);
  scope.assign('steps', steps);
  averageWeights(scope, tf.div(steps, tf.add(steps, AVERAGE_PARTS)));
}
