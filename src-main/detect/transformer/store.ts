import { InputError } from '@main/domain/errors';
import type { PulsedRadar } from '@main/domain/radar';
import type { TransformerDetails } from '@main/domain/transformer';
import type { Library } from '@main/library/library';
import { addModel, findModel, listModels, type Model } from '@main/library/models';
import type { Reference } from '@main/library/references';
import { resourcePath } from '@main/library/resources';
import { storedPath } from '@main/library/stored-files';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TrainedTransformer } from './model';
import { isSameRadar } from './radar-match';

export const TRANSFORMER = 'rd-transformer';

const [DETAILS, WEIGHTS, NETWORK] = ['model.json', 'weights.safetensors', 'network.onnx'];

export function filesOf({ weights, onnx }: TrainedTransformer): Record<string, Uint8Array> {
  return { [WEIGHTS]: weights, [NETWORK]: onnx };
}

/** Adds it to the library as a new model, and returns it with its id. */
export function saveTransformer(library: Library, model: TrainedTransformer): TrainedTransformer & { id: number } {
  return { ...model, id: addModel(library, TRANSFORMER, model.name, model.details, filesOf(model)) };
}

export function readTransformer(library: Library, reference: Reference): TrainedTransformer {
  const { id, name, details, files } = findModel<TransformerDetails>(library, TRANSFORMER, reference);
  const { calibration } = details;
  if (!calibration) throw new InputError(`"${name}" has not finished training. Resume it, or choose another model.`);
  const read = (role: string): Uint8Array => readFileSync(storedPath(library, files[role]));
  return { id, name, details: { ...details, calibration }, weights: read(WEIGHTS), onnx: read(NETWORK) };
}

/** Newest first, finished or not. */
export function listTransformers(library: Library): Model<TransformerDetails>[] {
  return listModels<TransformerDetails>(library, TRANSFORMER);
}

export function shippedTransformer(): TrainedTransformer {
  const read = (name: string): Buffer => readFileSync(join(resourcePath(TRANSFORMER), name));
  return { ...JSON.parse(read(DETAILS).toString()), weights: read(WEIGHTS), onnx: read(NETWORK) };
}

/** In the layout of the shipped model. */
export function writeTransformerFolder(folder: string, model: TrainedTransformer): void {
  const description = `${JSON.stringify({ name: model.name, details: model.details }, undefined, 2)}\n`;
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of Object.entries({ ...filesOf(model), [DETAILS]: description }))
    writeFileSync(join(folder, name), contents);
}

/** The library's newest default for this radar, or else the shipped model if it was made for it. */
export function defaultTransformer(radar: PulsedRadar, library?: Library): TrainedTransformer | undefined {
  const serves = ({ details }: { details: TransformerDetails }): boolean =>
    details.isDefault && details.calibration !== undefined && isSameRadar(details.radar, radar);
  const own = library && listTransformers(library).find(serves);
  return own ? readTransformer(library, own.id) : [shippedTransformer()].find(serves);
}
