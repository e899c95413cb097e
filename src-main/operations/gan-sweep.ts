import { PRESET_NAMES, PRESETS } from '@main/domain/augmentation/gan';
import { requestedSweep, type Sweep } from '@main/domain/augmentation/gan-sweep';
import { storedCrops, SWEEP_KIND, sweepSamplesRole } from '@main/gan/models';
import { findDataset } from '@main/library/datasets/datasets';
import { findModel, listModels } from '@main/library/models';
import { z } from 'zod';
import { yes } from './consent';
import { removeDatasetModel } from './datasets';
import { ganSettingInputs } from './gan';
import { seed, subject } from './inputs';
import { defineOperation } from './operation';

const MOST_VALUES = 10;

function valuesToTry<Value extends z.ZodType>(value: Value, title: string): z.ZodOptional<z.ZodArray<Value>> {
  return z.array(value).min(1).max(MOST_VALUES).optional().meta({ title, description: "In place of the table's" });
}

export const sweepInputs = z.object({
  dataset: subject('Dataset'),
  grid: z
    .enum(['table-2', 'table-3'])
    .default('table-2')
    .meta({ title: 'Start from', description: 'A grid that de Andrade et al. published' }),
  presets: valuesToTry(z.enum(PRESET_NAMES), 'Networks'),
  dropouts: valuesToTry(ganSettingInputs.dropout.unwrap(), 'Dropouts'),
  flipFactors: valuesToTry(ganSettingInputs.flipFactor.unwrap(), 'Flip factors'),
  epochs: z.int().min(1).optional().meta({ title: 'Epochs', description: "By default the table's" }),
  width: ganSettingInputs.width
    .unwrap()
    .default(PRESETS.gan.width)
    .meta({ title: 'Width', description: 'The published networks have 64' }),
  seed,
});

export const sweepOperations = {
  'sweep run': defineOperation({
    summary: "Train a grid of GANs: one of the paper's tables, or your own",
    kind: 'job',
    input: sweepInputs,
    async run({ dataset: reference, ...input }, { library, report }) {
      const { runSweep } = await import('@main/gan/sweep');
      const dataset = findDataset(library, reference);
      return runSweep(library, dataset, requestedSweep(dataset, input), report);
    },
  }),

  'sweep list': defineOperation({
    summary: "List a dataset's sweeps with their results",
    kind: 'query',
    input: z.object({ dataset: subject('Dataset') }),
    run({ dataset }, { library }) {
      const datasetId = findDataset(library, dataset).id;
      const sweeps = listModels<Sweep>(library, SWEEP_KIND).map(({ id, name, details }) => ({ id, name, ...details }));
      return { sweeps: sweeps.filter((sweep) => sweep.datasetId === datasetId) };
    },
  }),

  'sweep samples': defineOperation({
    summary: "Read the sample grid of one of a sweep's trials",
    kind: 'query',
    isView: true,
    input: z.object({ sweep: subject('Sweep'), trial: z.int().nonnegative() }),
    run({ sweep, trial }, { library }) {
      const { files, details } = findModel<Sweep>(library, SWEEP_KIND, sweep);
      return {
        samples: storedCrops(
          library,
          { files, dataset: findDataset(library, details.datasetId) },
          sweepSamplesRole(trial),
        ),
      };
    },
  }),

  'sweep remove': defineOperation({
    summary: 'Remove a sweep',
    kind: 'edit',
    input: z.object({ sweep: subject('Sweep'), yes }),
    run: (input, { library }) =>
      removeDatasetModel(library, findModel<Sweep>(library, SWEEP_KIND, input.sweep), input.yes),
  }),
};
