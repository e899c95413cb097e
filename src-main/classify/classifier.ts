import { inBatches, stack, unstack } from '@main/datasets/batches';
import type { Sample } from '@main/domain/augmentation/dataset';
import { loadModel } from '@main/learning';
import { maxIndex } from 'd3-array';

/** The ONNX file takes `cropsDb` and gives `probabilities`, in the order of `classIds`, and `features`. */
export interface TrainedClassifier {
  classIds: number[];
  onnx: Uint8Array;
}

export interface Guess {
  classId: number;
  /** The probability of that class. */
  confidence: number;
  /** In the order of the classifier's `classIds`. */
  probabilities: Float32Array;
  /** Like crops have like features. */
  features: Float32Array;
}

export interface Classifier {
  classIds: number[];
  classify(samples: Sample[]): Promise<Guess[]>;
  dispose(): Promise<void>;
}

const BATCH_SIZE = 128;

export async function loadClassifier({ classIds, onnx }: TrainedClassifier, threads?: number): Promise<Classifier> {
  const model = await loadModel(onnx, { threads });
  async function classify(samples: Sample[]): Promise<Guess[]> {
    const guesses: Guess[] = [];
    for (const batch of inBatches(samples, BATCH_SIZE)) {
      const outputs = await model.predict({ cropsDb: stack(batch.map(({ valuesDb }) => valuesDb)) }, BATCH_SIZE);
      const features = unstack(outputs.features, batch.length);
      unstack(outputs.probabilities, batch.length).forEach((probabilities, index) => {
        const best = maxIndex(probabilities);
        guesses.push({
          classId: classIds[best],
          confidence: probabilities[best],
          probabilities,
          features: features[index],
        });
      });
    }
    return guesses;
  }
  return { classIds, classify, dispose: model.dispose };
}

/** Loads the classifier for one list of crops. */
export async function classifyOnce(trained: TrainedClassifier, samples: Sample[]): Promise<Guess[]> {
  const classifier = await loadClassifier(trained);
  return classifier.classify(samples).finally(classifier.dispose);
}
