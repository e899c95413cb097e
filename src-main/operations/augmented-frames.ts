import { augmentFrames, type FramesRequest, type FramesResult } from '@main/datasets/frames/augment';
import type { Dataset } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { findIdleGan } from '@main/gan/models';
import type { Library } from '@main/library/library';
import type { Reference } from '@main/library/references';
import { z } from 'zod';
import { reference } from './inputs';

const MOST_FRAMES = 100_000;
const LONGEST_CLIP = 64;

export const frameInputs = {
  frames: z.int().min(1).max(MOST_FRAMES).optional().meta({ title: 'Whole frames to add' }),
  model: reference.optional().meta({ title: 'GAN', description: 'It makes half of the inserted objects' }),
  clip: z.int().min(1).max(LONGEST_CLIP).default(1).meta({
    title: 'Frames in a row',
    description: 'That follow the same objects, for networks that read sequences',
  }),
};

export async function addFrames(
  library: Library,
  dataset: Dataset,
  { model, ...request }: Omit<FramesRequest, 'generator'> & { model?: Reference },
  report: Report,
): Promise<FramesResult> {
  if (model === undefined) return augmentFrames(library, dataset, request, report);
  const gan = findIdleGan(library, model);
  if (gan.dataset.id !== dataset.id)
    throw new InputError(
      `"${gan.name}" learnt from "${gan.dataset.name}", which may hold what "${dataset.name}" holds out. Train a GAN on "${dataset.name}".`,
    );
  const { objectSourceOf } = await import('@main/gan/objects/source');
  const source = await objectSourceOf(library, gan);
  const generator = source && { id: gan.id, name: gan.name, source };
  const result = await augmentFrames(library, dataset, { ...request, generator }, report).finally(source?.dispose);
  const warnings = source
    ? []
    : [`"${gan.name}" draws pictures and no scatterers, so only real objects were inserted.`];
  return { ...result, warnings: [...warnings, ...result.warnings] };
}
