import { shapeOf } from '@main/domain/augmentation/crop';
import type { Dataset, Example } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { countMembers } from '@main/library/datasets/datasets';
import type { StageAt } from '@main/library/datasets/scenes';
import { addSyntheticSet, listSyntheticCrops, listSyntheticSets } from '@main/library/datasets/synthetic';
import type { Library } from '@main/library/library';
import { seededRandom } from '@main/signal/random';
import { group, range, sum } from 'd3-array';
import { drawFrom } from './batches';
import { augmenter } from './classical';
import { examplesOf } from './examples';

export interface SyntheticRequest {
  perClass?: number;
  /** Fills every class of the training split up to the size of the largest. */
  balance: boolean;
  seed?: number;
}

export interface SyntheticResult {
  generated: number;
  counts: Record<string, number>;
  seed: number;
  warnings: string[];
}

/** How many crops to make, by class id. */
export type Order = Map<number, number>;

/** A part of an order that is made and stored at once. */
export interface Portion {
  classId: number;
  count: number;
}

const CROPS_A_PORTION = 128;

export function orderOf(library: Library, dataset: Dataset, { perClass, balance }: SyntheticRequest): Order {
  if ((perClass !== undefined) === balance) throw new InputError('Give either --per-class N or --balance.');
  if (perClass) return new Map(dataset.classIds.map((classId) => [classId, perClass]));
  const real = countMembers(library, dataset).counts.train;
  const synthetic = listSyntheticCrops(library, dataset.id);
  const sizes = dataset.classIds.map(
    (id) => real[dataset.classNames[id]] + sum(synthetic, ({ classId }) => Number(classId === id)),
  );
  return new Map(dataset.classIds.map((classId, index) => [classId, Math.max(...sizes) - sizes[index]]));
}

/** Without a seed, takes one that no set of the dataset has, so that asking again gives new crops. */
export function seedOf(library: Library, dataset: Dataset, { seed }: SyntheticRequest): number {
  return seed ?? Math.max(0, ...listSyntheticSets(library, dataset.id).map((set) => set.seed)) + 1;
}

export function portionsOf(order: Order): Portion[] {
  return [...order].flatMap(([classId, wanted]) =>
    range(0, wanted, CROPS_A_PORTION).map((made) => ({ classId, count: Math.min(CROPS_A_PORTION, wanted - made) })),
  );
}

export async function storeSynthetic(
  library: Library,
  dataset: Dataset,
  set: Parameters<typeof addSyntheticSet>[2],
  batches: AsyncIterable<Example[]>,
  stageAt?: StageAt,
): Promise<SyntheticResult> {
  const twin = listSyntheticSets(library, dataset.id).find(
    ({ origin, modelId, seed }) => origin === set.origin && modelId === set.modelId && seed === set.seed,
  );
  const warnings = twin ? [`Set ${twin.id} was made from the same seed, so crops repeat. Remove one of the two.`] : [];
  const made = await addSyntheticSet(library, dataset, set, batches, stageAt);
  const counts = Object.fromEntries(dataset.classIds.map((id) => [dataset.classNames[id], made[id] ?? 0]));
  return { generated: sum(Object.values(counts)), counts, seed: set.seed, warnings };
}

/** Attaches classically augmented copies of the labelled training crops. */
export function augmentDataset(
  library: Library,
  dataset: Dataset,
  request: SyntheticRequest,
  report: Report,
): Promise<SyntheticResult> {
  const order = orderOf(library, dataset, request);
  const seed = seedOf(library, dataset, request);
  const random = seededRandom(seed);
  const augment = augmenter(shapeOf(dataset));
  const labelled = group(examplesOf(library, dataset, 'train'), ({ classId }) => classId);
  async function* batches(): AsyncGenerator<Example[]> {
    const portions = portionsOf(order);
    for (const [index, { classId, count }] of portions.entries()) {
      await report({ stage: 'Making crops', fraction: index / portions.length });
      const drawn = drawFrom(labelled.get(classId) ?? [], count, random);
      yield drawn.map(({ valuesDb }) => ({ classId, valuesDb: augment(valuesDb, random) }));
    }
  }
  const set = { origin: 'classical', generator: 'Classical augmentation', modelId: null, seed } as const;
  return storeSynthetic(library, dataset, set, batches());
}
