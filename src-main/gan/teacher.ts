// The teacher is a classifier that a GAN keeps beside it: it labels the unlabelled crops, scores checkpoints, and
// checks the class of each generated crop.
import { classifyOnce, type Guess, type TrainedClassifier } from '@main/classify/classifier';
import { COMMITTEE } from '@main/classify/network';
import { BRISK_RATE, trainClassifier } from '@main/classify/train';
import { cellsOf } from '@main/datasets/batches';
import { withClass, type TrainingData } from '@main/datasets/examples';
import type { Example, Sample } from '@main/domain/augmentation/dataset';
import type { Budget, PresetName } from '@main/domain/augmentation/gan';
import { clamp } from '@main/domain/axis';
import type { Report } from '@main/domain/progress';
import { spreadOver } from '@main/domain/select';
import { group, min, quantile } from 'd3-array';
import { squaredDistance } from './likeness';
import type { GanData } from './trainer';

const FEWEST_TO_COMPARE = 5;
const MOST_TO_COMPARE = 200;
const USUAL_SHARE = 0.9;
/** A GAN's crops teach no more than the teacher knows, so it has all of its steps from a minute's budget on. */
const STEPS = { fewest: 60, most: 600, perMinute: 1200, perGanStep: 0.5 };
// Steps on larger crops take longer, about as the crops' side grows.
const SMALL_CROP_CELLS = 1024;

export function trainTeacher(
  { shape, labelled }: TrainingData,
  budget: Budget,
  seed: number,
  report: Report,
): Promise<TrainedClassifier> {
  const { fewest, most, perMinute, perGanStep } = STEPS;
  const pace = Math.min(1, Math.sqrt(SMALL_CROP_CELLS / cellsOf(shape)));
  const afforded = 'steps' in budget ? budget.steps * perGanStep : budget.minutes * perMinute * pace;
  const steps = Math.round(clamp(afforded, fewest, most));
  return trainClassifier(labelled, { shape, seed, steps, peakRate: BRISK_RATE, members: COMMITTEE, report });
}

/** Whether a point lies as near to one of `known` as those usually lie to each other. */
function nearnessTest(known: Float32Array[]): (point: Float32Array) => boolean {
  const distanceOf = (point: Float32Array): number =>
    min(known, (other) => (other === point ? Infinity : squaredDistance(point, other))) ?? Infinity;
  const usual = quantile(known, USUAL_SHARE, distanceOf) ?? 0;
  return (point) => distanceOf(point) <= usual;
}

type FamiliarityTest = (guess: Guess, sample: Sample) => boolean;

/**
 * Whether a crop resembles the labelled ones of its class. The teacher's features keep only what tells the known classes
 * apart, so a stranger can pass there; its values must be near as well.
 */
async function familiarityTest({ labelled }: TrainingData, teacher: TrainedClassifier): Promise<FamiliarityTest> {
  const tests = new Map<number, FamiliarityTest>();
  for (const [classId, examples] of group(labelled, (example) => example.classId)) {
    if (examples.length < FEWEST_TO_COMPARE) continue;
    const known = spreadOver(examples, MOST_TO_COMPARE);
    const hasNearFeatures = nearnessTest((await classifyOnce(teacher, known)).map(({ features }) => features));
    const hasNearValues = nearnessTest(known.map(({ valuesDb }) => valuesDb));
    tests.set(classId, ({ features }, sample) => hasNearFeatures(features) && hasNearValues(sample.valuesDb));
  }
  return (guess, sample) => tests.get(guess.classId)?.(guess, sample) ?? false;
}

/** The unlabelled crops under the teacher's classes. Unfamiliar detections are left out. */
export async function pseudoLabelsOf(data: TrainingData, teacher: TrainedClassifier): Promise<Example[]> {
  const guesses = await classifyOnce(teacher, data.unlabelled);
  const hasDetections = data.unlabelled.some(({ isDetected }) => isDetected);
  const isFamiliar = hasDetections ? await familiarityTest(data, teacher) : undefined;
  return data.unlabelled.flatMap((sample, index) =>
    sample.isDetected && !isFamiliar?.(guesses[index], sample) ? [] : withClass(sample, guesses[index].classId),
  );
}

/** The paper's CGAN needs true labels. Its other two networks never look at a class. */
export async function ganDataOf(data: TrainingData, preset: PresetName, teacher: TrainedClassifier): Promise<GanData> {
  const examples = preset === 'cgan' ? data.labelled : data.labelled.concat(await pseudoLabelsOf(data, teacher));
  return { shape: data.shape, classIds: data.classIds, examples };
}

export function cropCountOf({ labelled, unlabelled }: TrainingData, preset: PresetName): number {
  return labelled.length + (preset === 'cgan' ? 0 : unlabelled.length);
}
