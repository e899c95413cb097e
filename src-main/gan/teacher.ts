// The teacher is a classifier that a GAN keeps beside it: it labels the unlabelled crops, scores checkpoints, and
// checks the class of each generated crop.
import { classifyOnce, type TrainedClassifier } from '@main/classify/classifier';
import { withClass, type TrainingData } from '@main/datasets/examples';
import type { Example } from '@main/domain/dataset';
import type { PresetName } from '@main/domain/gan';
import type { GanData } from './trainer';

/** The labelled crops, and the unlabelled ones under the teacher's classes. */
export async function withPseudoLabels(data: TrainingData, teacher: TrainedClassifier): Promise<Example[]> {
  const guesses = await classifyOnce(teacher, data.unlabelled);
  return data.labelled.concat(guesses.map(({ classId }, index) => withClass(data.unlabelled[index], classId)));
}

/** The paper's CGAN needs true labels. Its other two networks never look at a class. */
export async function ganDataOf(data: TrainingData, preset: PresetName, teacher: TrainedClassifier): Promise<GanData> {
  const examples = preset === 'cgan' ? data.labelled : await withPseudoLabels(data, teacher);
  return { shape: data.shape, classIds: data.classIds, examples };
}

export function cropCountOf({ labelled, unlabelled }: TrainingData, preset: PresetName): number {
  return labelled.length + (preset === 'cgan' ? 0 : unlabelled.length);
}
