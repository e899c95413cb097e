import { InputError } from '@main/domain/errors';
import envPaths from 'env-paths';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** A pretrained detector on Hugging Face. */
export interface PublishedModel {
  name: string;
  title: string;
  licence: string;
  repository: string;
  revision: string;
  file: string;
  byteCount: number;
  sha256: string;
}

/** The first is the default: its download and its weights are the ones that the tests run. */
export const PUBLISHED_MODELS: PublishedModel[] = [
  {
    name: 'detr',
    title: 'DETR ResNet-50',
    licence: 'Apache-2.0',
    repository: 'facebook/detr-resnet-50',
    revision: '1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b',
    file: 'model.safetensors',
    byteCount: 166_587_896,
    sha256: '830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81',
  },
  {
    name: 'd-fine',
    title: 'D-FINE-S',
    licence: 'Apache-2.0',
    repository: 'onnx-community/dfine_s_coco-ONNX',
    revision: 'a3cf03147a9b86c78475139115c8ac142577352d',
    file: 'onnx/model.onnx',
    byteCount: 41_535_197,
    sha256: 'cd8a49a945feda6d28c6304ae8ae85c2759ba1d78a5a83a22c5ce8db82ef7238',
  },
];

export const MODEL_NAMES = PUBLISHED_MODELS.map(({ name }) => name);

export function addressOf({ repository, revision, file }: PublishedModel): string {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  return `${hub}/${repository}/resolve/${revision}/${file}`;
}

/** Where a fetched model lies. All libraries share it. */
export function cachedPath({ name, revision }: PublishedModel): string {
  const folder = process.env.RADARDESK_MODELS_FOLDER || join(envPaths('RadarDesk', { suffix: '' }).cache, 'models');
  return resolve(folder, `${name}-${revision.slice(0, 7)}.onnx`);
}

export const isFetched = (model: PublishedModel): boolean => existsSync(cachedPath(model));

/** The path of a published model by its name, or the path given. With neither, the first model that has been fetched. */
export function locateModel(nameOrPath?: string): string {
  const named = PUBLISHED_MODELS.find(({ name }) => name === nameOrPath?.toLowerCase());
  if (nameOrPath !== undefined && !named) {
    if (existsSync(nameOrPath)) return resolve(nameOrPath);
    throw new InputError(
      `There is no model "${nameOrPath}". Give ${MODEL_NAMES.join(' or ')}, or the path of an ONNX file.`,
    );
  }
  const model = named ?? PUBLISHED_MODELS.find(isFetched) ?? PUBLISHED_MODELS[0];
  if (isFetched(model)) return cachedPath(model);
  const which = named ? ` ${named.name}` : '';
  throw new InputError(
    `The camera detector ${model.title} has not been fetched. Fetch it once, in Settings or with "radardesk model fetch${which}" (${Math.round(model.byteCount / 1e6)} MB). ` +
      'With no network, "model fetch --from FOLDER" takes a copy, and "track find" labels by radar alone.',
  );
}
