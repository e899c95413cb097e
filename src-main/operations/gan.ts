import { DEFAULT_MINUTES, PRESET_NAMES, settingsOf } from '@main/domain/augmentation/gan';
import { adviseOnExport } from '@main/gan/mix';
import { FILES, findGan, findIdleGan, listGans, storedCrops } from '@main/gan/models';
import { findDataset } from '@main/library/datasets/datasets';
import { z } from 'zod';
import { yes } from './consent';
import { removeDatasetModel, syntheticInputs } from './datasets';
import { advanced, displayName, seed, subject } from './inputs';
import { defineOperation } from './operation';
import { span } from './runs/inputs';

const MINUTES_A_WEEK = 7 * 24 * 60;

const ofModel = z.object({ model: subject('Model') });
const minutes = z.number().positive().max(MINUTES_A_WEEK).optional();

/** Those left out come from the preset. */
export const ganSettingInputs = {
  preset: z.enum(PRESET_NAMES).default('recommended').meta({ title: 'Preset' }),
  width: advanced(z.int().min(2).max(128), 'Width', 'Channels of the narrowest layer; the published networks have 64'),
  batchSize: advanced(z.int().min(2).max(512), 'Batch size'),
  learningRate: advanced(z.number().positive(), 'Learning rate'),
  beta1: advanced(z.number().min(0).max(0.999), 'Adam beta 1', 'Gradient decay'),
  beta2: advanced(z.number().min(0).max(0.99999), 'Adam beta 2', 'Squared gradient decay'),
  dropout: advanced(z.number().min(0).max(0.95), 'Dropout', "On the discriminator's input"),
  flipFactor: advanced(z.number().min(0).max(0.9), 'Flip factor', 'The share of real crops that count as generated'),
  seed,
};

export const ganOperations = {
  'gan train': defineOperation({
    summary: 'Train a GAN on a dataset',
    kind: 'job',
    input: z.object({
      dataset: subject('Dataset'),
      minutes: minutes.meta({ title: 'Minutes', description: `${DEFAULT_MINUTES} unless epochs or steps are given` }),
      epochs: advanced(z.int().min(1), 'Epochs', 'In place of minutes'),
      steps: advanced(z.int().min(1), 'Steps', 'In place of minutes'),
      ...ganSettingInputs,
      pictures: z
        .boolean()
        .default(false)
        .meta({ title: 'Draw pictures, even where the radar is known', isAdvanced: true }),
      name: advanced(displayName, 'Name'),
    }),
    async run({ dataset, minutes, epochs, steps, name, pictures, ...given }, { library, report }) {
      const { trainGan } = await import('@main/gan/train');
      const request = { settings: settingsOf(given), minutes, epochs, steps, name, pictures };
      return trainGan(library, findDataset(library, dataset), request, report);
    },
  }),

  'gan resume': defineOperation({
    summary: 'Carry on training a GAN',
    kind: 'job',
    input: ofModel.extend({
      minutes: minutes.meta({ title: 'Minutes more', description: 'By default what is left of its budget' }),
    }),
    async run({ model, minutes }, { library, report }) {
      const { resumeGan } = await import('@main/gan/train');
      return resumeGan(library, findIdleGan(library, model), minutes, report);
    },
  }),

  'gan repeat': defineOperation({
    summary: 'Train a GAN again from its seed',
    kind: 'job',
    input: ofModel,
    async run({ model }, { library, report }) {
      const { repeatGan } = await import('@main/gan/train');
      return repeatGan(library, findIdleGan(library, model), report);
    },
  }),

  'gan generate': defineOperation({
    summary: "Add generated crops to a GAN's dataset",
    kind: 'job',
    input: ofModel.extend({
      ...syntheticInputs,
      rangeM: span('Range', 'range', 'm'),
      velocityMps: span('Speed, negative if approaching', 'speed', 'm/s'),
      keepCopies: z.boolean().default(false).meta({ title: 'Keep near-copies of training crops', isAdvanced: true }),
    }),
    async run({ model, ...request }, { library, report }) {
      const { generateCrops } = await import('@main/gan/generate');
      return generateCrops(library, findIdleGan(library, model), request, report);
    },
  }),

  'gan evaluate': defineOperation({
    summary: 'Measure whether a GAN helps a classifier',
    kind: 'job',
    input: ofModel.extend({
      split: z.enum(['test', 'val']).default('test').meta({ title: 'Split', description: 'Compare settings on val' }),
      seeds: z.int().min(2).max(100).default(4).meta({ title: 'Classifiers per comparison', isAdvanced: true }),
      steps: z.int().min(10).max(100_000).default(400).meta({ title: 'Steps per classifier', isAdvanced: true }),
      perClass: z.int().min(10).max(10_000).default(2000).meta({ title: 'Generated per class', isAdvanced: true }),
      seed,
    }),
    async run({ model, ...request }, { library, report }) {
      const { evaluateGan } = await import('@main/gan/evaluate');
      return evaluateGan(library, findIdleGan(library, model), request, report);
    },
  }),

  'dataset advice': defineOperation({
    summary: "Say what validation shows of a dataset's synthetic crops",
    kind: 'query',
    isView: true,
    input: z.object({ dataset: subject('Dataset') }),
    run: ({ dataset }, { library }) => ({ advice: adviseOnExport(library, findDataset(library, dataset).id) }),
  }),

  'gan list': defineOperation({
    summary: 'List the GANs',
    kind: 'query',
    input: z.object({}),
    run: (_, { library }) => ({
      models: listGans(library).map(({ id, name, details: { datasetId, settings, status, steps } }) => {
        return { id, name, dataset: datasetId, preset: settings.preset, status, steps };
      }),
    }),
  }),

  'gan show': defineOperation({
    summary: "Read a GAN's curves, samples and evaluation",
    kind: 'query',
    isView: true,
    input: ofModel,
    run({ model }, { library }) {
      const gan = findGan(library, model);
      const [samples, neighbours] = [FILES.samples, FILES.neighbours].map((role) => storedCrops(library, gan, role));
      return { id: gan.id, name: gan.name, record: gan.details, samples, neighbours };
    },
  }),

  'gan remove': defineOperation({
    summary: 'Remove a GAN, and keep the crops that it made',
    kind: 'edit',
    input: ofModel.extend({ yes }),
    run: (input, { library }) => removeDatasetModel(library, findIdleGan(library, input.model), input.yes),
  }),
};
