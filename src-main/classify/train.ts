import { balancedDrawer, batchShape, scalingOf, stack, type Scaling } from '@main/datasets/batches';
import { augmenter } from '@main/datasets/classical';
import type { CropShape } from '@main/domain/crop';
import type { Example } from '@main/domain/dataset';
import { reportNothing, type Report } from '@main/domain/progress';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { ascending } from 'd3-array';
import type { TrainedClassifier } from './classifier';
import { classifierNetwork, standardise } from './network';

export interface ClassifierOptions {
  shape: CropShape;
  seed: number;
  steps?: number;
  /** Classical augmentation of every batch; on by default. */
  augment?: boolean;
  report?: Report;
}

export const CLASSIFIER_STEPS = 800;
const BATCH_SIZE = 64;
const PEAK_RATE = 3e-3;
const WARM_UP_SHARE = 0.15;
const WEIGHT_DECAY = 0.05;

/** One cycle: a short climb, then half a cosine down to nothing. */
export function rateAt(fraction: number): number {
  if (fraction < WARM_UP_SHARE) return PEAK_RATE * Math.max(0.05, fraction / WARM_UP_SHARE);
  return (PEAK_RATE * (1 + Math.cos((Math.PI * (fraction - WARM_UP_SHARE)) / (1 - WARM_UP_SHARE)))) / 2;
}

export function classIdsOf(examples: Example[]): number[] {
  return [...new Set(examples.map(({ classId }) => classId))].sort(ascending);
}

export function exportClassifier(
  weights: nn.Weights,
  { shape, classIds, scaling }: { shape: CropShape; classIds: number[]; scaling: Scaling },
): TrainedClassifier {
  const onnx = nn.exportModel((root, batch) => {
    const crops = standardise(root.input('cropsDb', batchShape(batch, shape)), scaling);
    const { features, logits } = classifierNetwork(root, crops, classIds.length);
    return { probabilities: tf.softmax(logits), features };
  }, nn.finalWeights(weights));
  return { classIds, onnx };
}

/** Learns the classes that the examples have, each drawn equally often. */
export async function trainClassifier(examples: Example[], options: ClassifierOptions): Promise<TrainedClassifier> {
  const { shape, seed, steps = CLASSIFIER_STEPS, augment = true, report = reportNothing } = options;
  const classIds = classIdsOf(examples);
  const scaling = scalingOf(examples);
  const draw = balancedDrawer(examples);
  const change = augmenter(shape);
  const trainer = await nn.createTrainer(
    (root) => {
      const crops = standardise(root.input('cropsDb', batchShape(BATCH_SIZE, shape)), scaling);
      const { logits } = classifierNetwork(root, crops, classIds.length);
      const loss = tf.mean(nn.softmaxCrossEntropy(logits, root.input('classes', [BATCH_SIZE], 'int32')));
      nn.adam(root, loss, { learningRate: root.input('rate', []), weightDecay: WEIGHT_DECAY });
      return { loss };
    },
    { seed },
  );
  try {
    while (trainer.steps < steps) {
      await report({ stage: 'Training the classifier', fraction: trainer.steps / steps });
      const random = nn.randomFor(seed, 'batch', trainer.steps);
      const batch = draw(BATCH_SIZE, random);
      await trainer.step({
        cropsDb: stack(batch.map(({ valuesDb }) => (augment ? change(valuesDb, random) : valuesDb))),
        classes: batch.map(({ classId }) => classIds.indexOf(classId)),
        rate: rateAt(trainer.steps / steps),
      });
    }
    return exportClassifier(await trainer.weights(), { shape, classIds, scaling });
  } finally {
    await trainer.dispose();
  }
}
