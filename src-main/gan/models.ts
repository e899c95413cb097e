import { cellsOf, unstack } from '@main/datasets/batches';
import { unpack } from '@main/datasets/scenes/packing';
import { shapeOf } from '@main/domain/augmentation/crop';
import type { Dataset } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import type { TrainingRecord } from '@main/domain/augmentation/gan';
import type { Evaluation } from '@main/domain/augmentation/gan-evaluation';
import type { DatasetDependents } from '@main/domain/removals';
import { findDataset, modelsNeeding } from '@main/library/datasets/datasets';
import { listFrameSets } from '@main/library/datasets/frame-sets';
import { listSyntheticSets } from '@main/library/datasets/synthetic';
import type { Library } from '@main/library/library';
import { findModel, listModels, type Model } from '@main/library/models';
import { isAtWork } from '@main/library/owners';
import type { Reference } from '@main/library/references';
import { storedPath } from '@main/library/stored-files';
import { readFileSync } from 'node:fs';
import type { TrainedClassifier } from '@main/classify/classifier';
import type { TrainedGenerator } from './generator';
import type { Scenery } from './objects/scenery';

export interface GanDetails extends TrainingRecord {
  /** The process that last trained it. */
  ownerId: number;
  evaluation?: Evaluation;
}

export type Gan = Model<GanDetails> & { dataset: Dataset };

export const FILES = {
  teacher: 'classifier.onnx',
  generator: 'generator.onnx',
  scenery: 'scenery.json',
  checkpoint: 'checkpoint.safetensors',
  samples: 'samples.f32',
  neighbours: 'neighbours.f32',
} as const;

export const SWEEP_KIND = 'gan-sweep';
export const sweepSamplesRole = (trial: number): string => `trial-${trial}.f32`;

/** Training whose process has died is paused at its last checkpoint. */
function withTrueStatus(library: Library, model: Model<GanDetails>): Model<GanDetails> {
  const { status, ownerId } = model.details;
  if (status !== 'training' || isAtWork(library, ownerId)) return model;
  return { ...model, details: { ...model.details, status: 'paused' } };
}

export function listGans(library: Library): Model<GanDetails>[] {
  return listModels<GanDetails>(library, 'gan').map((model) => withTrueStatus(library, model));
}

export function findGan(library: Library, reference: Reference): Gan {
  const model = withTrueStatus(library, findModel<GanDetails>(library, 'gan', reference));
  return { ...model, dataset: findDataset(library, model.details.datasetId) };
}

export function findIdleGan(library: Library, reference: Reference): Gan {
  const gan = findGan(library, reference);
  if (gan.details.status === 'training')
    throw new InputError(`"${gan.name}" is still training. Pause it, or wait for it to finish.`);
  return gan;
}

export function fileOf(library: Library, gan: Pick<Gan, 'files'>, role: string): Uint8Array | undefined {
  return role in gan.files ? readFileSync(storedPath(library, gan.files[role])) : undefined;
}

export function storedCrops(library: Library, gan: Pick<Gan, 'files' | 'dataset'>, role: string): Float32Array[] {
  const values = new Float32Array(new Uint8Array(fileOf(library, gan, role) ?? []).buffer);
  return unstack(values, values.length / cellsOf(shapeOf(gan.dataset)));
}

export function teacherOf(library: Library, gan: Gan): TrainedClassifier {
  return { classIds: gan.dataset.classIds, onnx: readFileSync(storedPath(library, gan.files[FILES.teacher])) };
}

/** Nothing for a GAN that draws pictures. */
export function sceneryOf(library: Library, gan: Gan): Scenery | undefined {
  const bytes = fileOf(library, gan, FILES.scenery);
  return bytes && unpack<Scenery>(bytes);
}

export function generatorOf(library: Library, gan: Gan): TrainedGenerator {
  const onnx = fileOf(library, gan, FILES.generator);
  if (!onnx) throw new InputError(`"${gan.name}" stopped before it had a generator. Resume it, or train another.`);
  const { dataset, details } = gan;
  const scenery = sceneryOf(library, gan);
  return { preset: details.settings.preset, shape: shapeOf(dataset), classIds: dataset.classIds, onnx, scenery };
}

export function datasetDependents(library: Library, datasetId: number): DatasetDependents {
  const models = modelsNeeding(library, datasetId);
  const sweeps = models.filter(({ kind }) => kind === SWEEP_KIND).length;
  return {
    gans: models.length - sweeps,
    sweeps,
    syntheticSets: listSyntheticSets(library, datasetId).length + listFrameSets(library, datasetId).length,
  };
}
