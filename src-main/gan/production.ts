// Fills an order for generated crops. Each batch has its own random stream, so any number of threads gives the same crops.
import type { TrainedClassifier } from '@main/classify/classifier';
import { canShare, sharedValuesOf } from '@main/datasets/shared-crops';
import { portionsOf, type Order, type Portion } from '@main/datasets/synthetic';
import type { Sample } from '@main/domain/augmentation/dataset';
import type { Aim } from '@main/domain/augmentation/scatterers';
import type { Report } from '@main/domain/progress';
import type { Work } from '@main/domain/work';
import { parallelMap, threadsFor } from '@main/jobs/pool';
import { mayRunOnGpu } from '@main/learning/engines/decide';
import { randomFor } from '@main/learning/trainer';
import { copyFinder, type Originals } from './copies';
import type { TrainedGenerator } from './generator';
import { createSampler, type Sampled } from './sampler';

export interface Production {
  generator: TrainedGenerator;
  teacher: TrainedClassifier;
  seed: number;
  aim?: Aim;
  /** With these, near-copies of them are dropped. */
  originals?: Originals;
}

/** A thread takes about as long to start as these take to make. */
const PORTIONS_A_THREAD = 8;
const MOST_THREADS = 8;

export const GENERATING: Work<Production & { threads?: number }, [number, Portion], Sampled> = {
  name: 'generating',
  async open({ generator, teacher, seed, aim, originals, threads }) {
    const copies = originals && copyFinder(originals);
    const { sample, dispose } = await createSampler(generator, teacher, { copies, aim, threads });
    return {
      run: ([index, { classId, count }]) => sample(classId, count, randomFor(seed, 'generated', index)),
      close: dispose,
    };
  },
};

function inSharedMemory({ shape, training, heldOut }: Originals): Originals {
  const shared = (samples: Sample[]): Sample[] => sharedValuesOf(samples, shape).map((valuesDb) => ({ valuesDb }));
  return { shape, training: shared(training), heldOut: shared(heldOut) };
}

export function produce(production: Production, order: Order, report: Report): AsyncGenerator<Sampled> {
  const [{ generator, originals }, portions] = [production, portionsOf(order)];
  // Helpers run networks on the CPU, and would hold up a GPU.
  const isForHelpers = !mayRunOnGpu(generator.onnx) && canShare(originals?.training.length ?? 0, generator.shape);
  const threads = isForHelpers ? threadsFor(Math.min(portions.length / PORTIONS_A_THREAD, MOST_THREADS)) : 0;
  const task =
    threads > 0 ? { ...production, originals: originals && inSharedMemory(originals), threads: 1 } : production;
  return parallelMap(GENERATING, task, portions.entries(), {
    threads,
    onProgress: (done) => report({ stage: 'Making crops', fraction: done / portions.length }),
  });
}
