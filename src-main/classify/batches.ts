// A classifier's batches. Large crops take a third as long to augment as to learn from, so a helper thread augments the
// next batches during each step.
import { balancedDrawer, cellsOf, stack } from '@main/datasets/batches';
import { augmenter, MIRRORS_ONLY } from '@main/datasets/classical';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Example } from '@main/domain/augmentation/dataset';
import type { Work } from '@main/domain/work';
import { parallelMap, threadsFor } from '@main/jobs/pool';
import { randomFor } from '@main/learning/trainer';

export const BATCH_SIZE = 64;

const FEWEST_CELLS_FOR_HELP = 2048;

/** What a classifier learns from. */
export interface Diet {
  examples: Example[];
  /**
   * Crops whose class a teacher chose. They are pooled with the examples, and only mirrored: the teacher judged them at
   * their own level and noise, and at another the class may be wrong.
   */
  taught?: Example[];
  /** Whether the examples are augmented classically. Beside a pool, they then fill half of each batch. */
  augment: boolean;
}

interface Batch {
  step: number;
  classIds: number[];
  cropsDb: Float32Array;
}

interface Plan {
  shape: CropShape;
  seed: number;
  steps: number;
}

/** The first `augmented` crops of a batch are examples, and the others come from the pool. */
type Filling = Plan & { augmented: number };

export const AUGMENTING: Work<Filling, Batch, Batch> = {
  name: 'augmenting',
  open({ shape, seed, augmented }) {
    const [change, mirror, cells] = [augmenter(shape), augmenter(shape, MIRRORS_ONLY), cellsOf(shape)];
    const drawBlanks = balancedDrawer([{ classId: 0, valuesDb: new Float32Array() }]);
    return {
      run(batch) {
        // Augmentation carries on with the stream that drew the crops, and any draw takes as many numbers.
        const random = randomFor(seed, 'batch', batch.step);
        const cropsDb = new Float32Array(batch.cropsDb.length);
        drawBlanks(BATCH_SIZE, random).forEach((_, index) => {
          const [crop, changed] = [batch.cropsDb, cropsDb].map((all) =>
            all.subarray(index * cells, (index + 1) * cells),
          );
          (index < augmented ? change : mirror)(crop, random, changed);
        });
        return { ...batch, cropsDb };
      },
    };
  },
};

function* drawnBatches({ examples, taught = [] }: Diet, { seed, steps, augmented }: Filling): Generator<Batch> {
  const [drawExamples, drawPooled] = [examples, examples.concat(taught)].map(balancedDrawer);
  for (let step = 0; step < steps; step++) {
    const random = randomFor(seed, 'batch', step);
    const drawn = [...drawExamples(augmented, random), ...drawPooled(BATCH_SIZE - augmented, random)];
    const cropsDb = stack(drawn.map(({ valuesDb }) => valuesDb));
    yield { step, classIds: drawn.map(({ classId }) => classId), cropsDb };
  }
}

export function batchesOf(diet: Diet, plan: Plan): Iterable<Batch> | AsyncIterable<Batch> {
  if (!diet.augment) return drawnBatches(diet, { ...plan, augmented: 0 });
  const filling = { ...plan, augmented: diet.taught ? BATCH_SIZE / 2 : BATCH_SIZE };
  const threads = cellsOf(plan.shape) >= FEWEST_CELLS_FOR_HELP ? Math.min(1, threadsFor(2)) : 0;
  return parallelMap(AUGMENTING, filling, drawnBatches(diet, filling), { threads });
}
