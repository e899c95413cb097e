import { trainClassifier } from '@main/classify/train';
import { stack } from '@main/datasets/batches';
import { trainingDataOf } from '@main/datasets/examples';
import type { Dataset } from '@main/domain/dataset';
import { combinedScore, settingsOf, type GanSettings, type Scores } from '@main/domain/gan';
import type { Sweep, Trial, TrialResult } from '@main/domain/gan-sweep';
import type { Report } from '@main/domain/progress';
import type { Library } from '@main/library/library';
import { addModel, updateModel } from '@main/library/models';
import { mean } from 'd3-array';
import type { TrainedGenerator } from './generator';
import { likenessChecker, sampleGrid } from './monitor';
import { SWEEP_KIND, sweepSamplesRole } from './models';
import { ganDataOf } from './teacher';
import { createGanTrainer, stepsPerEpoch, type GanData } from './trainer';

export interface SweepRequest extends Pick<Sweep, 'epochs' | 'width' | 'seed'> {
  name: string;
  trials: Trial[];
}

// One step's scores are noisy, so a trial's are the mean over its last steps.
const SCORED_SHARE = 0.1;

async function trainTrial(
  data: GanData,
  settings: GanSettings,
  epochs: number,
  onStep: (fraction: number) => Promise<void>,
): Promise<{ scores: Scores; generator: TrainedGenerator } | undefined> {
  const steps = epochs * stepsPerEpoch(data.examples.length, settings);
  const trainer = await createGanTrainer(data, settings);
  try {
    const history: Scores[] = [];
    while (trainer.steps < steps) {
      await onStep(trainer.steps / steps);
      const scores = await trainer.step();
      if (Number.isNaN(scores.generator)) return undefined;
      history.push(scores);
    }
    const meanOf = (key: keyof Scores): number =>
      Number(mean(history.slice(-Math.ceil(steps * SCORED_SHARE)), (scores) => scores[key]));
    return {
      scores: { generator: meanOf('generator'), discriminator: meanOf('discriminator') },
      generator: await trainer.generator(),
    };
  } finally {
    await trainer.dispose();
  }
}

/** Trains each trial on the training split and judges it on the validation split. Cancelling keeps the finished ones. */
export async function runSweep(
  library: Library,
  dataset: Dataset,
  { name, trials, epochs, width, seed }: SweepRequest,
  report: Report,
): Promise<{ sweep: number; results: TrialResult[] }> {
  const data = trainingDataOf(library, dataset);
  const teacher = await trainClassifier(data.labelled, { shape: data.shape, seed, report });
  const likenessOf = await likenessChecker(data, teacher);
  const details: Sweep = { datasetId: dataset.id, epochs, width, seed, trialCount: trials.length, results: [] };
  const id = addModel(library, SWEEP_KIND, name, details, {});

  for (const [index, trial] of trials.entries()) {
    const startMs = performance.now();
    const { preset, dropout, flipFactor } = trial;
    const settings = settingsOf({ preset, dropout, flipFactor, width, seed });
    const trained = await trainTrial(await ganDataOf(data, preset, teacher), settings, epochs, (fraction) =>
      report({ stage: `Sweep: trial ${index + 1} of ${trials.length}`, fraction: (index + fraction) / trials.length }),
    );
    const figures = trained && {
      ...trained.scores,
      combined: combinedScore(trained.scores),
      ...(await likenessOf(trained.generator)),
    };
    const samples = trained && {
      [sweepSamplesRole(index)]: new Uint8Array(stack(await sampleGrid(trained.generator)).buffer),
    };
    details.results.push({ ...trial, ...figures, seconds: (performance.now() - startMs) / 1000 });
    updateModel(library, id, details, samples);
  }
  return { sweep: id, results: details.results };
}
