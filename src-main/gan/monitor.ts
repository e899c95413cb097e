import { classifyOnce, type TrainedClassifier } from '@main/classify/classifier';
import type { TrainingData } from '@main/datasets/examples';
import type { Example } from '@main/domain/augmentation/dataset';
import { SAMPLES_PER_CLASS, type Likeness, type Scores, type TrainingRecord } from '@main/domain/augmentation/gan';
import { spreadOver } from '@main/domain/select';
import { percent } from '@main/domain/wording';
import { seededRandom } from '@main/signal/random';
import { mean } from 'd3-array';
import { loadGenerator, type TrainedGenerator } from './generator';
import { likenessOf } from './likeness';

const CHECKED_CROPS = 600;
const FEWEST_PER_CLASS = 10;
const POINTS_PER_DOUBLING = 64;
const RECENT_POINTS = 10;
// About what two checks of equally good generators differ by.
const COVERAGE_NOISE = 0.03;
const COLLAPSED_COVERAGE = 0.3;
const OVERPOWERED_SCORE = 0.03;

async function drawFromFixedNoise(trained: TrainedGenerator, classIds: number[]): Promise<Example[]> {
  const generator = await loadGenerator(trained);
  return generator.draw(classIds, seededRandom(0)).finally(generator.dispose);
}

/** The same noise at every call, so that the grid shows what training changed. */
export async function sampleGrid(trained: TrainedGenerator): Promise<Float32Array[]> {
  const classIds = trained.classIds.flatMap((classId) => Array<number>(SAMPLES_PER_CLASS).fill(classId));
  return (await drawFromFixedNoise(trained, classIds)).map(({ valuesDb }) => valuesDb);
}

/** Compares generators with the validation crops, or with training crops where some class has too few. */
export async function likenessChecker(
  { classIds, validation, labelled }: TrainingData,
  teacher: TrainedClassifier,
): Promise<(trained: TrainedGenerator) => Promise<Likeness>> {
  const hasEnough = classIds.every(
    (id) => validation.filter(({ classId }) => classId === id).length >= FEWEST_PER_CLASS,
  );
  const reference = spreadOver(hasEnough ? validation : labelled, CHECKED_CROPS);
  const real = await classifyOnce(teacher, reference);
  const wanted = reference.map(({ classId }) => classId);
  return async (trained) => likenessOf(real, await classifyOnce(teacher, await drawFromFixedNoise(trained, wanted)));
}

/** True at every whole count at first and then ever more rarely, so that a long run keeps short lists. */
export function isDue(count: number, perDoubling: number): boolean {
  return count % 2 ** Math.max(0, Math.floor(Math.log2(count / perDoubling))) === 0;
}

/** The best coverage wins. Where the difference could be the luck of the draw, the longer trained generator does. */
export function isWorthKeeping({ coverage }: Likeness, earlier: Likeness[]): boolean {
  return earlier.every((check) => coverage >= check.coverage - COVERAGE_NOISE);
}

/** Adds the mean of the latest scores to the history now and then. */
export function scoreRecorder(history: TrainingRecord['history']): (step: number, scores: Scores) => void {
  let pending: Scores[] = [];
  return (step, scores) => {
    pending.push(scores);
    if (!isDue(step, POINTS_PER_DOUBLING)) return;
    const meanOf = (key: keyof Scores): number => Number(mean(pending, (point) => point[key])?.toFixed(4));
    history.push({ step, generator: meanOf('generator'), discriminator: meanOf('discriminator') });
    pending = [];
  };
}

/** What went wrong in a finished training, in words. */
export function diagnose({ checks, history, keptStep, settings }: TrainingRecord): string[] {
  const warnings: string[] = [];
  const [kept, last] = [checks.find(({ step }) => step === keptStep), checks.at(-1)];
  if (kept && kept.coverage < COLLAPSED_COVERAGE) {
    warnings.push(
      `The generated crops cover only ${percent(kept.coverage)} of the real ones: the generator has collapsed onto a ` +
        'few looks, or has not learnt yet. Train for longer, or with more crops.',
    );
  } else if (kept && last && last.coverage < kept.coverage / 2) {
    warnings.push(
      `The generator collapsed late: its coverage fell from ${percent(kept.coverage)} to ${percent(last.coverage)}. ` +
        `The one from step ${kept.step} is kept.`,
    );
  }
  // The recommended generator learns by redrawing real crops, so it can afford to lose the contest.
  const recentScore = mean(history.slice(-RECENT_POINTS), ({ generator }) => generator) ?? 1;
  if (settings.preset !== 'recommended' && recentScore < OVERPOWERED_SCORE)
    warnings.push('The discriminator has overpowered the generator. Raise the dropout or the flip factor.');
  return warnings;
}
