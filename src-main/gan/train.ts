import type { TrainedClassifier } from '@main/classify/classifier';
import { trainingDataOf, type TrainingData } from '@main/datasets/examples';
import type { Dataset } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import { DEFAULT_MINUTES, fewCropsWarnings, type Budget, type GanSettings } from '@main/domain/augmentation/gan';
import type { Report } from '@main/domain/progress';
import { countMembers } from '@main/library/datasets/datasets';
import type { Library } from '@main/library/library';
import { addModel } from '@main/library/models';
import { FILES, findGan, listGans, teacherOf, type Gan, type GanDetails } from './models';
import { runTraining } from './run';
import { cropCountOf, trainTeacher } from './teacher';
import { stepsPerEpoch } from './trainer';

export interface TrainingRequest {
  settings: GanSettings;
  name?: string;
  minutes?: number;
  epochs?: number;
  steps?: number;
}

export interface TrainingResult {
  model: number;
  steps: number;
  seconds: number;
  keptStep?: number;
  warnings: string[];
}

function budgetOf({ minutes, epochs, steps, settings }: TrainingRequest, data: TrainingData): Budget {
  if ([minutes, epochs, steps].filter((limit) => limit !== undefined).length > 1)
    throw new InputError('Give only one of minutes, epochs and steps.');
  if (epochs) return { steps: epochs * stepsPerEpoch(cropCountOf(data, settings.preset), settings) };
  return steps ? { steps } : { minutes: minutes ?? DEFAULT_MINUTES };
}

function unusedName(library: Library, { name }: Dataset, { preset }: GanSettings): string {
  const taken = new Set(listGans(library).map((gan) => gan.name));
  let number = 1;
  while (taken.has(`${name} ${preset} ${number}`)) number++;
  return `${name} ${preset} ${number}`;
}

function addGan(
  library: Library,
  dataset: Dataset,
  teacher: TrainedClassifier,
  { name, ...start }: Pick<GanDetails, 'settings' | 'budget' | 'seconds'> & { name?: string },
): Gan {
  const progress = { status: 'paused' as const, steps: 0, history: [], checks: [], warnings: [] };
  const details: GanDetails = { ...start, ...progress, datasetId: dataset.id, ownerId: library.ownerId };
  const title = name ?? unusedName(library, dataset, start.settings);
  return findGan(library, addModel(library, 'gan', title, details, { [FILES.teacher]: teacher.onnx }));
}

const warningsAbout = (library: Library, dataset: Dataset): string[] =>
  fewCropsWarnings(countMembers(library, dataset).counts.train);

async function finish(library: Library, gan: Gan, data: TrainingData, report: Report): Promise<TrainingResult> {
  const { steps, seconds, keptStep, warnings } = await runTraining(library, gan, data, report);
  return { model: gan.id, steps, seconds, keptStep, warnings: [...warningsAbout(library, gan.dataset), ...warnings] };
}

/** Trains the teacher and then the GAN, both within the budget and on the training split alone. */
export async function trainGan(
  library: Library,
  dataset: Dataset,
  request: TrainingRequest,
  report: Report,
): Promise<TrainingResult> {
  const startMs = performance.now();
  const { settings, name } = request;
  const data = trainingDataOf(library, dataset);
  const budget = budgetOf(request, data);
  for (const stage of warningsAbout(library, dataset)) await report({ stage, fraction: 0 });
  const teacher = await trainTeacher(data, budget, settings.seed, report);
  const seconds = (performance.now() - startMs) / 1000;
  return finish(library, addGan(library, dataset, teacher, { name, settings, budget, seconds }), data, report);
}

/** Carries on from the last checkpoint: for `minutes`, or else to the end of the budget. */
export function resumeGan(
  library: Library,
  gan: Gan,
  minutes: number | undefined,
  report: Report,
): Promise<TrainingResult> {
  const { status, seconds, budget } = gan.details;
  if (status === 'failed') throw new InputError(`"${gan.name}" diverged, and would again. Train another.`);
  if (status === 'finished' && !minutes)
    throw new InputError(`"${gan.name}" has finished. Give --minutes to train it further.`);
  const details = { ...gan.details, budget: minutes ? { minutes: seconds / 60 + minutes } : budget };
  return finish(library, { ...gan, details }, trainingDataOf(library, gan.dataset), report);
}

/** A new model from the same seed, teacher and number of steps, however long they take this time. */
export function repeatGan(library: Library, gan: Gan, report: Report): Promise<TrainingResult> {
  const { settings, steps } = gan.details;
  const start = { settings, budget: { steps: Math.max(steps, 1) }, seconds: 0 };
  const copy = addGan(library, gan.dataset, teacherOf(library, gan), start);
  return finish(library, copy, trainingDataOf(library, gan.dataset), report);
}
