import { classifyOnce, type Guess, type TrainedClassifier } from '@main/classify/classifier';
import { classIdsOf, stack } from '@main/datasets/batches';
import { examplesOf, trainingDataOf } from '@main/datasets/examples';
import type { Example } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import type { Evaluation } from '@main/domain/augmentation/gan-evaluation';
import type { Report } from '@main/domain/progress';
import { spreadOver } from '@main/domain/select';
import { randomFor } from '@main/learning';
import type { Library } from '@main/library/library';
import { updateModel } from '@main/library/models';
import type { Random } from '@main/signal/random';
import { group, range, sort } from 'd3-array';
import { compareDiets } from './comparison';
import { copyFinder, originalsOf, type CopyFinder } from './copies';
import { likenessOf } from './likeness';
import { bestMix } from './mix';
import { FILES, findIdleGan, generatorOf, teacherOf, type Gan } from './models';
import { produce } from './production';
import { pseudoLabelsOf } from './teacher';
import { realismOf } from './two-sample';
import { verdictOf } from './verdict';

export interface EvaluationRequest {
  split: Evaluation['split'];
  seeds: number;
  steps: number;
  perClass: number;
  seed: number;
}

const LIKENESS_CROPS = 1000;
const COPY_CHECKED_CROPS = 600;
const CLOSEST_PAIRS = 6;

/** As `gan generate` would make them, but with any near-copies left in, to be counted. */
async function freshCrops(
  library: Library,
  gan: Gan,
  perClass: number,
  seed: number,
  report: Report,
): Promise<Example[]> {
  const order = new Map(gan.dataset.classIds.map((classId) => [classId, perClass]));
  const production = { generator: generatorOf(library, gan), teacher: teacherOf(library, gan), seed };
  return (await Array.fromAsync(produce(production, order, report))).flatMap(({ examples }) => examples);
}

/** One crop of the pool for each crop of the reference, of the same class, for as long as that class lasts. */
function matching(reference: Example[], pool: Example[]): Example[] {
  const byClass = group(pool, ({ classId }) => classId);
  return reference.flatMap(({ classId }) => byClass.get(classId)?.pop() ?? []);
}

async function likenesses(
  judge: TrainedClassifier,
  { training, tested, generated }: Record<'training' | 'tested' | 'generated', Example[]>,
  random: Random,
): Promise<Pick<Evaluation, 'kid' | 'coverage' | 'floor' | 'heldOut'>> {
  async function against(reference: Example[], otherReal: Example[]): Promise<Evaluation['heldOut']> {
    const featuresOf = (pool: Example[]): Promise<Guess[]> => classifyOnce(judge, matching(reference, pool));
    const real = await classifyOnce(judge, reference);
    return { ...likenessOf(real, await featuresOf(generated)), floor: likenessOf(real, await featuresOf(otherReal)) };
  }
  const shuffled = random.shuffle([...training]);
  const count = Math.min(LIKENESS_CROPS, Math.ceil(shuffled.length / 2));
  const heldOut = await against(spreadOver(tested, count), shuffled);
  return { ...(await against(shuffled.slice(0, count), shuffled.slice(count))), heldOut };
}

/** The share of near-copies, and the closest pairs as generated, real, generated, real... */
function copying(copies: CopyFinder, generated: Example[]): { copiedShare: number; pairs: Float32Array } {
  const checked = spreadOver(generated, COPY_CHECKED_CROPS).map((crop) => ({ crop, nearest: copies.nearest(crop) }));
  const closest = sort(checked, ({ nearest }) => nearest?.distanceDb).slice(0, CLOSEST_PAIRS);
  return {
    copiedShare: checked.filter(({ crop }) => copies.isCopy(crop)).length / checked.length,
    pairs: stack(closest.flatMap(({ crop, nearest }) => (nearest ? [crop.valuesDb, nearest.sample.valuesDb] : []))),
  };
}

/** Measures the GAN and keeps the result with it. */
export async function evaluateGan(
  library: Library,
  gan: Gan,
  request: EvaluationRequest,
  report: Report,
): Promise<Evaluation> {
  const { split, steps, perClass, seed } = request;
  const data = trainingDataOf(library, gan.dataset);
  const tested = examplesOf(library, gan.dataset, split);
  if (tested.length === 0) {
    throw new InputError(
      `"${gan.dataset.name}" has no ${split} crops to measure on. Make a dataset from more recordings or tracks.`,
    );
  }
  const random = randomFor(seed, 'evaluation');
  const generated = await freshCrops(library, gan, perClass, random.integer(2 ** 31), report);
  if (generated.length === 0) throw new InputError(`"${gan.name}" makes no usable crop. Train another.`);
  const { shape, labelled: real, validation } = data;
  const pseudoLabelled = await pseudoLabelsOf(data, teacherOf(library, gan));
  const training = real.concat(pseudoLabelled);
  const classIds = classIdsOf([...real, ...validation, ...tested]);
  const seeds = range(request.seeds).map(() => random.integer(2 ** 31));
  const { arms, judge } = await compareDiets(
    { shape, classIds, real, generated, pseudoLabelled, validation, tested, seeds, steps },
    report,
  );

  await report({ stage: 'Comparing the crops', fraction: 0 });
  const { copiedShare, pairs } = copying(copyFinder(originalsOf(data)), generated);
  const evaluation: Evaluation = {
    ...(await likenesses(judge, { training, tested, generated }, random)),
    copiedShare,
    realism: await realismOf({ shape, real: training, generated, steps }, random, report),
    balancedAccuracy: Object.fromEntries(arms.map(({ name, mean }) => [name, mean])),
    arms,
    classIds,
    split,
    testedCrops: tested.length,
    ...verdictOf(arms),
    recommended: bestMix(arms),
  };
  const { details } = findIdleGan(library, gan.id);
  if (details.keptStep === gan.details.keptStep)
    updateModel(library, gan.id, { ...details, evaluation }, { [FILES.neighbours]: new Uint8Array(pairs.buffer) });
  return evaluation;
}
