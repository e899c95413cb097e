import { balancedAccuracyOf, confusionOf } from '@main/classify/accuracy';
import type { Diet } from '@main/classify/batches';
import { loadClassifier, type TrainedClassifier } from '@main/classify/classifier';
import { BRISK_RATE } from '@main/classify/train';
import { trainClassifiers } from '@main/classify/train-many';
import { inBatches } from '@main/datasets/batches';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Example } from '@main/domain/augmentation/dataset';
import { ARM_TITLES, type Arm, type ArmName } from '@main/domain/augmentation/gan-evaluation';
import type { Report } from '@main/domain/progress';
import { sum } from 'd3-array';
import { estimateOf } from './verdict';

export interface Comparison {
  shape: CropShape;
  classIds: number[];
  real: Example[];
  generated: Example[];
  /** The unlabelled crops under the teacher's classes. */
  pseudoLabelled: Example[];
  validation: Example[];
  tested: Example[];
  seeds: number[];
  steps: number;
}

function dietsOf({ real, generated, pseudoLabelled }: Comparison): [ArmName, Diet][] {
  const diets: [ArmName, Diet][] = [
    ['real', { examples: real, augment: false }],
    ['classical', { examples: real, augment: true }],
    ['gan', { examples: real, taught: generated, augment: false }],
    ['both', { examples: real, taught: generated, augment: true }],
    ['synthetic', { examples: generated, augment: false }],
  ];
  if (pseudoLabelled.length > 0)
    diets.push(['pseudoLabels', { examples: real, taught: pseudoLabelled, augment: true }]);
  return diets;
}

/** One classifier's confusion on the tested crops, and on the validation crops. */
async function confusionsOf(
  trained: TrainedClassifier,
  { classIds, tested, validation }: Comparison,
): Promise<number[][][]> {
  const classifier = await loadClassifier(trained);
  const on = async (crops: Example[]): Promise<number[][]> =>
    confusionOf(classIds, crops, await classifier.classify(crops));
  return Array.fromAsync([tested, validation], on).finally(classifier.dispose);
}

async function armOf(name: ArmName, classifiers: TrainedClassifier[], comparison: Comparison): Promise<Arm> {
  const { classIds, validation } = comparison;
  const bySeed = await Array.fromAsync(classifiers, (classifier) => confusionsOf(classifier, comparison));
  const accuracies = bySeed.map(([tested]) => balancedAccuracyOf(tested));
  return {
    name,
    ...estimateOf(accuracies),
    accuracies,
    validation: validation.length > 0 ? bySeed.map(([, validated]) => balancedAccuracyOf(validated)) : undefined,
    confusion: classIds.map((_, row) => classIds.map((__, column) => sum(bySeed, ([tested]) => tested[row][column]))),
  };
}

/**
 * Trains the same classifier for the same steps on each diet and seed, and tests it on real crops. `judge` is one of
 * them that has seen real crops only.
 */
export async function compareDiets(
  comparison: Comparison,
  report: Report,
): Promise<{ arms: Arm[]; judge: TrainedClassifier }> {
  const { shape, seeds, steps } = comparison;
  const diets = dietsOf(comparison);
  const lessons = diets.flatMap(([, diet]) => seeds.map((seed) => ({ ...diet, seed })));
  const trained = await trainClassifiers({ shape, steps, peakRate: BRISK_RATE, lessons }, (fraction) => {
    const [name] = diets[Math.min(Math.floor(fraction * diets.length), diets.length - 1)];
    return report({ stage: `Training classifiers: ${ARM_TITLES[name]}`, fraction });
  });
  const byDiet = [...inBatches(trained, seeds.length)];
  const arms: Arm[] = [];
  for (const [index, [name]] of diets.entries()) {
    await report({ stage: 'Scoring the classifiers', fraction: index / diets.length });
    arms.push(await armOf(name, byDiet[index], comparison));
  }
  return { arms, judge: byDiet[diets.findIndex(([name]) => name === 'classical')][0] };
}
