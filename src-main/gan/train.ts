import type { TrainedClassifier } from '@main/classify/classifier';
import { trainingDataOf, type TrainingData } from '@main/datasets/examples';
import { pack } from '@main/datasets/scenes/packing';
import type { Dataset, Example } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import { DEFAULT_MINUTES, fewCropsWarnings, type Budget, type GanSettings } from '@main/domain/augmentation/gan';
import type { Report } from '@main/domain/progress';
import { countMembers } from '@main/library/datasets/datasets';
import type { Library } from '@main/library/library';
import { addModel } from '@main/library/models';
import { fileOf, FILES, findGan, listGans, teacherOf, type Gan, type GanDetails } from './models';
import { survey } from './objects/survey';
import { runTraining } from './run';
import { cropCountOf, pseudoLabelsOf, trainTeacher } from './teacher';
import { stepsPerEpoch } from './trainer';

export interface TrainingRequest {
  settings: GanSettings;
  name?: string;
  minutes?: number;
  epochs?: number;
  steps?: number;
  /** Even where the radar is known. */
  pictures?: boolean;
}

export interface TrainingResult {
  model: number;
  steps: number;
  seconds: number;
  keptStep?: number;
  makesObjects: boolean;
  warnings: string[];
}

/** Complex samples that are searched for scatterers, which takes about a tenth of the budget. */
const SURVEYED = { perMinute: 15e6, perStep: 5e3 };

function budgetOf({ minutes, epochs, steps, settings }: TrainingRequest, data: TrainingData): Budget {
  if ([minutes, epochs, steps].filter((limit) => limit !== undefined).length > 1)
    throw new InputError('Give only one of minutes, epochs and steps.');
  if (epochs) return { steps: epochs * stepsPerEpoch(cropCountOf(data, settings.preset), settings) };
  return steps ? { steps } : { minutes: minutes ?? DEFAULT_MINUTES };
}

/** The recommended generator makes objects wherever the samples behind the crops can be read. */
async function sceneryFor(
  library: Library,
  dataset: Dataset,
  { budget, examples }: { budget: Budget; examples(): Promise<Example[]> },
  report: Report,
): Promise<{ scenery?: Uint8Array; warnings: string[] }> {
  const mostSamples = 'steps' in budget ? budget.steps * SURVEYED.perStep : budget.minutes * SURVEYED.perMinute;
  try {
    const scenery = await survey(library, dataset, { examples, mostSamples }, report);
    return { scenery: scenery && pack(scenery), warnings: [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { warnings: [`This GAN draws pictures, not objects, as it could not read the samples. ${error.message}`] };
  }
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
  {
    name,
    scenery,
    ...start
  }: Pick<GanDetails, 'settings' | 'budget' | 'seconds'> & { name?: string; scenery?: Uint8Array },
): Gan {
  const progress = {
    status: 'paused' as const,
    steps: 0,
    history: [],
    checks: [],
    warnings: [],
    makesObjects: !!scenery,
  };
  const details: GanDetails = { ...start, ...progress, datasetId: dataset.id, ownerId: library.ownerId };
  const title = name ?? unusedName(library, dataset, start.settings);
  const files = { [FILES.teacher]: teacher.onnx, ...(scenery && { [FILES.scenery]: scenery }) };
  return findGan(library, addModel(library, 'gan', title, details, files));
}

const warningsAbout = (library: Library, dataset: Dataset): string[] =>
  fewCropsWarnings(countMembers(library, dataset).counts.train);

async function finish(library: Library, gan: Gan, data: TrainingData, report: Report): Promise<TrainingResult> {
  const { steps, seconds, keptStep, makesObjects = false, warnings } = await runTraining(library, gan, data, report);
  return {
    model: gan.id,
    steps,
    seconds,
    keptStep,
    makesObjects,
    warnings: [...warningsAbout(library, gan.dataset), ...warnings],
  };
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
  const examples = async (): Promise<Example[]> => data.labelled.concat(await pseudoLabelsOf(data, teacher));
  const { scenery, warnings } =
    settings.preset === 'recommended' && !request.pictures
      ? await sceneryFor(library, dataset, { budget, examples }, report)
      : { scenery: undefined, warnings: [] };
  const seconds = (performance.now() - startMs) / 1000;
  const gan = addGan(library, dataset, teacher, { name, settings, budget, seconds, scenery });
  const result = await finish(library, gan, data, report);
  return { ...result, warnings: [...warnings, ...result.warnings] };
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
  const start = {
    settings,
    budget: { steps: Math.max(steps, 1) },
    seconds: 0,
    scenery: fileOf(library, gan, FILES.scenery),
  };
  const copy = addGan(library, gan.dataset, teacherOf(library, gan), start);
  return finish(library, copy, trainingDataOf(library, gan.dataset), report);
}
