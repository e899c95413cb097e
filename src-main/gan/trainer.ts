import { balancedDrawer, batchShape } from '@main/datasets/batches';
import { augmenter, MIRRORS_ONLY, stackAugmented } from '@main/datasets/classical';
import { scalingOf } from '@main/datasets/scaling';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Example } from '@main/domain/augmentation/dataset';
import type { GanSettings, Scores } from '@main/domain/augmentation/gan';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { exportGenerator, type TrainedGenerator } from './generator';
import type { Design } from './networks/recipe';
import { RECIPES } from './networks/recipes';

export interface GanData {
  shape: CropShape;
  classIds: number[];
  examples: Example[];
}

export interface GanTrainer {
  readonly steps: number;
  readonly parameterCount: number;
  /** The scores are taken before any flipping, and are NaN once training has diverged. */
  step(): Promise<Scores>;
  /** The recommended prior is fitted to training crops; fewer of them give a rougher one sooner. */
  generator(mostCropsAClass?: number): Promise<TrainedGenerator>;
  /** To resume from. */
  weights(): Promise<nn.Weights>;
  dispose(): Promise<void>;
}

// Batch normalisation needs some crops to average over, so a tiny set is repeated.
const SMALLEST_BATCH = 8;

function batchSizeOf(cropCount: number, { batchSize }: GanSettings): number {
  return Math.min(batchSize, Math.max(cropCount, SMALLEST_BATCH));
}

/** An epoch drops its last, short batch. */
export function stepsPerEpoch(cropCount: number, settings: GanSettings): number {
  return Math.max(1, Math.floor(cropCount / batchSizeOf(cropCount, settings)));
}

function epochDrawer(examples: Example[], settings: GanSettings): (step: number) => Example[] {
  const [size, steps] = [batchSizeOf(examples.length, settings), stepsPerEpoch(examples.length, settings)];
  let shuffled = { epoch: -1, order: examples };
  return (step) => {
    const epoch = Math.floor(step / steps);
    if (epoch !== shuffled.epoch)
      shuffled = { epoch, order: nn.randomFor(settings.seed, 'epoch', epoch).shuffle([...examples]) };
    return Array.from(
      { length: size },
      (_, index) => shuffled.order[((step % steps) * size + index) % examples.length],
    );
  };
}

/** The paper goes through the crops in epochs; `recommended` draws every class equally often. */
function batchDrawer({ shape, classIds, examples }: GanData, settings: GanSettings): (step: number) => nn.Feeds {
  const isPaper = settings.preset !== 'recommended';
  const augment = augmenter(shape, MIRRORS_ONLY);
  const [inEpochs, balanced] = [epochDrawer(examples, settings), balancedDrawer(examples)];
  return (step) => {
    const random = nn.randomFor(settings.seed, 'batch', step);
    const batch = isPaper ? inEpochs(step) : balanced(batchSizeOf(examples.length, settings), random);
    return {
      realDb: stackAugmented(batch, augment, random),
      classes: batch.map(({ classId }) => classIds.indexOf(classId)),
    };
  };
}

function trainingStep(root: nn.Scope, design: Design, batchSize: number): nn.Tensors {
  const recipe = RECIPES[design.settings.preset];
  const logits = recipe.train(root, design, {
    realDb: root.input('realDb', batchShape(batchSize, design.shape)),
    classes: root.input('classes', [batchSize], 'int32'),
  });
  return beliefsOf(logits);
}

export function beliefsOf(logits: { real: tf.Tensor; fake: tf.Tensor }): nn.Tensors {
  // A sigmoid would hide an infinite logit.
  const meanLogit = tf.mean(tf.add(logits.real, logits.fake));
  return { real: tf.mean(tf.sigmoid(logits.real)), fake: tf.mean(tf.sigmoid(logits.fake)), meanLogit };
}

/** Any preset, one step at a time. The same data, settings and number of steps give the same weights. */
export async function createGanTrainer(data: GanData, settings: GanSettings, resume?: nn.Weights): Promise<GanTrainer> {
  const { shape, classIds, examples } = data;
  const design = { settings, shape, classCount: classIds.length, scaling: scalingOf(examples) };
  const byClass = classIds.map((id) => examples.filter(({ classId }) => classId === id));
  const drawBatch = batchDrawer(data, settings);
  const trainer = await nn.createTrainer((root) => trainingStep(root, design, batchSizeOf(examples.length, settings)), {
    seed: settings.seed,
    resume,
  });
  return ganTrainerOf(trainer, drawBatch, async (weights, mostCropsAClass) => {
    const fitted = await RECIPES[settings.preset].fit?.(design, weights, byClass, mostCropsAClass);
    return { preset: settings.preset, shape, classIds, onnx: exportGenerator(design, { ...weights, ...fitted }) };
  });
}

/** `trainer` must give the `beliefsOf` each step. */
export function ganTrainerOf(
  trainer: nn.Trainer,
  drawBatch: (step: number) => nn.Feeds,
  generatorFrom: (weights: nn.Weights, mostCropsAClass?: number) => Promise<TrainedGenerator>,
): GanTrainer {
  return {
    get steps() {
      return trainer.steps;
    },
    parameterCount: trainer.parameterCount,
    async step() {
      const { real, fake, meanLogit } = await trainer.step(drawBatch(trainer.steps));
      if (!Number.isFinite(meanLogit[0])) return { generator: NaN, discriminator: NaN };
      return { generator: fake[0], discriminator: (real[0] + 1 - fake[0]) / 2 };
    },
    generator: async (mostCropsAClass) => generatorFrom(nn.finalWeights(await trainer.weights()), mostCropsAClass),
    weights: trainer.weights,
    dispose: trainer.dispose,
  };
}
