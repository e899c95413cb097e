import { stack } from '@main/datasets/batches';
import type { TrainingData } from '@main/datasets/examples';
import { InputError } from '@main/domain/errors';
import { PRESETS, type Likeness, type TrainingPreview } from '@main/domain/augmentation/gan';
import type { Report } from '@main/domain/progress';
import { decodeWeights, encodeWeights } from '@main/learning';
import type { Library } from '@main/library/library';
import { updateModel } from '@main/library/models';
import type { TrainedGenerator } from './generator';
import { fileOf, FILES, sceneryOf, teacherOf, type Gan, type GanDetails } from './models';
import { diagnose, isDue, isWorthKeeping, likenessChecker, sampleGrid, scoreRecorder } from './monitor';
import { createObjectTrainer } from './objects/trainer';
import { ganDataOf } from './teacher';
import { createGanTrainer, type GanTrainer } from './trainer';

/** One stretch of training, from a start or a resume to a pause or the end. */
interface Run {
  library: Library;
  modelId: number;
  record: GanDetails;
  trainer: GanTrainer;
  likenessOf(generator: TrainedGenerator): Promise<Likeness>;
  /** Spent on this model in all. */
  seconds(): number;
  /** When the steps end, on that clock, if the budget is a time. */
  endS: number;
  report: Report;
}

const STEPS_A_CHECK = { pictures: 500, objects: 2000 };
const CHECKS_PER_DOUBLING = 4;
const SECONDS_A_CHECKPOINT = 20;
const SECONDS_A_PREVIEW = 3;
/** A preview or a checkpoint is followed by at least this many times its own time of steps. */
const STEPPING_PER_BREAK = 20;
const PREVIEW_CROPS_A_CLASS = 64;
const SECONDS_TO_FINISH = 1.5;
const LEAST_SHARE_FOR_STEPS = 0.5;

/** Stores the checkpoint, and the generator if it is the one to keep. */
async function save({ library, modelId, record, trainer, seconds }: Run, kept?: TrainedGenerator): Promise<void> {
  const files: Record<string, Uint8Array> = { [FILES.checkpoint]: encodeWeights(await trainer.weights()) };
  const generator = kept ?? (record.checks.length === 0 && trainer.steps > 0 ? await trainer.generator() : undefined);
  if (generator) {
    files[FILES.generator] = generator.onnx;
    files[FILES.samples] = new Uint8Array(stack(await sampleGrid(generator)).buffer);
    record.keptStep = trainer.steps;
  }
  updateModel(library, modelId, Object.assign(record, { seconds: seconds() }), files);
}

async function check(run: Run): Promise<void> {
  const { record, trainer } = run;
  const generator = await trainer.generator();
  const likeness = await run.likenessOf(generator);
  const isBest = isWorthKeeping(likeness, record.checks);
  record.checks.push({ step: trainer.steps, ...likeness });
  await save(run, isBest ? generator : undefined);
}

/** However long the setting up took, the steps get half of the time that was asked for. */
export function endOf({ budget, steps, seconds: spentS }: GanDetails, nowS: number): number {
  if ('steps' in budget) return Infinity;
  const askedS = 60 * budget.minutes - (steps > 0 ? spentS : 0);
  return Math.max(60 * budget.minutes - SECONDS_TO_FINISH, nowS + LEAST_SHARE_FOR_STEPS * askedS);
}

function fractionDone({ record: { budget }, trainer, seconds, endS }: Run): number {
  if ('steps' in budget) return trainer.steps / budget.steps;
  return trainer.steps === 0 ? 0 : seconds() / endS;
}

function nextDueS(startS: number, endS: number, usualWaitS: number): number {
  return endS + Math.max(usualWaitS, STEPPING_PER_BREAK * (endS - startS));
}

function previewer(run: Run): () => Promise<TrainingPreview | undefined> {
  const { modelId, record, trainer, seconds } = run;
  const start = { seconds: seconds(), steps: trainer.steps };
  let dueS = 0;
  return async () => {
    const startS = seconds();
    if (startS < dueS) return undefined;
    const samples = await sampleGrid(await trainer.generator(PREVIEW_CROPS_A_CLASS));
    const shownAtS = (record.seconds = seconds());
    dueS = nextDueS(startS, shownAtS, SECONDS_A_PREVIEW);
    const secondsLeft =
      'steps' in record.budget
        ? ((record.budget.steps - trainer.steps) * (shownAtS - start.seconds)) / (trainer.steps - start.steps)
        : run.endS - shownAtS;
    return { modelId, record, samples, secondsLeft: Math.max(0, secondsLeft) };
  };
}

function failAsDiverged({ library, modelId, record, trainer }: Run): never {
  const { preset, learningRate } = record.settings;
  const safeRate = Math.min(PRESETS[preset].learningRate, learningRate / 2);
  const cause =
    `Training diverged at step ${trainer.steps}: the networks' numbers are no longer finite. ` +
    `Train again with a learning rate of ${safeRate} or less.`;
  Object.assign(record, { status: 'failed', warnings: [...record.warnings, cause] });
  updateModel(library, modelId, record);
  throw new InputError(cause);
}

async function stepToTheEnd(run: Run): Promise<void> {
  const { record, trainer, seconds } = run;
  const recordScores = scoreRecorder(record.history);
  const preview = previewer(run);
  let saveDueS = seconds() + SECONDS_A_CHECKPOINT;
  while (fractionDone(run) < 1) {
    const scores = await trainer.step();
    if (Number.isNaN(scores.generator)) failAsDiverged(run);
    record.steps = trainer.steps;
    recordScores(trainer.steps, scores);
    const isCheckDue = isDue(
      trainer.steps / STEPS_A_CHECK[record.makesObjects ? 'objects' : 'pictures'],
      CHECKS_PER_DOUBLING,
    );
    const startS = seconds();
    if (isCheckDue || startS > saveDueS) {
      await (isCheckDue ? check(run) : save(run));
      saveDueS = nextDueS(isCheckDue ? seconds() : startS, seconds(), SECONDS_A_CHECKPOINT);
    }
    await run.report({ stage: 'Training the GAN', fraction: Math.min(1, fractionDone(run)), preview: await preview() });
  }
  if (record.checks.at(-1)?.step !== trainer.steps) await check(run);
}

/** Trains from the model's checkpoint to the end of its budget. Cancelling pauses it. */
export async function runTraining(library: Library, gan: Gan, data: TrainingData, report: Report): Promise<GanDetails> {
  const startMs = performance.now();
  const seconds = (): number => gan.details.seconds + (performance.now() - startMs) / 1000;
  const record: GanDetails = { ...gan.details, status: 'training', ownerId: library.ownerId, evaluation: undefined };
  updateModel(library, gan.id, record);

  const teacher = teacherOf(library, gan);
  const checkpoint = fileOf(library, gan, FILES.checkpoint);
  const [resume, scenery] = [checkpoint && decodeWeights(checkpoint), sceneryOf(library, gan)];
  const likenessOf = await likenessChecker(data, teacher);
  const trainer = scenery
    ? await createObjectTrainer({ ...data, scenery }, record.settings, resume)
    : await createGanTrainer(await ganDataOf(data, record.settings.preset, teacher), record.settings, resume);
  const run = {
    library,
    modelId: gan.id,
    record,
    trainer,
    likenessOf,
    seconds,
    endS: endOf(gan.details, seconds()),
    report,
  };
  try {
    await stepToTheEnd(run);
    Object.assign(record, { status: 'finished', seconds: seconds(), warnings: diagnose(record) });
    updateModel(library, gan.id, record);
    return record;
  } catch (error) {
    if (record.status === 'training') {
      record.status = 'paused';
      await save(run);
    }
    throw error;
  } finally {
    await trainer.dispose();
  }
}
