// The teacher is a classifier that a GAN keeps beside it: it labels the unlabelled crops, scores checkpoints, and
// checks the class of each generated crop.
import { classifyOnce, type Guess, type TrainedClassifier } from '@main/classify/classifier';
import { spreadOver } from '@main/datasets/batches';
import { withClass, type TrainingData } from '@main/datasets/examples';
import type { Example } from '@main/domain/dataset';
import type { PresetName } from '@main/domain/gan';
import { group, min, quantile } from 'd3-array';
import { squaredDistance } from './likeness';
import type { GanData } from './trainer';

const FEWEST_TO_COMPARE = 5;
const MOST_TO_COMPARE = 200;
const USUAL_SHARE = 0.9;

/** Whether a crop lies as near to a labelled one of its class as those usually lie to each other. */
async function familiarityTest(
  { labelled }: TrainingData,
  teacher: TrainedClassifier,
): Promise<(guess: Guess) => boolean> {
  const tests = new Map<number, (guess: Guess) => boolean>();
  for (const [classId, examples] of group(labelled, (example) => example.classId)) {
    if (examples.length < FEWEST_TO_COMPARE) continue;
    const known = await classifyOnce(teacher, spreadOver(examples, MOST_TO_COMPARE));
    const distanceOf = (guess: Guess): number =>
      min(known, (other) => (other === guess ? Infinity : squaredDistance(guess.features, other.features))) ?? Infinity;
    const usual = quantile(known, USUAL_SHARE, distanceOf) ?? 0;
    tests.set(classId, (guess) => distanceOf(guess) <= usual);
  }
  return (guess) => tests.get(guess.classId)?.(guess) ?? false;
}

/** The labelled crops, and the unlabelled ones under the teacher's classes. Unfamiliar detections are left out. */
export async function withPseudoLabels(data: TrainingData, teacher: TrainedClassifier): Promise<Example[]> {
  const guesses = await classifyOnce(teacher, data.unlabelled);
  const isFamiliar = await familiarityTest(data, teacher);
  const adopted = data.unlabelled.flatMap((sample, index) =>
    sample.isDetected && !isFamiliar(guesses[index]) ? [] : withClass(sample, guesses[index].classId),
  );
  return data.labelled.concat(adopted);
}

/** The paper's CGAN needs true labels. Its other two networks never look at a class. */
export async function ganDataOf(data: TrainingData, preset: PresetName, teacher: TrainedClassifier): Promise<GanData> {
  const examples = preset === 'cgan' ? data.labelled : await withPseudoLabels(data, teacher);
  return { shape: data.shape, classIds: data.classIds, examples };
}

export function cropCountOf({ labelled, unlabelled }: TrainingData, preset: PresetName): number {
  return labelled.length + (preset === 'cgan' ? 0 : unlabelled.length);
}
