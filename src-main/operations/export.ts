import { describeFormats, EXPORT_FORMATS } from '@main/datasets/export';
import { writeExport, type ExportPlan } from '@main/datasets/export/format';
import type { Report } from '@main/domain/progress';
import { adviseOnExport } from '@main/gan/mix';
import type { Library } from '@main/library/library';
import { findDataset } from '@main/library/datasets/datasets';
import { findRecording } from '@main/library/recordings/recordings';
import { z } from 'zod';
import { destination, subject } from './inputs';
import { defineOperation } from './operation';

const exportInputs = z.object({
  dataset: subject('Dataset'),
  format: z.enum(Object.keys(EXPORT_FORMATS)).default('npz').meta({ title: 'Format' }),
  synthetic: z.boolean().default(true).meta({ title: 'Include synthetic data' }),
  unlabelled: z.boolean().default(false).meta({ title: 'Include unlabelled crops', description: 'As class -1' }),
  cubeSide: z.int().min(2).max(64).optional().meta({
    title: 'Add RAD cubes of this side',
    description: "Each real or rendered crop's 3-D piece of the cube",
    unit: 'bins',
  }),
  view: z
    .enum(['range-azimuth', 'range-doppler'])
    .default('range-azimuth')
    .meta({ title: 'Map', description: 'That COCO and YOLO pictures show' }),
});

async function planExport(
  library: Library,
  { dataset, format, ...choices }: z.infer<typeof exportInputs>,
  report: Report,
): Promise<ExportPlan> {
  return (await EXPORT_FORMATS[format]()).plan(library, findDataset(library, dataset), choices, report);
}

/** The window says this beforehand. Only crops are evaluated. */
async function harmOf(
  library: Library,
  { dataset, format, synthetic }: z.infer<typeof exportInputs>,
): Promise<string[]> {
  if (!synthetic || (await EXPORT_FORMATS[format]()).hasFrames) return [];
  const advice = adviseOnExport(library, findDataset(library, dataset).id);
  return advice?.isHarmful ? [advice.text] : [];
}

export const exportOperations = {
  export: defineOperation({
    summary: 'Export a dataset',
    kind: 'job',
    input: exportInputs.extend(destination),
    async run({ out: path, overwrite, ...request }, { library, report }) {
      const written = await writeExport(await planExport(library, request, report), { path, overwrite }, report);
      return { path, ...written, warnings: [...written.warnings, ...(await harmOf(library, request))] };
    },
  }),

  'dataset size': defineOperation({
    summary: 'Say what an export would hold, and how large it would be',
    kind: 'query',
    isSlow: true,
    input: exportInputs,
    async run(request, { library, report }) {
      const { real, synthetic, unit, bytes, warnings } = await planExport(library, request, report);
      return { real, synthetic, unit, bytes, warnings };
    },
  }),

  'dataset formats': defineOperation({
    summary: 'List the formats of an export',
    kind: 'query',
    isView: true,
    input: z.object({}),
    run: async () => ({ formats: await describeFormats() }),
  }),

  'label export': defineOperation({
    summary: "Export a recording's confirmed labels",
    kind: 'job',
    input: z.object({
      recording: subject('Recording'),
      format: z.enum(['csv', 'source']).default('csv').meta({
        title: 'Format',
        description: 'A table, or a folder in the format of the public set that the recording comes from',
      }),
      ...destination,
    }),
    async run({ format, out: path, overwrite, ...input }, { library }) {
      const recording = findRecording(library, input.recording);
      if (format === 'source') {
        const { exportSourceLabels } = await import('@main/datasets/export/source-labels');
        return { path, ...(await exportSourceLabels(library, recording, { path, overwrite })) };
      }
      const { exportLabels } = await import('@main/datasets/export/label-table');
      return { path, labels: await exportLabels(library, recording, { path, overwrite }), warnings: [] };
    },
  }),

  'model export': defineOperation({
    summary: "Export a GAN's generator, a classifier or a detector as ONNX",
    kind: 'job',
    input: z.object({
      model: subject('Model'),
      classifier: z.boolean().default(false).meta({ title: "A GAN's classifier instead of its generator" }),
      ...destination,
    }),
    async run({ model, classifier, out: path, overwrite }, { library }) {
      const { exportModel } = await import('@main/datasets/export/model');
      return { path, classes: await exportModel(library, model, classifier, { path, overwrite }) };
    },
  }),
};
