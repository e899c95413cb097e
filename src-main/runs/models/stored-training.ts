import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import type { PulsedRadar } from '@main/domain/radar';
import type { Design, TransformerDetails } from '@main/domain/detection/transformer';
import { decodeWeights, encodeWeights, type Weights } from '@main/learning';
import type { Library } from '@main/library/library';
import { addModel, findModel, type Model, removeModel, updateModel } from '@main/library/models';
import { storedPath } from '@main/library/stored-files';
import { readFileSync } from 'node:fs';
import { fitTransformer } from './fit';
import { filesOf, type StoredTransformer, TRANSFORMER } from './store';
import type { Checkpoint } from '@main/detect/learned/training/train';

const [LATEST, BEST] = ['checkpoint.safetensors', 'weights.safetensors'];

/** Trains a new model in the library. One that is stopped keeps its last whole epoch, to resume from. */
export function trainTransformer(
  library: Library,
  { name, ...request }: Design & { name: string; radar: PulsedRadar; isForAnyRadar: boolean; seed: number },
  report: Report,
): Promise<StoredTransformer> {
  const details: TransformerDetails = { ...request, weightCount: 0, history: [], isDefault: false };
  const id = addModel(library, TRANSFORMER, name, details, {});
  return resumeTransformer(library, findModel(library, TRANSFORMER, id), report);
}

export async function resumeTransformer(
  library: Library,
  model: Model<TransformerDetails>,
  report: Report,
): Promise<StoredTransformer> {
  const { id, name } = model;
  let { details } = model;
  if (details.calibration) throw new InputError(`"${name}" has finished training. Train a new model instead.`);
  // What it learnt behind a front end that is gone is of no use, so it starts again.
  if (details.architecture.preprocessing === 'physical')
    details = { ...details, architecture: { ...details.architecture, preprocessing: 'whitened' }, history: [] };
  const { radar, isForAnyRadar, architecture, recipe, seed } = details;
  updateModel(library, id, { ...details, trainerId: library.ownerId });

  function onEpoch({ latest, best, history, weightCount }: Checkpoint): void {
    details = { ...details, history, weightCount };
    const files = { [LATEST]: encodeWeights(latest), [BEST]: encodeWeights(best) };
    updateModel(library, id, { ...details, trainerId: library.ownerId }, files);
  }

  try {
    const options = {
      name,
      isForAnyRadar,
      seed,
      report,
      onEpoch,
      resume: checkpointOf(library, { ...model, details }),
    };
    const trained = await fitTransformer(radar, { architecture, recipe }, options);
    // The optimiser's state is twice the size of the weights, and of no more use.
    updateModel(library, id, trained.details, { ...filesOf(trained), [LATEST]: new Uint8Array() });
    return { ...trained, id };
  } catch (error) {
    if (details.history.length === 0) removeModel(library, id);
    else updateModel(library, id, { ...details, trainerId: undefined });
    throw error;
  }
}

function checkpointOf(library: Library, { files, details }: Model<TransformerDetails>): Checkpoint | undefined {
  const { history, weightCount } = details;
  const read = (role: string): Weights => decodeWeights(readFileSync(storedPath(library, files[role])));
  return history.length === 0 ? undefined : { latest: read(LATEST), best: read(BEST), history, weightCount };
}
