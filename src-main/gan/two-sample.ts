// Can generated crops be told from real ones? A classifier two-sample test (Lopez-Paz and Oquab 2017), and plain figures
// beside it, since a small classifier can overlook what a designed figure shows at once.
import { classifyOnce, type TrainedClassifier } from '@main/classify/classifier';
import { trainClassifiers } from '@main/classify/train-many';
import { unstack } from '@main/datasets/batches';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Example } from '@main/domain/augmentation/dataset';
import type { Realism } from '@main/domain/augmentation/realism';
import { noiseFloorOf } from '@main/domain/plane';
import type { Report } from '@main/domain/progress';
import type { Random } from '@main/signal/random';
import { bisectLeft, bisectRight, greatest, group, max, mean, range, sort } from 'd3-array';

type Pair = [Example, Example];

const MOST_A_CLASS = 400;
const MOST_STEPS = 300;
const FEWEST_PAIRS = 40;

/** How often a value of `higher` is over one of `lower`, with ties as half (Mann and Whitney 1947). */
export function aucOf(lower: number[], higher: number[]): number {
  const sorted = sort(lower);
  return (mean(higher, (value) => bisectLeft(sorted, value) + bisectRight(sorted, value)) ?? 0) / (2 * lower.length);
}

/** The usual size of the second difference between cells that lie `stride` apart. */
function roughnessOf(plane: Float32Array, stride: number): number {
  const bends = plane.subarray(2 * stride).map((level, at) => Math.abs(level - 2 * plane[at + stride] + plane[at]));
  return noiseFloorOf(bends);
}

const FIGURES: Record<string, (plane: Float32Array, columns: number) => number> = {
  'noise floor': (plane) => noiseFloorOf(plane),
  'peak level': (plane) => (max(plane) ?? 0) - noiseFloorOf(plane),
  'roughness along range': (plane, columns) => roughnessOf(plane, columns),
  'roughness across range': (plane) => roughnessOf(plane, 1),
};

function mostTelling(pairs: Pair[], { planes, columns }: CropShape): Realism['figure'] {
  const sides = [0, 1].map((side) => pairs.map((pair) => unstack(pair[side].valuesDb, planes)));
  const figures = range(planes).flatMap((plane) =>
    Object.entries(FIGURES).map(([name, measure]) => {
      const [ours, theirs] = sides.map((crops) => crops.map((crop) => measure(crop[plane], columns)));
      const auc = aucOf(ours, theirs);
      const where = planes === 2 ? ` in range-${['Doppler', 'azimuth'][plane]}` : '';
      return { name: name + where, auc: Math.max(auc, 1 - auc) };
    }),
  );
  return greatest(figures, ({ auc }) => auc) ?? figures[0];
}

/** Pairs of one class, so that the classes' shares tell nothing. */
function paired(first: Example[], second: Example[], random: Random): Pair[] {
  const [ours, theirs] = [first, second].map((crops) => group(random.shuffle([...crops]), ({ classId }) => classId));
  const pairs = [...ours].flatMap(([classId, own]) =>
    (theirs.get(classId) ?? []).slice(0, Math.min(own.length, MOST_A_CLASS)).map((other, at): Pair => [own[at], other]),
  );
  return random.shuffle(pairs);
}

async function classifierAuc(classifier: TrainedClassifier, pairs: Pair[]): Promise<number> {
  const guesses = await classifyOnce(classifier, pairs.flat());
  const beliefs = (side: number): number[] =>
    guesses.flatMap((guess, at) => (at % 2 === side ? guess.probabilities[1] : []));
  return aucOf(beliefs(0), beliefs(1));
}

/** Nothing where there are too few crops to say. The floor is what two random halves of the real crops score. */
export async function realismOf(
  { shape, real, generated, steps }: { shape: CropShape; real: Example[]; generated: Example[]; steps: number },
  random: Random,
  report: Report,
): Promise<Realism | undefined> {
  const pairs = paired(real, generated, random);
  if (pairs.length < FEWEST_PAIRS) return undefined;
  const halves = [0, 1].map((half) => pairs.flatMap(([crop], at) => (at % 2 === half ? crop : [])));
  // Each classifier learns on one half of its pairs, and is tested on the other.
  const tests = [pairs, paired(halves[0], halves[1], random)];
  const lessons = tests.map((all) => ({
    examples: all
      .slice(0, all.length >> 1)
      .flatMap((pair) => pair.map(({ valuesDb }, side) => ({ classId: side, valuesDb }))),
    seed: random.integer(2 ** 31),
    augment: false,
  }));
  const classifiers = await trainClassifiers({ shape, steps: Math.min(steps, MOST_STEPS), lessons }, (fraction) =>
    report({ stage: 'Telling real crops from generated ones', fraction }),
  );
  const [auc, floorAuc] = await Array.fromAsync(tests, (all, at) =>
    classifierAuc(classifiers[at], all.slice(all.length >> 1)),
  );
  return { auc, floorAuc, figure: mostTelling(pairs, shape), pairs: pairs.length };
}
