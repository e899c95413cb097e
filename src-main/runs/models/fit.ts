import { inputShapeOf, isWhitened, keepsToOneCore, type TrainedTransformer } from '@main/detect/learned/model';
import {
  calibrationSimulation,
  type CalibrationTask,
  curveOf,
  type Judged,
  stageOf,
} from '@main/detect/learned/training/calibrate';
import {
  type EmptySource,
  type Example,
  type ExampleSource,
  type Fit,
  VALIDATION_COUNT,
} from '@main/detect/learned/training/examples';
import { oneOf } from '@main/detect/learned/training/draws';
import { rawExamples } from '@main/detect/learned/training/raw-examples';
import { openScenes } from '@main/detect/learned/training/scene-examples';
import { exportNetwork, trainNetwork, type TrainingOptions } from '@main/detect/learned/training/train';
import type { Calibration, Design } from '@main/domain/detection/transformer';
import type { Report } from '@main/domain/progress';
import type { PulsedRadar } from '@main/domain/radar';
import type { Work } from '@main/domain/work';
import { parallelMap, threadsFor } from '@main/jobs/pool';
import * as nn from '@main/learning';
import { range } from 'd3-array';

export interface FitOptions extends TrainingOptions {
  name: string;
  /** Only behind the whitening front end: it also learns from many other radars. */
  isForAnyRadar?: boolean;
}

const SCENE_STREAMS = 16;

export const SCENES: Work<Fit, number, Example[]> = { name: 'scenes', open: openScenes };
export const CALIBRATION: Work<CalibrationTask, number, Judged> = {
  name: 'calibration',
  open: async (task) => calibrationSimulation(task, await openScenes(task)),
};

/** Trains on simulated echoes, and calibrates on simulated noise and clutter. */
export async function fitTransformer(
  radar: PulsedRadar,
  design: Design,
  options: FitOptions,
): Promise<TrainedTransformer> {
  const { architecture } = design;
  const { name, seed, report, isForAnyRadar = false } = options;
  const fit = { radar, isForAnyRadar, design, seed, streams: isWhitened(architecture) ? SCENE_STREAMS : 1 };
  const shape = inputShapeOf(radar, architecture);
  const source = await (isWhitened(architecture) ? sceneExamples : rawExamples)(fit, report);
  const { best, history, weightCount } = await trainNetwork(design, shape, source, options);
  const onnx = exportNetwork(architecture, shape, best);
  const calibration = await calibrate(fit, onnx, source, report);
  const details = { ...design, radar, isForAnyRadar, seed, weightCount, history, calibration, isDefault: false };
  return { name, details, weights: nn.encodeWeights(best), onnx };
}

export async function sceneExamples(fit: Fit, report: Report): Promise<ExampleSource> {
  const scenes = await openScenes(fit);
  const streams = parallelMap({ ...SCENES, open: () => scenes }, fit, range(fit.streams), {
    threads: threadsFor(fit.streams),
    onProgress: (done) => report({ stage: 'Simulating scenes', fraction: done / fit.streams }),
  });
  const pool = (await Array.fromAsync(streams)).flat();
  const validation = pool.splice(0, VALIDATION_COUNT);
  return { ...scenes, validation, batch: (count, random) => Array.from({ length: count }, () => oneOf(random, pool)) };
}

/** Measures a network's false alarms in simulated noise and clutter. */
async function calibrate(fit: Fit, onnx: Uint8Array, source: EmptySource, report: Report): Promise<Calibration> {
  const { design, streams } = fit;
  const work = { ...CALIBRATION, open: (task: CalibrationTask) => calibrationSimulation(task, source) };
  const judged = await Array.fromAsync(
    parallelMap(work, { ...fit, onnx }, range(source.hasClutter ? 2 * streams : streams), {
      threads: source.hasClutter && keepsToOneCore(onnx, design.architecture) ? threadsFor(streams) : 0,
      onProgress: (done) => report({ stage: stageOf(done >= streams), fraction: (done / streams) % 1 }),
    }),
  );
  const clear = curveOf(judged.slice(0, streams));
  return { clear, cluttered: source.hasClutter ? curveOf(judged.slice(streams)) : clear };
}
