import { loadClassifier, type TrainedClassifier } from '@main/classify/classifier';
import type { Example } from '@main/domain/augmentation/dataset';
import { isConditional } from '@main/domain/augmentation/gan';
import type { Aim } from '@main/domain/augmentation/scatterers';
import type { Random } from '@main/signal/random';
import { sort } from 'd3-array';
import type { CopyFinder } from './copies';
import { loadGenerator, type TrainedGenerator } from './generator';

export interface Sampled {
  examples: Example[];
  droppedCopies: number;
  /** Handed out although the teacher doubts their class. */
  doubtful: number;
}

export interface Sampler {
  /** `count` crops of one class, or fewer where the generator cannot make them. */
  sample(classId: number, count: number, random: Random): Promise<Sampled>;
  dispose(): Promise<void>;
}

const MOST_ROUNDS = 12;
const SMALLEST_ROUND = 16;

/**
 * Keeps the crops that the teacher gives the wanted class, which is also how a GAN without classes is sampled by class.
 * A conditional GAN that runs short is topped up with its least doubtful crops.
 */
export async function createSampler(
  trained: TrainedGenerator,
  trainedTeacher: TrainedClassifier,
  { copies, aim, threads }: { copies?: CopyFinder; aim?: Aim; threads?: number } = {},
): Promise<Sampler> {
  const [generator, teacher] = [
    await loadGenerator(trained, aim, threads),
    await loadClassifier(trainedTeacher, threads),
  ];

  async function sample(classId: number, count: number, random: Random): Promise<Sampled> {
    let droppedCopies = 0;
    function isOriginal(example: Example): boolean {
      const isCopy = copies?.isCopy(example) ?? false;
      droppedCopies += Number(isCopy);
      return !isCopy;
    }
    const kept: Example[] = [];
    const doubted: { example: Example; probability: number }[] = [];
    for (let round = 0; round < MOST_ROUNDS && kept.length < count; round++) {
      const size = Math.max(isConditional(trained.preset) ? count - kept.length : count, SMALLEST_ROUND);
      const drawn = await generator.draw(Array<number>(size).fill(classId), random);
      (await teacher.classify(drawn)).forEach((guess, index) => {
        const probability = guess.probabilities[teacher.classIds.indexOf(classId)];
        if (!Number.isFinite(probability)) return;
        if (guess.classId !== classId) doubted.push({ example: drawn[index], probability });
        else if (kept.length < count && isOriginal(drawn[index])) kept.push(drawn[index]);
      });
    }
    if (!isConditional(trained.preset)) return { examples: kept, droppedCopies, doubtful: 0 };
    const spares = sort(doubted, ({ probability }) => -probability).slice(0, count - kept.length);
    const topUp = spares.map(({ example }) => example).filter(isOriginal);
    return { examples: [...kept, ...topUp], droppedCopies, doubtful: topUp.length };
  }
  return { sample, dispose: async () => void (await Promise.all([generator.dispose(), teacher.dispose()])) };
}
