import { batchShape, classIdsOf } from '@main/datasets/batches';
import { type Scaling, scalingOf } from '@main/datasets/scaling';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Example } from '@main/domain/augmentation/dataset';
import { reportNothing, type Report } from '@main/domain/progress';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { BATCH_SIZE, batchesOf, type Diet } from './batches';
import type { TrainedClassifier } from './classifier';
import { classifierNetwork, PLAIN, standardise, type Member } from './network';

export interface ClassifierOptions extends Pick<Diet, 'taught'> {
  shape: CropShape;
  seed: number;
  steps?: number;
  peakRate?: number;
  /** Classical augmentation of every batch; on by default. */
  augment?: boolean;
  members?: Member[];
  engine?: nn.Engine;
  report?: Report;
}

const CLASSIFIER_STEPS = 800;
const PEAK_RATE = 3e-3;
/** For a training of a few hundred steps, which the usual rate leaves unfinished. */
export const BRISK_RATE = 1e-2;
const WARM_UP_SHARE = 0.15;
const WEIGHT_DECAY = 0.05;

/** One cycle: a short climb, then half a cosine down to nothing. */
function rateAt(fraction: number, peakRate: number): number {
  if (fraction < WARM_UP_SHARE) return peakRate * Math.max(0.05, fraction / WARM_UP_SHARE);
  return (peakRate * (1 + Math.cos((Math.PI * (fraction - WARM_UP_SHARE)) / (1 - WARM_UP_SHARE)))) / 2;
}

interface Design {
  shape: CropShape;
  classIds: number[];
  scaling: Scaling;
  members: Member[];
}

function opinionsOf(root: nn.Scope, { shape, classIds, scaling, members }: Design, batch: number): nn.Tensors[] {
  const crops = standardise(root.input('cropsDb', batchShape(batch, shape)), scaling);
  return members.map((member, index) => classifierNetwork(root.at(`member${index}`), crops, classIds.length, member));
}

function trainingStep(root: nn.Scope, design: Design): nn.Tensors {
  const classes = root.input('classes', [BATCH_SIZE], 'int32');
  const losses = opinionsOf(root, design, BATCH_SIZE).map(({ logits }) => nn.softmaxCrossEntropy(logits, classes));
  const loss = tf.mean(tf.addN(losses));
  nn.adam(root, loss, { learningRate: root.input('rate', []), weightDecay: WEIGHT_DECAY });
  return { loss };
}

function exportClassifier(design: Design, weights: nn.Weights): Uint8Array {
  return nn.exportModel((root, batch) => {
    const opinions = opinionsOf(root, design, batch);
    const meanLogits = tf.mul(tf.addN(opinions.map(({ logits }) => logits)), 1 / opinions.length);
    return { probabilities: tf.softmax(meanLogits), features: opinions[0].features };
  }, nn.finalWeights(weights));
}

/** Learns the classes that the examples have, each drawn equally often. */
export async function trainClassifier(examples: Example[], options: ClassifierOptions): Promise<TrainedClassifier> {
  const { shape, seed, taught, steps = CLASSIFIER_STEPS, peakRate = PEAK_RATE } = options;
  const { augment = true, members = PLAIN, report = reportNothing } = options;
  const classIds = classIdsOf(examples);
  const design = { shape, classIds, members, scaling: scalingOf(examples) };
  const trainer = await nn.createTrainer((root) => trainingStep(root, design), { seed, engine: options.engine });
  try {
    for await (const batch of batchesOf({ examples, taught, augment }, { shape, seed, steps })) {
      await report({ stage: 'Training the classifier', fraction: trainer.steps / steps });
      await trainer.step({
        cropsDb: batch.cropsDb,
        classes: batch.classIds.map((classId) => classIds.indexOf(classId)),
        rate: rateAt(trainer.steps / steps, peakRate),
      });
    }
    return { classIds, onnx: exportClassifier(design, await trainer.weights()) };
  } finally {
    await trainer.dispose();
  }
}
