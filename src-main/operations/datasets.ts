import { createDataset } from '@main/datasets/create';
import { trainingSamples } from '@main/datasets/examples';
import { previewFrame } from '@main/datasets/frames/preview';
import { sourcesByScale } from '@main/datasets/gather';
import { augmentDataset } from '@main/datasets/synthetic';
import { InputError } from '@main/domain/errors';
import { describeDatasetRemoval, describeLastModel } from '@main/domain/removals';
import { datasetDependents } from '@main/gan/models';
import { unlabelledFinder } from '@main/labelling/unlabelled-objects';
import { countMembers, findDataset, listDatasets, removeDataset } from '@main/library/datasets/datasets';
import { listFrameSets } from '@main/library/datasets/frame-sets';
import { cropReader } from '@main/library/crops';
import {
  listSyntheticSets,
  pageOfSyntheticCrops,
  removeSyntheticSet,
  setRejected,
} from '@main/library/datasets/synthetic';
import type { Library } from '@main/library/library';
import { removeModel, type Model } from '@main/library/models';
import { z } from 'zod';
import { addFrames, frameInputs } from './augmented-frames';
import { requireConsent, yes } from './consent';
import { displayName, reference, seed, subject } from './inputs';
import { defineOperation } from './operation';

const PLANES = ['range-doppler', 'range-azimuth'] as const;
const MOST_PER_CLASS = 100_000;
const MOST_SHOWN = 500;

const ofDataset = z.object({ dataset: subject('Dataset') });

export const syntheticInputs = {
  perClass: z.int().min(1).max(MOST_PER_CLASS).optional().meta({ title: 'Crops per class' }),
  balance: z.boolean().default(false).meta({ title: 'Fill every class up to the largest' }),
  seed: seed
    .unwrap()
    .optional()
    .meta({ title: 'Seed', description: 'By default one that is not used yet', isAdvanced: true }),
};

export const datasetOperations = {
  'dataset create': defineOperation({
    summary: 'Make a dataset from labelled crops',
    kind: 'job',
    input: z.object({
      name: displayName.meta({ title: 'Name', isPositional: true }),
      from: z.array(reference).min(1).meta({ title: 'Recordings', description: 'Their ids or names' }),
      testFrom: z.array(reference).optional().meta({ title: 'Recordings that make up the test split' }),
      classes: z.array(z.string()).optional().meta({
        title: 'Classes to map',
        description: 'Each as FROM=TO, or FROM= to leave it out. The labels stay as they are',
      }),
      labelledPerClass: z.int().min(1).optional().meta({
        title: 'Labels to keep per class',
        description: 'The other training crops count as unlabelled',
        isAdvanced: true,
      }),
      detected: z.int().min(0).max(MOST_PER_CLASS).default(1000).meta({
        title: 'Unlabelled objects to add',
        description: 'At most; found by the detector in the training recordings',
        isAdvanced: true,
      }),
      plane: z
        .enum(['all', ...PLANES])
        .default('all')
        .meta({ title: 'Plane', description: 'Of crops that have both', isAdvanced: true }),
      seed,
    }),
    async run({ plane, ...request }, { library, report }) {
      const planeIndex = plane === 'all' ? undefined : PLANES.indexOf(plane);
      const detected = { most: request.detected, find: unlabelledFinder(library) };
      const dataset = await createDataset(library, { ...request, planeIndex, detected }, report);
      const { id, splitBy, warnings } = dataset;
      return { dataset: id, ...countMembers(library, dataset), splitBy, warnings };
    },
  }),

  'dataset list': defineOperation({
    summary: 'List the datasets',
    kind: 'query',
    input: z.object({
      removed: z.boolean().default(false).meta({ title: 'Also the removed ones that GANs or sweeps still need' }),
    }),
    run: ({ removed }, { library }) => ({
      datasets: listDatasets(library, { withRemoved: removed }).map(({ id, name, createdAt }) => ({
        id,
        name,
        createdAt,
      })),
    }),
  }),

  'dataset show': defineOperation({
    summary: "Show a dataset's splits and synthetic sets",
    kind: 'query',
    input: ofDataset,
    run(input, { library }) {
      const dataset = findDataset(library, input.dataset);
      const [syntheticSets, dependents] = [
        listSyntheticSets(library, dataset.id),
        datasetDependents(library, dataset.id),
      ];
      const frameSets = listFrameSets(library, dataset.id);
      return { ...dataset, ...countMembers(library, dataset), syntheticSets, frameSets, dependents };
    },
  }),

  'dataset remove': defineOperation({
    summary: 'Remove a dataset. Its GANs and sweeps go on working',
    kind: 'edit',
    input: ofDataset.extend({ yes }),
    run(input, { library }) {
      const dataset = findDataset(library, input.dataset);
      if (dataset.isRemoved)
        throw new InputError(`"${dataset.name}" is kept only for its GANs and sweeps. Remove those, and it goes too.`);
      requireConsent(input.yes, describeDatasetRemoval(datasetDependents(library, dataset.id)));
      return { removed: dataset.id, keptAs: removeDataset(library, dataset) };
    },
  }),

  'dataset augment': defineOperation({
    summary: 'Add classically augmented crops, or whole frames with inserted objects',
    kind: 'job',
    input: ofDataset.extend({ ...frameInputs, ...syntheticInputs }),
    async run({ frames, model, clip, ...request }, { library, report }) {
      const dataset = findDataset(library, request.dataset);
      const asksForCrops = request.perClass !== undefined || request.balance;
      if (asksForCrops === (frames !== undefined))
        throw new InputError('Give either --per-class N or --balance for crops, or --frames N for whole frames.');
      if (frames !== undefined) return addFrames(library, dataset, { frames, model, clip, seed: request.seed }, report);
      if (model !== undefined || clip > 1)
        throw new InputError('--model and --clip go with --frames N. For generated crops, use "gan generate".');
      return augmentDataset(library, dataset, request, report);
    },
  }),

  'synthetic frame': defineOperation({
    summary: 'Make one augmented frame, to look at',
    kind: 'query',
    isView: true,
    isSlow: true,
    input: ofDataset.extend({ position: z.int().nonnegative() }),
    run: async ({ dataset, position }, { library }) => ({
      preview: await previewFrame(library, findDataset(library, dataset), position),
    }),
  }),

  'dataset sources': defineOperation({
    summary: 'List the recordings that a dataset can draw on',
    kind: 'query',
    isView: true,
    input: z.object({}),
    run: (_, { library }) => ({ sources: sourcesByScale(library) }),
  }),

  'dataset samples': defineOperation({
    summary: 'Read some training crops of each class',
    kind: 'query',
    isView: true,
    input: ofDataset.extend({ perClass: z.int().min(1).max(MOST_SHOWN) }),
    run: ({ dataset, perClass }, { library }) => ({
      samples: trainingSamples(library, findDataset(library, dataset), perClass),
    }),
  }),

  'synthetic crops': defineOperation({
    summary: 'Read a page of synthetic crops',
    kind: 'query',
    isView: true,
    input: ofDataset.extend({
      setId: z.int(),
      classId: z.int(),
      afterCropId: z.int().default(0),
      count: z.int().min(1).max(MOST_SHOWN),
    }),
    run({ dataset, ...page }, { library }) {
      findDataset(library, dataset);
      const readCrop = cropReader(library);
      const crops = pageOfSyntheticCrops(library, page);
      return { crops: crops.map((crop) => ({ ...crop, valuesDb: readCrop(crop.cropId).valuesDb })) };
    },
  }),

  'synthetic reject': defineOperation({
    summary: 'Keep synthetic crops out of exports',
    kind: 'edit',
    input: z.object({
      crops: z.array(z.int()).min(1).meta({ title: 'Crop ids', isPositional: true }),
      undo: z.boolean().default(false).meta({ title: 'Take them back' }),
    }),
    run({ crops, undo }, { library }) {
      setRejected(library, crops, !undo);
      return { changed: crops.length };
    },
  }),

  'synthetic remove': defineOperation({
    summary: 'Remove a set of synthetic crops or frames',
    kind: 'edit',
    input: z.object({ set: z.int().meta({ title: 'Set id', isPositional: true }) }),
    run({ set }, { library }) {
      removeSyntheticSet(library, set);
      return { removed: set };
    },
  }),
};

/** Removes a GAN or a sweep, and says first if a removed dataset goes with it. */
export function removeDatasetModel(
  library: Library,
  { id, details }: Model<{ datasetId: number }>,
  isAgreed: boolean,
): { removed: number } {
  const dataset = findDataset(library, details.datasetId);
  requireConsent(isAgreed, describeLastModel({ ...dataset, dependents: datasetDependents(library, dataset.id) }));
  removeModel(library, id);
  return { removed: id };
}
